#include "core/executor/frames/pull.h"

#include "core/executor/frames/empty.h"
#include "core/executor/frames/history.h"
#include "core/executor/frames/live.h"
#include "core/executor/frames/pass.h"
#include "core/executor/frames/stream.h"
#include "core/executor/schedule/schedule.h"

static vf_status pull_static(vf_run *run, vf_node *wanted);

/* Pulls all that these nodes and the streams behind them read, and that is no stream itself. */
static vf_status pull_static_sources(vf_run *run, const GPtrArray *nodes, bool keep)
{
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, nodes);
    FOR_EACH_NODE(node, streams) {
        FOR_EACH_EDGE(edge, node) {
            if (vf_node_streams(edge->from))
                continue;
            vf_task_of(run, edge->from)->kept |= keep;
            VF_TRY(pull_static(run, edge->from));
        }
    }
    return VF_OK;
}

/* What is gathered from files comes first, or those who need it would miss the live frames. */
static vf_status add_ready_for_live(vf_run *run, vf_frames frames, GPtrArray *gatherers)
{
    g_autofree bool *awaits_live = g_new0(bool, run->pipeline->order->len);
    FOR_EACH_NODE(node, run->pipeline->order) {
        bool *awaits = &awaits_live[node->rank];
        *awaits = vf_pass_is_waiting(run, node) && node->plan.frames.live;
        FOR_EACH_EDGE(edge, node)
            *awaits |= awaits_live[edge->from->rank];
        if (!*awaits && vf_pass_is_waiting(run, node) && !vf_node_is_sink(node))
            VF_TRY(pull_static(run, node));
    }
    vf_pass_add_ready(run, frames, run->pipeline->live.frame, gatherers);
    return VF_OK;
}

/* A live stream has one pass, which those who wait for another's result join once it exists. */
static vf_status send_live_frame(vf_run *run, GPtrArray *gatherers, vf_frames frames)
{
    int64_t frame = run->pipeline->live.frame;
    g_autoptr(GPtrArray) batch = g_ptr_array_copy(gatherers, NULL, NULL);
    while (batch->len) {
        guint before = batch->len;
        VF_TRY(vf_pass_send_live_frame(run, batch, frame));
        if (batch->len == before)
            break;
        for (guint i = gatherers->len; i-- > 0;) {
            if (!vf_pass_is_waiting(run, gatherers->pdata[i]))
                g_ptr_array_remove_index(gatherers, i);
        }
        guint first_new = gatherers->len;
        VF_TRY(add_ready_for_live(run, frames, gatherers));
        g_ptr_array_set_size(batch, 0);
        for (guint i = first_new; i < gatherers->len; i++)
            g_ptr_array_add(batch, gatherers->pdata[i]);
        VF_TRY(pull_static_sources(run, batch, false));
    }
    if (gatherers->len)
        vf_pipeline_next_live_frame(run->pipeline);
    return VF_OK;
}

static vf_status run_live_pass(vf_run *run, vf_frames frames)
{
    /* Those who join compute results that a caller further up is about to ask for. */
    FOR_EACH_NODE(node, run->pipeline->order)
        vf_task_of(run, node)->kept |= !vf_node_streams(node);
    g_autoptr(GPtrArray) gatherers = g_ptr_array_new();
    VF_TRY(add_ready_for_live(run, frames, gatherers));
    vf_status status = pull_static_sources(run, gatherers, false);
    while (status == VF_OK && gatherers->len)
        status = send_live_frame(run, gatherers, frames);
    if (status != VF_OK)
        vf_pass_keep_recordings(run, gatherers);
    return status;
}

/* Sends frames to this node, and to all others that can gather with it. */
static vf_status run_pass(vf_run *run, vf_node *wanted)
{
    vf_frames frames = wanted->plan.frames;
    VF_TRY(pull_static_sources(run, VF_NODES(wanted), false));
    if (frames.live)
        return run_live_pass(run, frames);
    g_autoptr(GPtrArray) gatherers = g_ptr_array_new();
    vf_pass_add_ready(run, frames, 0, gatherers);
    VF_TRY(pull_static_sources(run, gatherers, false));
    return vf_pass_send_all_frames(run, gatherers);
}

/* A node that takes only a grid from a stream has a pass of its own, of the first frame. */
static vf_status run_on_first_frame(vf_run *run, vf_node *node)
{
    VF_TRY(pull_static_sources(run, VF_NODES(node), false));
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, VF_NODES(node));
    VF_TRY(vf_run_catch_up(run, streams, 0));
    vf_run_begin_frame(run);
    VF_TRY(vf_run_compute(run, node, 0));
    vf_run_begin_frame(run);
    return VF_OK;
}

typedef struct visit {
    vf_node *node;
    bool has_sources; /* they have been pulled, so it can run */
} visit;

/* Puts the node back on the stack, under the sources of its step, with the first on top. */
static void visit_sources_first(vf_run *run, vf_node *node, GArray *stack)
{
    g_array_append_val(stack, ((visit){ node, true }));
    guint place = stack->len;
    FOR_EACH_NODE(member, vf_task_of(run, node)->step) {
        FOR_EACH_EDGE(edge, member) {
            if (vf_task_of(run, edge->from)->fused_into != node)
                g_array_insert_val(stack, place, ((visit){ edge->from, false }));
        }
    }
}

/*
 * For a node that gives one result, rather than one for each frame. It does not recurse along a
 * chain, since the longest would overflow a small thread's stack.
 */
static vf_status pull_static(vf_run *run, vf_node *wanted)
{
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(visit));
    g_array_append_val(stack, ((visit){ wanted, false }));
    while (stack->len) {
        visit next = g_array_index(stack, visit, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (next.has_sources)
            VF_TRY(vf_run_compute(run, next.node, 0));
        else if (next.node->computed)
            continue;
        else if (vf_node_gathers(next.node))
            VF_TRY(run_pass(run, next.node));
        else if (vf_node_takes_grid_of_stream(next.node))
            VF_TRY(run_on_first_frame(run, next.node));
        else
            visit_sources_first(run, next.node, stack);
    }
    return VF_OK;
}

static vf_status pull_frame(vf_run *run, vf_node *node, int64_t frame)
{
    vf_pipeline *pipeline = run->pipeline;
    if (node->plan.frames.live && frame != pipeline->live.asked) {
        pipeline->live.asked = frame;
        vf_pipeline_next_live_frame(pipeline);
    }
    if (!node->plan.frames.live && vf_node_has_result(node, frame))
        return VF_OK;
    VF_TRY(pull_static_sources(run, VF_NODES(node), true));
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, VF_NODES(node));
    if (node->plan.frames.live)
        frame = pipeline->live.frame;
    VF_TRY(vf_run_catch_up(run, streams, frame));
    return vf_run_compute_stream(run, node, frame);
}

vf_status vf_run_pull(vf_run *run, vf_node *node, int64_t frame)
{
    FOR_EACH_NODE(other, run->pipeline->order)
        vf_task_of(run, other)->kept |= vf_node_holds_its_frame(other);
    vf_status status =
        vf_node_streams(node) ? pull_frame(run, node, frame) : pull_static(run, node);
    if (status != VF_EENDED)
        return status;
    if (vf_node_streams(node)) {
        vf_fail(run->err, status, "the stream has %s",
                vf_run_is_empty(run, node) ? "no frames" : "ended");
        return vf_node_error(node, NULL, status, run->err);
    }
    return vf_fail(run->err, VF_EDATA, "a stream ended before its first frame");
}
