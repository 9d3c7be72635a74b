#include "core/job/losses.h"

#include "core/base/lock.h"

#include <inttypes.h>

/* A record maps the words for a loss to one of these. */
struct loss {
    uint64_t count;
    GHashTable *frames;
};

struct frame {
    int64_t index;
    bool is_allowed;
    GArray *counted; /* of vf_region */
};

/* Losses are rare, so all records share it. */
static GMutex lock;

static void free_frame(struct frame *frame)
{
    g_array_unref(frame->counted);
    g_free(frame);
}

static void free_loss(struct loss *loss)
{
    g_hash_table_unref(loss->frames);
    g_free(loss);
}

GHashTable *vf_losses_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_loss);
}

static GArray *new_boxes(void)
{
    return g_array_new(FALSE, FALSE, sizeof(vf_region));
}

static struct loss *loss_of(GHashTable *losses, const char *what)
{
    struct loss *loss = g_hash_table_lookup(losses, what);
    if (!loss) {
        loss = g_new0(struct loss, 1);
        loss->frames =
            g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)free_frame);
        g_hash_table_insert(losses, g_strdup(what), loss);
    }
    return loss;
}

static struct frame *frame_of(GHashTable *losses, const char *what, int64_t index)
{
    GHashTable *frames = loss_of(losses, what)->frames;
    struct frame *frame = g_hash_table_lookup(frames, &index);
    if (!frame) {
        frame = g_new(struct frame, 1);
        *frame = (struct frame){ index, .counted = new_boxes() };
        g_hash_table_insert(frames, &frame->index, frame);
    }
    return frame;
}

static int64_t end_of(const vf_region *box, int axis)
{
    return box->start[axis] + box->size[axis];
}

static bool overlap(const vf_region *a, const vf_region *b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a->start[axis] >= end_of(b, axis) || b->start[axis] >= end_of(a, axis))
            return false;
    }
    return true;
}

/* Appends what lies of `box` outside `hole`, as up to six boxes. */
static void subtract(vf_region box, const vf_region *hole, GArray *rest)
{
    if (!overlap(&box, hole)) {
        g_array_append_val(rest, box);
        return;
    }
    for (int axis = 2; axis >= 0; axis--) {
        int64_t start = MAX(box.start[axis], hole->start[axis]),
                end = MIN(end_of(&box, axis), end_of(hole, axis));
        vf_region before = box, after = box;
        before.size[axis] = start - box.start[axis];
        after.start[axis] = end;
        after.size[axis] = end_of(&box, axis) - end;
        if (before.size[axis] > 0)
            g_array_append_val(rest, before);
        if (after.size[axis] > 0)
            g_array_append_val(rest, after);
        box.start[axis] = start;
        box.size[axis] = end - start;
    }
}

GArray *vf_losses_claim(GHashTable *losses, const char *what, int64_t frame, const vf_region *box)
{
    VF_HOLD(&lock);
    GArray *counted = frame_of(losses, what, frame)->counted, *fresh = new_boxes();
    g_array_append_vals(fresh, box, 1);
    for (guint i = 0; i < counted->len; i++) {
        const vf_region *hole = &g_array_index(counted, vf_region, i);
        if (!overlap(box, hole))
            continue;
        g_autoptr(GArray) before = fresh;
        fresh = new_boxes();
        for (guint k = 0; k < before->len; k++)
            subtract(g_array_index(before, vf_region, k), hole, fresh);
    }
    if (fresh->len)
        g_array_append_vals(counted, box, 1);
    return fresh;
}

void vf_losses_add(GHashTable *losses, const char *what, uint64_t count)
{
    VF_HOLD(&lock);
    loss_of(losses, what)->count += count;
}

void vf_losses_allow(GHashTable *losses, const char *what, int64_t frame)
{
    VF_HOLD(&lock);
    frame_of(losses, what, frame)->is_allowed = true;
}

bool vf_losses_are_allowed(GHashTable *losses, const char *what, int64_t frame)
{
    VF_HOLD(&lock);
    return frame_of(losses, what, frame)->is_allowed;
}

static GPtrArray *take_messages(GHashTable *losses)
{
    VF_HOLD(&lock);
    GPtrArray *messages = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, losses);
    for (void *what, *value; g_hash_table_iter_next(&each, &what, &value);) {
        uint64_t count = ((struct loss *)value)->count;
        if (count)
            g_ptr_array_add(messages, g_strdup_printf("%" PRIu64 " %s %s", count,
                                                      count == 1 ? "value was" : "values were",
                                                      (char *)what));
    }
    g_hash_table_remove_all(losses);
    return messages;
}

void vf_plan_report_losses(vf_plan *plan)
{
    if (!plan->filter || !plan->filter->voxel)
        return;
    g_autoptr(GPtrArray) messages = take_messages(plan->losses);
    for (guint i = 0; i < messages->len; i++)
        vf_plan_warn(plan, "%s", (const char *)messages->pdata[i]);
}
