#include "core/executor/frames/sharing.h"

#include "core/base/lock.h"
#include "core/executor/frames/replica.h"
#include "core/executor/frames/stream.h"

#include <math.h>

enum { MOST_FRAMES_AHEAD = 32, BYTES_AHEAD = 256 << 20 };

typedef enum progress { WAITING, TAKEN, DONE, FAILED } progress;

typedef struct slot {
    int64_t frame;
    progress progress;
    vf_outputs *outputs; /* by rank */
} slot;

typedef struct worker {
    vf_sharing *sharing;
    vf_replica *replica;
    GThread *thread;
    int frames_done;
    double frame_us; /* 0 until it is known */
} worker;

struct vf_sharing {
    vf_run *run;
    vf_section section;
    int64_t next, last; /* the frames that remain to be fed */
    guint window;
    worker *workers;
    int worker_count;

    GMutex lock;
    GCond changed;
    GQueue slots; /* in order */
    bool is_over;
};

static bool is_feed(const vf_node *node)
{
    FOR_EACH_EDGE(edge, node) {
        if (vf_node_streams(edge->from))
            return false;
    }
    return vf_node_streams(node) && !vf_node_remembers(node);
}

/* A step is shared if it needs nothing of earlier frames, and any device will do. */
static bool can_share(const vf_run *run, const vf_node *root, const bool *is_shared)
{
    const GPtrArray *step = vf_task_of(run, root)->step;
    FOR_EACH_NODE(node, step) {
        if (!vf_node_streams(node) || is_feed(node) || vf_node_remembers(node) || node->device ||
            node->plan.filter->flags & VF_ON_HOST)
            return false;
        FOR_EACH_EDGE(edge, node) {
            const vf_node *from = edge->from;
            if (vf_node_streams(from) && !is_feed(from) && !is_shared[from->rank] &&
                vf_task_of(run, from)->fused_into != root)
                return false;
        }
    }
    return true;
}

static void add_once(GPtrArray *nodes, vf_node *node)
{
    if (!g_ptr_array_find(nodes, node, NULL))
        g_ptr_array_add(nodes, node);
}

static vf_section find_section(const vf_run *run, const GPtrArray *gatherers)
{
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, gatherers);
    g_autofree bool *is_shared = g_new0(bool, run->pipeline->order->len);
    FOR_EACH_NODE(root, streams) {
        const GPtrArray *step = vf_task_of(run, root)->step;
        if (!step || !can_share(run, root, is_shared))
            continue;
        FOR_EACH_NODE(node, step)
            is_shared[node->rank] = true;
    }
    vf_section section = { g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new() };
    FOR_EACH_NODE(node, streams) {
        if (is_shared[node->rank])
            g_ptr_array_add(section.copied, node);
        FOR_EACH_EDGE(edge, node) {
            if (is_shared[node->rank] && is_feed(edge->from))
                add_once(section.feeds, edge->from);
            else if (!is_shared[node->rank] && is_shared[edge->from->rank])
                add_once(section.results, edge->from);
        }
    }
    return section;
}

/* A slow device takes a frame far enough ahead that the fastest need not wait for it, or none. */
static slot *choose_slot(const worker *self)
{
    const vf_sharing *sharing = self->sharing;
    double fastest = INFINITY;
    for (int i = 0; i < sharing->worker_count; i++) {
        if (sharing->workers[i].frame_us > 0)
            fastest = fmin(fastest, sharing->workers[i].frame_us);
    }
    int skipped = (int)fmin(self->frame_us / fastest, MOST_FRAMES_AHEAD + 1) - 1;
    for (GList *link = sharing->slots.head; link; link = link->next) {
        slot *candidate = link->data;
        if (candidate->progress == WAITING && skipped-- <= 0)
            return candidate;
    }
    return NULL;
}

/* The first frame includes compiling. One that is held up must not put the device out of work. */
static void note_time(worker *self, double us)
{
    if (self->frames_done++ > 0)
        self->frame_us = self->frame_us > 0 ? fmin(us, 1.25 * self->frame_us) : us;
}

static void *work(void *data)
{
    worker *self = data;
    vf_sharing *sharing = self->sharing;
    g_mutex_lock(&sharing->lock);
    while (!sharing->is_over) {
        slot *chosen = choose_slot(self);
        if (!chosen) {
            g_cond_wait(&sharing->changed, &sharing->lock);
            continue;
        }
        chosen->progress = TAKEN;
        g_mutex_unlock(&sharing->lock);
        gint64 start = g_get_monotonic_time();
        vf_status status = vf_replica_compute(self->replica, chosen->frame, chosen->outputs);
        double us = (double)(g_get_monotonic_time() - start) + 1;
        g_mutex_lock(&sharing->lock);
        note_time(self, us);
        chosen->progress = status == VF_OK ? DONE : FAILED;
        g_cond_broadcast(&sharing->changed);
    }
    g_mutex_unlock(&sharing->lock);
    return NULL;
}

