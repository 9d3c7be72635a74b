/*
 * The order of work. Nodes are pulled depth first, and a result is dropped after its last reader.
 * Frames flow in passes: all nodes that can gather from a stream do so together, frame by frame.
 */
#include "core/executor/run.h"

static vf_status pull(vf_run *run, vf_node *node, int64_t frame);

static bool has_result(const vf_node *node, int64_t frame)
{
    return node->computed && (!vf_node_streams(node) || node->frame == frame);
}

static void note_read(vf_run *run, const vf_node *reader, vf_node *source)
{
    /* What a stream reads without changing is needed for every frame. */
    if (reader->plan.frames.count > 0 && !vf_node_streams(source))
        return;
    vf_task *task = vf_task_of(run, source);
    if (--task->readers_left == 0 && !task->kept)
        vf_node_drop_outputs(source);
}

static vf_status compute(vf_run *run, vf_node *node, int64_t frame)
{
    const GPtrArray *step = vf_task_of(run, node)->step;
    FOR_EACH_NODE(member, step) {
        FOR_EACH_EDGE(edge, member) {
            if (vf_task_of(run, edge->from)->fused_into != node)
                VF_TRY(pull(run, edge->from, frame));
        }
    }
    VF_TRY(vf_run_step(run, node, frame));
    FOR_EACH_NODE(member, step) {
        FOR_EACH_EDGE(edge, member)
            note_read(run, member, edge->from);
    }
    return VF_OK;
}

/* Pulls all that these nodes and the streams behind them read, and that is no stream itself. */
static vf_status pull_static_sources(vf_run *run, const GPtrArray *nodes)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree bool *in_pass = g_new0(bool, order->len);
    FOR_EACH_NODE(node, nodes)
        in_pass[node->rank] = true;
    for (guint rank = order->len; rank-- > 0;) {
        if (!in_pass[rank])
            continue;
        FOR_EACH_EDGE(edge, (vf_node *)order->pdata[rank]) {
            if (vf_node_streams(edge->from))
                in_pass[edge->from->rank] = true;
            else
                VF_TRY(pull(run, edge->from, 0));
        }
    }
    return VF_OK;
}

static bool is_waiting_for_frames(const vf_run *run, const vf_node *node)
{
    const vf_task *task = vf_task_of(run, node);
    return task->needed && vf_node_gathers(node) && !task->has_gathered;
}

/* Those that wait for as many frames, and for no other node that does. */
static GPtrArray *ready_gatherers(const vf_run *run, int64_t frames)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree bool *blocked = g_new0(bool, order->len);
    GPtrArray *ready = g_ptr_array_new();
    FOR_EACH_NODE(node, order) {
        FOR_EACH_EDGE(edge, node)
            blocked[node->rank] |=
                blocked[edge->from->rank] || is_waiting_for_frames(run, edge->from);
        if (is_waiting_for_frames(run, node) && !blocked[node->rank] &&
            node->plan.frames.count == frames)
            g_ptr_array_add(ready, node);
    }
    return ready;
}

static void begin_frame(vf_run *run)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_task *task = vf_task_of(run, node);
        if (task->needed && vf_node_streams(node)) {
            task->readers_left = task->readers;
            vf_node_drop_outputs(node);
        }
    }
}

static vf_status run_pass(vf_run *run, vf_node *wanted)
{
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_ptr_array_add(first, wanted);
    VF_TRY(pull_static_sources(run, first));
    g_autoptr(GPtrArray) gatherers = ready_gatherers(run, wanted->plan.frames.count);
    VF_TRY(pull_static_sources(run, gatherers));

    for (int64_t frame = 0; frame < wanted->plan.frames.count; frame++) {
        begin_frame(run);
        FOR_EACH_NODE(node, gatherers) {
            if (!node->computed && frame >= node->plan.first_frame)
                VF_TRY(compute(run, node, frame));
        }
    }
    return VF_OK;
}

static bool reads_a_stream(const vf_node *node)
{
    FOR_EACH_EDGE(edge, node) {
        if (vf_node_streams(edge->from))
            return true;
    }
    return false;
}

/* A node that takes only a grid from a stream has a pass of its own, of the first frame. */
static vf_status run_on_first_frame(vf_run *run, vf_node *node)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, node);
    VF_TRY(pull_static_sources(run, only));
    begin_frame(run);
    VF_TRY(compute(run, node, 0));
    begin_frame(run);
    return VF_OK;
}

static vf_status pull(vf_run *run, vf_node *node, int64_t frame)
{
    if (has_result(node, frame))
        return VF_OK;
    if (node->plan.frames.count == 0 && reads_a_stream(node))
        return run_on_first_frame(run, node);
    return vf_node_gathers(node) ? run_pass(run, node) : compute(run, node, frame);
}

vf_status vf_run_pull(vf_run *run, vf_node *node, int64_t frame)
{
    if (vf_node_streams(node) && !has_result(node, frame)) {
        g_autoptr(GPtrArray) only = g_ptr_array_new();
        g_ptr_array_add(only, node);
        VF_TRY(pull_static_sources(run, only));
    }
    return pull(run, node, frame);
}
