#include "core/executor/frames/pass.h"

#include "core/executor/frames/empty.h"
#include "core/executor/frames/history.h"
#include "core/executor/frames/sharing.h"
#include "core/executor/frames/step.h"
#include "core/executor/frames/stream.h"

#include <inttypes.h>

bool vf_pass_is_waiting(const vf_run *run, const vf_node *node)
{
    const vf_task *task = vf_task_of(run, node);
    return task->needed && vf_node_gathers(node) && !task->is_finished;
}

void vf_pass_add_ready(vf_run *run, vf_frames frames, int64_t start, GPtrArray *gatherers)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree bool *blocked = g_new0(bool, order->len);
    FOR_EACH_NODE(node, order) {
        FOR_EACH_EDGE(edge, node)
            blocked[node->rank] |= blocked[edge->from->rank] || vf_pass_is_waiting(run, edge->from);
        if (vf_pass_is_waiting(run, node) && !blocked[node->rank] &&
            node->plan.frames.count == frames.count && node->plan.frames.live == frames.live &&
            !g_ptr_array_find(gatherers, node, NULL)) {
            node->plan.start_frame = start;
            g_ptr_array_add(gatherers, node);
        }
    }
}

/* The stream had no such frame. */
static vf_status finish_early(vf_run *run, vf_node *node, int64_t frame)
{
    const vf_plan *plan = &node->plan;
    bool is_bounded = plan->last_frame < VF_OPEN_ENDED - 1;
    if (vf_task_of(run, node)->has_gathered && !is_bounded)
        return vf_run_finish_node(run, node);
    if (frame == plan->start_frame)
        return vf_fail(run->err, VF_EDATA, "the stream ended before its first frame");
    return vf_fail(run->err, VF_EDATA, "there is no frame %" PRId64 "; the stream is shorter",
                   is_bounded ? plan->last_frame : plan->first_frame);
}

static bool takes(const vf_node *gatherer, int64_t frame)
{
    return frame - gatherer->plan.start_frame >= gatherer->plan.first_frame;
}

/* A live stream cannot jump, so the frames before the first wanted one must flow too. */
static vf_status let_pass(vf_run *run, const vf_node *gatherer, int64_t frame)
{
    FOR_EACH_EDGE(edge, gatherer) {
        if (vf_node_streams(edge->from))
            VF_TRY(vf_run_compute_stream(run, edge->from, frame));
    }
    return VF_OK;
}

/* Those that are finished afterwards leave the array. */
static vf_status send_frame(vf_run *run, GPtrArray *gatherers, int64_t frame, vf_sharing *sharing)
{
    g_autoptr(GPtrArray) takers = g_ptr_array_new();
    FOR_EACH_NODE(node, gatherers) {
        if (node->plan.frames.live || takes(node, frame))
            g_ptr_array_add(takers, node);
    }
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, takers);
    vf_status status = vf_run_catch_up(run, streams, frame);
    if (status != VF_OK && status != VF_EENDED)
        return status;
    if (sharing)
        VF_TRY(vf_sharing_begin_frame(sharing));
    else
        vf_run_begin_frame(run);
    FOR_EACH_NODE(node, takers) {
        status = takes(node, frame) ? vf_run_compute(run, node, frame) : let_pass(run, node, frame);
        if (status == VF_EENDED && vf_run_is_empty(run, node))
            status = vf_run_without_frames(run, node);
        else if (status == VF_EENDED)
            status = vf_node_error(node, NULL, finish_early(run, node, frame), run->err);
        VF_TRY(status);
        vf_task_of(run, node)->is_finished = node->computed;
        if (node->computed)
            g_ptr_array_remove(gatherers, node);
    }
    return VF_OK;
}

vf_status vf_pass_send_live_frame(vf_run *run, GPtrArray *gatherers, int64_t frame)
{
    return send_frame(run, gatherers, frame, NULL);
}

void vf_pass_keep_recordings(vf_run *run, const GPtrArray *gatherers)
{
    bool has_kept = false;
    FOR_EACH_NODE(node, gatherers) {
        if (!vf_node_is_sink(node) || !vf_pass_is_waiting(run, node) ||
            !vf_task_of(run, node)->has_gathered)
            continue;
        vf_pipeline_end_streams(run->pipeline); /* so that none waits for a peer */
        VF_AUTO(vf_error) why = NULL;
        node->plan.err = &why;
        has_kept |= vf_run_finish_node(run, node) == VF_OK;
        node->plan.err = run->err;
        if (why)
            vf_plan_warn(&node->plan, "%s", vf_error_message(why));
    }
    if (has_kept)
        vf_warn(&run->pipeline->warnings, "the run stops early; the frames so far are written");
}

static bool all_have_begun(const vf_run *run, const GPtrArray *gatherers)
{
    FOR_EACH_NODE(node, gatherers) {
        if (!vf_task_of(run, node)->has_gathered)
            return false;
    }
    return true;
}

/* Until one of them is finished, since others may then need other nodes. */
static vf_status send_frames(vf_run *run, GPtrArray *gatherers, int64_t *frame)
{
    guint count = gatherers->len;
    while (gatherers->len == count && !all_have_begun(run, gatherers))
        VF_TRY(send_frame(run, gatherers, (*frame)++, NULL));
    VF_AUTO(vf_sharing) sharing =
        gatherers->len == count ? vf_sharing_new(run, gatherers, *frame) : NULL;
    while (gatherers->len == count)
        VF_TRY(send_frame(run, gatherers, (*frame)++, sharing));
    return VF_OK;
}

vf_status vf_pass_send_all_frames(vf_run *run, GPtrArray *gatherers)
{
    int64_t frame = VF_OPEN_ENDED;
    FOR_EACH_NODE(node, gatherers)
        frame = MIN(frame, node->plan.first_frame);
    while (gatherers->len)
        VF_TRY(send_frames(run, gatherers, &frame));
    return VF_OK;
}