static guint frames_ahead(const vf_run *run, const vf_section *section, int devices)
{
    double bytes = 1;
    FOR_EACH_NODE(node, section->copied) {
        const vf_shape *input = vf_plan_input(&node->plan, 0);
        bytes += input ? (double)vf_shape_bytes(input) : 0;
    }
    double room = fmin(BYTES_AHEAD, run->memory.host_bytes / 8);
    return (guint)fmax(fmin(room / bytes, MOST_FRAMES_AHEAD), devices + 1);
}

vf_sharing *vf_sharing_new(vf_run *run, const GPtrArray *gatherers, int64_t next)
{
    /* Where memory is short, there is no room for frames ahead, but tiles are shared. */
    if (!run->has_devices || !run->devices || !run->devices[1] || run->options.device_bytes ||
        isfinite(run->memory.stream_bytes))
        return NULL;
    VF_AUTO(vf_sharing) sharing = g_new(vf_sharing, 1);
    *sharing = (vf_sharing){ run, find_section(run, gatherers), next };
    g_mutex_init(&sharing->lock);
    g_cond_init(&sharing->changed);
    if (sharing->section.results->len == 0)
        return NULL;
    FOR_EACH_NODE(node, gatherers)
        sharing->last = MAX(sharing->last, node->plan.last_frame);

    int count = (int)g_strv_length((char **)run->devices);
    sharing->window = frames_ahead(run, &sharing->section, count);
    sharing->workers = g_new0(worker, count);
    sharing->worker_count = count;
    bool all_started = true;
    for (int i = 0; i < count; i++) {
        worker *w = &sharing->workers[i];
        w->sharing = sharing;
        w->replica = vf_replica_new(run, &sharing->section, run->devices[i]);
        w->thread = g_thread_try_new("vf-frames", work, w, NULL);
        all_started &= w->thread != NULL;
    }
    return all_started ? VF_MOVE(sharing) : NULL;
}

static void free_slot(const vf_sharing *sharing, slot *done)
{
    for (guint rank = 0; rank < sharing->run->pipeline->order->len; rank++)
        vf_outputs_set(done->outputs[rank].ports, (vf_outputs){ 0 }.ports);
    g_free(done->outputs);
    g_free(done);
}

void vf_sharing_free(vf_sharing *sharing)
{
    g_mutex_lock(&sharing->lock);
    sharing->is_over = true;
    g_cond_broadcast(&sharing->changed);
    g_mutex_unlock(&sharing->lock);
    for (int i = 0; i < sharing->worker_count; i++) {
        if (sharing->workers[i].thread)
            g_thread_join(sharing->workers[i].thread);
        vf_replica_free(sharing->workers[i].replica);
    }
    while (sharing->slots.length)
        free_slot(sharing, g_queue_pop_head(&sharing->slots));
    g_ptr_array_unref(sharing->section.feeds);
    g_ptr_array_unref(sharing->section.copied);
    g_ptr_array_unref(sharing->section.results);
    g_cond_clear(&sharing->changed);
    g_mutex_clear(&sharing->lock);
    g_free(sharing->workers);
    g_free(sharing);
}

static vf_status feed_next(vf_sharing *sharing)
{
    vf_run *run = sharing->run;
    vf_run_begin_frame(run);
    FOR_EACH_NODE(feed, sharing->section.feeds)
        VF_TRY(vf_run_compute_stream(run, feed, sharing->next));
    slot *fed = g_new(slot, 1);
    *fed = (slot){ sharing->next++, WAITING, g_new0(vf_outputs, run->pipeline->order->len) };
    FOR_EACH_NODE(feed, sharing->section.feeds)
        vf_outputs_set(fed->outputs[feed->rank].ports, feed->outputs);
    VF_HOLD(&sharing->lock);
    g_queue_push_tail(&sharing->slots, fed);
    g_cond_broadcast(&sharing->changed);
    return VF_OK;
}

static void restore(const GPtrArray *nodes, const slot *done)
{
    FOR_EACH_NODE(node, nodes) {
        vf_outputs_set(node->outputs, done->outputs[node->rank].ports);
        node->computed = true;
        node->frame = done->frame;
    }
}

static slot *await_first(vf_sharing *sharing)
{
    VF_HOLD(&sharing->lock);
    const slot *first = g_queue_peek_head(&sharing->slots);
    while (first && first->progress < DONE)
        g_cond_wait(&sharing->changed, &sharing->lock);
    return g_queue_pop_head(&sharing->slots);
}

vf_status vf_sharing_begin_frame(vf_sharing *sharing)
{
    vf_run *run = sharing->run;
    while (sharing->slots.length < sharing->window && sharing->next <= sharing->last) {
        vf_status status = feed_next(sharing);
        if (status == VF_ECANCELLED)
            return status;
        if (status != VF_OK)
            sharing->last = -1;
        if (run->err)
            g_clear_pointer(run->err, vf_error_free);
    }
    vf_run_begin_frame(run);
    slot *first = await_first(sharing);
    if (!first)
        return VF_OK;
    restore(sharing->section.feeds, first);
    if (first->progress == DONE) {
        restore(sharing->section.results, first);
        run->progress.steps_begun += sharing->section.copied->len;
    }
    free_slot(sharing, first);
    return VF_OK;
}
