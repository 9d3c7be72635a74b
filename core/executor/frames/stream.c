#include "core/executor/frames/stream.h"

#include "core/executor/frames/live.h"
#include "core/executor/frames/step.h"

bool vf_node_has_result(const vf_node *node, int64_t frame)
{
    return node->computed && (!vf_node_streams(node) || node->frame == frame);
}

static void note_read(vf_run *run, const vf_node *reader, vf_node *source)
{
    /* What has no frames itself is needed again for each frame of its reader. */
    if (reader->plan.frames.count > 0 && !vf_node_streams(source))
        return;
    vf_task *task = vf_task_of(run, source);
    if (--task->readers_left == 0 && !task->kept)
        vf_node_drop_outputs(source);
}

static vf_status step(vf_run *run, vf_node *node, int64_t frame)
{
    vf_task *task = vf_task_of(run, node);
    if (vf_node_streams(node) &&
        (frame >= node->plan.frames.count || (task->has_ended && frame >= task->end_frame)))
        return VF_EENDED;
    if (vf_node_is_live_source(node) && !vf_pipeline_may_flow(run->pipeline))
        return VF_EENDED;
    vf_status status = vf_run_step(run, node, frame);
    if (status == VF_EENDED) {
        task->has_ended = true;
        task->end_frame = frame;
        if (run->err)
            g_clear_pointer(run->err, vf_error_free);
    }
    return status;
}

vf_status vf_run_compute(vf_run *run, vf_node *node, int64_t frame)
{
    const GPtrArray *members = vf_task_of(run, node)->step;
    FOR_EACH_NODE(member, members) {
        FOR_EACH_EDGE(edge, member) {
            if (vf_node_streams(edge->from) && vf_task_of(run, edge->from)->fused_into != node)
                VF_TRY(vf_run_compute_stream(run, edge->from, frame));
        }
    }
    /* A pass over a live stream also computes what those who join it need. */
    if (vf_node_has_result(node, frame))
        return VF_OK;
    VF_TRY(step(run, node, frame));
    FOR_EACH_NODE(member, members) {
        FOR_EACH_EDGE(edge, member)
            note_read(run, member, edge->from);
    }
    return VF_OK;
}

vf_status vf_run_compute_stream(vf_run *run, vf_node *stream, int64_t frame)
{
    if (stream->plan.frames.live)
        frame = run->pipeline->live.frame;
    return vf_node_has_result(stream, frame) ? VF_OK : vf_run_compute(run, stream, frame);
}

GPtrArray *vf_run_streams_behind(const vf_run *run, const GPtrArray *nodes)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree bool *is_behind = g_new0(bool, order->len);
    GPtrArray *streams = g_ptr_array_new();
    FOR_EACH_NODE(node, nodes)
        is_behind[node->rank] = true;
    for (guint rank = order->len; rank-- > 0;) {
        if (!is_behind[rank])
            continue;
        g_ptr_array_insert(streams, 0, order->pdata[rank]);
        FOR_EACH_EDGE(edge, (vf_node *)order->pdata[rank])
            is_behind[edge->from->rank] |= vf_node_streams(edge->from);
    }
    return streams;
}

void vf_run_begin_frame(vf_run *run)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_task *task = vf_task_of(run, node);
        if (task->needed && vf_node_streams(node) && !vf_node_holds_its_frame(node)) {
            task->readers_left = task->readers;
            vf_node_drop_outputs(node);
        }
    }
}
