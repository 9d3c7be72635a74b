#include "core/executor/frames/replica.h"

#include "core/device/commands.h"
#include "core/executor/frames/stream.h"
#include "core/executor/schedule/schedule.h"

struct vf_replica {
    const vf_section *section;
    vf_pipeline pipeline; /* has only an order, of the same ranks */
    vf_run run;
};

void vf_outputs_set(vf_value to[VF_MAX_OUTPUTS], const vf_value from[VF_MAX_OUTPUTS])
{
    for (int port = 0; port < VF_MAX_OUTPUTS; port++)
        vf_value_set(&to[port], from[port]);
}

static vf_node *copy_of(const vf_replica *replica, const vf_node *node)
{
    return replica->pipeline.order->pdata[node->rank];
}

/* To begin with, each is a finished node without frames. */
static vf_node *new_stand_in(vf_replica *replica, const vf_node *node)
{
    vf_node *copy = vf_node_new(&replica->pipeline, node->statement);
    copy->rank = node->rank;
    copy->plan.filter = node->plan.filter;
    copy->computed = true;
    return copy;
}

static void copy_node(vf_replica *replica, const vf_node *node)
{
    vf_node *copy = copy_of(replica, node);
    copy->computed = false;
    copy->args = vf_args_of_values(node->plan.filter, vf_node_args(node));
    g_hash_table_unref(copy->plan.losses);
    copy->plan.losses = g_hash_table_ref(node->plan.losses);
    copy->plan.frames = node->plan.frames;
    copy->plan.input_count = node->plan.input_count;
    for (int input = 0; input < node->plan.input_count; input++)
        copy->plan.input_kinds[input] = node->plan.input_kinds[input];
    g_array_append_vals(copy->edges, node->edges->data, node->edges->len);
    FOR_EACH_EDGE(edge, copy) {
        if (!vf_node_streams(edge->from))
            vf_outputs_set(copy_of(replica, edge->from)->outputs, edge->from->outputs);
        edge->from = copy_of(replica, edge->from);
    }
}

vf_replica *vf_replica_new(vf_run *run, const vf_section *section, vf_device *device)
{
    vf_replica *replica = g_new0(vf_replica, 1);
    replica->section = section;
    GPtrArray *order = g_ptr_array_new_with_free_func((GDestroyNotify)vf_node_free);
    replica->pipeline.order = order;
    FOR_EACH_NODE(node, run->pipeline->order)
        g_ptr_array_add(order, new_stand_in(replica, node));
    FOR_EACH_NODE(node, section->copied)
        copy_node(replica, node);

    replica->run = (vf_run){
        .pipeline = &replica->pipeline,
        .options = { .profile = run->options.profile, .no_fusion = run->options.no_fusion },
        .tasks = g_new0(vf_task, order->len),
        .memory = run->memory,
        .devices = g_new0(vf_device *, 2),
        .has_devices = true,
    };
    replica->run.devices[0] = device;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    FOR_EACH_NODE(node, section->results)
        g_ptr_array_add(targets, copy_of(replica, node));
    vf_run_schedule(&replica->run, targets);
    FOR_EACH_NODE(node, section->copied)
        vf_task_of(&replica->run, node)->device = device;
    return replica;
}

static void pass_on(const vf_node *copy, vf_node *node)
{
    vf_cost *cost = &node->cost;
    if (cost->device && copy->cost.device)
        cost->tile_devices |= UINT64_C(1) << cost->device->info.index % 64 |
                              UINT64_C(1) << copy->cost.device->info.index % 64;
    cost->runs += copy->cost.runs;
    cost->ms += copy->cost.ms;
    cost->compile_ms += copy->cost.compile_ms;
    cost->uploaded += copy->cost.uploaded;
    cost->downloaded += copy->cost.downloaded;
    g_autofree const char **warnings =
        (const char **)g_hash_table_get_keys_as_array(copy->warned, NULL);
    for (const char **warning = warnings; *warning; warning++)
        vf_plan_warn(&node->plan, "%s", *warning);
}

void vf_replica_free(vf_replica *replica)
{
    FOR_EACH_NODE(node, replica->section->copied)
        pass_on(copy_of(replica, node), node);
    vf_run_clear(&replica->run);
    g_ptr_array_unref(replica->pipeline.order);
    g_free(replica);
}

vf_status vf_replica_compute(vf_replica *replica, int64_t frame, vf_outputs *outputs)
{
    vf_run_begin_frame(&replica->run);
    FOR_EACH_NODE(feed, replica->section->feeds)
        vf_outputs_set(copy_of(replica, feed)->outputs, outputs[feed->rank].ports);
    FOR_EACH_NODE(result, replica->section->results) {
        VF_TRY(vf_run_compute_stream(&replica->run, copy_of(replica, result), frame));
        vf_outputs_set(outputs[result->rank].ports, copy_of(replica, result)->outputs);
    }
    return vf_device_finish(replica->run.devices[0], NULL);
}
