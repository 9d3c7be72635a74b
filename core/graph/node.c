#include "core/base/text.h"
#include "core/graph/graph.h"
#include "core/job/losses.h"
#include "core/registry/registry.h"

/* A node is planned again for each frame, and says each thing once. */
static void warn_once(void *user, const char *message)
{
    vf_node *node = user;
    if (!g_hash_table_add(node->warned, g_strdup(message)))
        return;
    const vf_place *place = &node->statement->filter.place;
    if (place->origin)
        vf_warn(&node->pipeline->warnings, "%s:%d: %s: %s", place->origin, place->line,
                vf_node_name(node), message);
    else
        vf_warn(&node->pipeline->warnings, "%s: %s", vf_node_name(node), message);
}

vf_node *vf_node_new(vf_pipeline *pipeline, vf_statement *statement)
{
    vf_node *node = g_new0(vf_node, 1);
    node->pipeline = pipeline;
    node->statement = statement;
    node->edges = g_array_sized_new(FALSE, FALSE, sizeof(vf_edge), 1);
    node->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    node->plan.warnings = (vf_warnings){ warn_once, node };
    node->plan.losses = vf_losses_new();
    return node;
}

void vf_given_clear(vf_given *given)
{
    g_clear_pointer(&given->values, g_array_unref);
    *given = (vf_given){ 0 };
}

void vf_node_free(vf_node *node)
{
    vf_node_reset(node);
    vf_given_clear(&node->given);
    vf_args_free(node->args);
    g_array_unref(node->edges);
    g_clear_pointer(&node->inner_nodes, g_ptr_array_unref);
    g_clear_pointer(&node->forwarded, g_array_unref);
    g_hash_table_unref(node->warned);
    g_hash_table_unref(node->plan.losses);
    g_free(node->signature);
    g_free(node);
}

const char *vf_node_name(const vf_node *node)
{
    const vf_statement *statement = node->statement;
    return statement->name.text ? statement->name.text : statement->filter.text;
}

const void *vf_node_args(const vf_node *node)
{
    if (node->receiver.receive)
        return &node->receiver;
    return node->given.kind ? &node->given : vf_args_values(node->args);
}

vf_kind vf_node_output_kind(const vf_node *node, int port)
{
    return vf_plan_output_kind(&node->plan, port, vf_node_args(node));
}

void vf_node_drop_outputs(vf_node *node)
{
    for (int port = 0; port < VF_MAX_OUTPUTS; port++)
        vf_value_clear(&node->outputs[port]);
    node->computed = false;
}

void vf_node_reset(vf_node *node)
{
    vf_node_drop_outputs(node);
    vf_plan_set_state(&node->plan, NULL, NULL);
    vf_plan_set_files(&node->plan, NULL);
    for (int input = 0; input < VF_MAX_INPUTS; input++)
        vf_value_clear(&node->plan.values[input]);
    g_clear_pointer(&node->referenced_values, g_free);
    vf_plan_columns(&node->plan, NULL);
    vf_plan_without_frames(&node->plan, NULL);
    node->checked = node->planned = false;
}

void vf_graph_reset_followers(const GPtrArray *order)
{
    FOR_EACH_NODE(node, order) {
        FOR_EACH_EDGE(edge, node) {
            if (!edge->from->checked)
                vf_node_reset(node);
        }
    }
}

bool vf_node_is_sink(const vf_node *node)
{
    return !node->plan.filter->outputs;
}

bool vf_node_gathers(const vf_node *node)
{
    return node->plan.frames.count > 0 &&
           (vf_node_is_sink(node) || node->plan.filter->flags & VF_GATHERS_FRAMES);
}

bool vf_node_streams(const vf_node *node)
{
    return node->plan.frames.count > 0 && !vf_node_gathers(node);
}

bool vf_node_remembers(const vf_node *node)
{
    return vf_node_streams(node) && node->plan.filter->flags & VF_REMEMBERS_FRAMES;
}

bool vf_node_is_live_source(const vf_node *node)
{
    return node->plan.frames.live && node->plan.input_count == 0;
}

bool vf_node_holds_its_frame(const vf_node *node)
{
    return vf_node_remembers(node) || vf_node_is_live_source(node);
}

vf_status vf_node_error(const vf_node *node, const vf_place *place, vf_status status,
                        vf_error **err)
{
    if (status == VF_OK)
        return VF_OK;
    vf_fail(err, status, "the filter failed without saying why");
    const char *name = vf_node_name(node), *filter = node->statement->filter.text;
    if (g_str_equal(name, filter))
        vf_error_prefix(err, "%s: ", name);
    else
        vf_error_prefix(err, "%s (%s): ", name, filter);
    return vf_place_error(place ? place : &node->statement->filter.place, status, err);
}
