#include "core/executor/schedule/schedule.h"

#include "core/job/job.h"
#include "core/job/need.h"
#include "core/registry/registry.h"

static bool is_up_to_date(const vf_node *node)
{
    return node->computed && !vf_node_streams(node);
}

bool vf_node_takes_grid_of_stream(const vf_node *node)
{
    FOR_EACH_EDGE(edge, node) {
        if (vf_node_streams(edge->from))
            return node->plan.frames.count == 0;
    }
    return false;
}

static bool can_fuse(const vf_run *run, const vf_node *node, const vf_node *root)
{
    return !run->options.no_fusion && node->plan.filter->voxel && root->plan.filter->voxel &&
           vf_node_streams(node) == vf_node_streams(root) && !vf_node_takes_grid_of_stream(node) &&
           !vf_node_takes_grid_of_stream(root) && g_strcmp0(node->device, root->device) == 0 &&
           vf_task_of(run, root)->step->len < VF_MAX_STAGES;
}

static void note_use(vf_task *task, const vf_node *reader, const vf_edge *edge)
{
    const vf_filter *filter = reader->plan.filter;
    const vf_port *port = edge->key ? NULL : vf_filter_input_port(filter, edge->input);
    if (!port || port->grid_only)
        return;
    bool on_host = filter->flags & VF_ON_HOST;
    bool takes_tiles = reader->planned && vf_plan_is_tileable(&reader->plan);
    task->is_reread |= task->is_read || (port->by_region && !on_host && !takes_tiles) ||
                       (edge->input > 0 && port->any_grid) ||
                       (reader->plan.frames.count > 0 && !vf_node_streams(edge->from));
    task->is_read_whole |= !(port->by_region && on_host);
    task->is_read = true;
}

/* Counts the reader, and notes whether all readers so far run in one step. */
static void add_reader(vf_run *run, const vf_node *reader, const vf_edge *edge,
                       vf_node *readers_root)
{
    vf_task *task = vf_task_of(run, edge->from);
    vf_node *candidate = edge->key ? NULL : readers_root;
    task->fused_into = task->readers == 0 || task->fused_into == candidate ? candidate : NULL;
    task->readers++;
    task->needed = !is_up_to_date(edge->from);
    note_use(task, reader, edge);
}

static void count_work(vf_run *run, const vf_node *node)
{
    const vf_plan *plan = &node->plan;
    double runs = (double)MAX(plan->frames.count, 1);
    run->progress.steps += runs;
    if (plan->filter->flags & VF_ON_HOST || !vf_plan_input(plan, 0))
        return;
    /* A stream without an end is much work, even while the size of its frames is unknown. */
    double values = (double)vf_grid_voxels(&plan->inputs[0].grid) * plan->inputs[0].components;
    if (node->planned && plan->has_shape[0])
        values = MAX(values, (double)vf_grid_voxels(&plan->outputs[0].grid));
    run->work += runs * MAX(values, 1) * MAX(plan->effort, 1);
}

void vf_run_schedule(vf_run *run, const GPtrArray *targets)
{
    const GPtrArray *order = run->pipeline->order;
    FOR_EACH_NODE(target, targets) {
        vf_task *task = vf_task_of(run, target);
        task->needed = !is_up_to_date(target);
        task->kept = true;
        task->readers = 1;
    }
    /* From the sinks backwards, so that all of a node's readers are settled before it is. */
    for (guint rank = order->len; rank-- > 0;) {
        vf_node *node = order->pdata[rank];
        vf_task *task = vf_task_of(run, node);
        task->kept |= run->options.keep_results || is_up_to_date(node);
        task->readers_left = task->readers;
        if (!task->needed || !task->fused_into || !can_fuse(run, node, task->fused_into))
            task->fused_into = NULL;
        if (!task->needed)
            continue;

        vf_node *root = task->fused_into ? task->fused_into : node;
        if (root == node)
            task->step = g_ptr_array_new();
        g_ptr_array_insert(vf_task_of(run, root)->step, 0, node);
        FOR_EACH_EDGE(edge, node)
            add_reader(run, node, edge, root);
        count_work(run, node);
    }
}
