#include "core/executor/frames/history.h"

#include "core/executor/frames/stream.h"

/* Such a node holds its last result, and so knows where it is. */
static bool can_take(const vf_node *node, int64_t frame)
{
    return node->computed && (node->frame == frame || node->frame == frame - 1) &&
           frame >= node->exact_from;
}

static void start_afresh(vf_node *node, int64_t start, int64_t exact_from)
{
    vf_node_drop_outputs(node);
    node->plan.start_frame = start;
    node->exact_from = exact_from;
}

/* The earliest frame that this one depends on. Histories add up along a chain. */
static int64_t earliest_needed(const vf_run *run, const GPtrArray *streams, int64_t frame)
{
    g_autofree int64_t *reach = g_new0(int64_t, run->pipeline->order->len);
    int64_t farthest = 0;
    FOR_EACH_NODE(node, streams) {
        int64_t *own = &reach[node->rank];
        FOR_EACH_EDGE(edge, node)
            *own = MAX(*own, reach[edge->from->rank]);
        if (vf_node_remembers(node))
            *own += MIN(node->plan.history, frame - *own);
        farthest = MAX(farthest, *own);
    }
    return frame - farthest;
}

/* Where all of them can go on from, short of `frame`; -1 if they cannot. */
static int64_t common_next(const GPtrArray *remembering, int64_t frame)
{
    int64_t next = ((vf_node *)remembering->pdata[0])->frame + 1;
    FOR_EACH_NODE(node, remembering) {
        if (!node->computed || node->frame != next - 1 || frame < node->exact_from)
            return -1;
    }
    return next <= frame ? next : -1;
}

vf_status vf_run_catch_up(vf_run *run, const GPtrArray *streams, int64_t frame)
{
    g_autoptr(GPtrArray) remembering = g_ptr_array_new();
    bool in_step = true;
    FOR_EACH_NODE(node, streams) {
        if (!vf_node_remembers(node))
            continue;
        int64_t live_frame = run->pipeline->live.frame;
        if (!node->plan.frames.live) {
            g_ptr_array_add(remembering, node);
            in_step &= can_take(node, frame);
        } else if (!can_take(node, live_frame)) {
            start_afresh(node, live_frame, live_frame);
        }
    }
    if (in_step)
        return VF_OK;

    int64_t start = earliest_needed(run, streams, frame), next = common_next(remembering, frame);
    if (next < start) {
        next = start;
        FOR_EACH_NODE(node, remembering)
            start_afresh(node, start, start ? frame : 0);
    }
    for (; next < frame; next++) {
        vf_run_begin_frame(run);
        FOR_EACH_NODE(node, remembering)
            VF_TRY(vf_run_compute_stream(run, node, next));
    }
    vf_run_begin_frame(run);
    return VF_OK;
}
