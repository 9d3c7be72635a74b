/* Planning nodes: ahead of the work as far as possible, and again once their data exist. */
#include "core/base/web_address.h"
#include "core/data/grid.h"
#include "core/graph/graph.h"
#include "core/job/progress.h"
#include "core/registry/registry.h"

#include <inttypes.h>

static bool takes_values_from_a_stream(const vf_node *node)
{
    FOR_EACH_EDGE(edge, node) {
        if (vf_node_streams(edge->from) &&
            (edge->key || !vf_filter_input_port(node->plan.filter, edge->input)->grid_only))
            return true;
    }
    return false;
}

static vf_status refuse_counts(int64_t one, int64_t other, vf_error **err)
{
    if (MAX(one, other) == VF_OPEN_ENDED)
        return vf_fail(err, VF_EDATA,
                       "one input has %" PRId64
                       " frames, and another is a stream of unknown length",
                       MIN(one, other));
    return vf_fail(err, VF_EDATA, "the inputs have %" PRId64 " and %" PRId64 " frames", one, other);
}

static vf_status inherit_frames(vf_node *node, vf_error **err)
{
    vf_frames *frames = &node->plan.frames;
    *frames = (vf_frames){ 0 };
    bool emits = node->plan.filter->flags & VF_EMITS_FRAMES;
    if (!takes_values_from_a_stream(node)) {
        frames->count = emits ? VF_OPEN_ENDED : 0;
        return VF_OK;
    }
    if (emits)
        return vf_fail(err, VF_EDATA,
                       "it makes frames, so its inputs must have none; pick one with 'frame'");
    FOR_EACH_EDGE(edge, node) {
        const vf_frames *given = &edge->from->plan.frames;
        if (!vf_node_streams(edge->from))
            continue;
        if (frames->count == 0)
            *frames = *given;
        else if (frames->count != given->count && !(node->plan.filter->flags & VF_VIEWER_ONLY))
            return refuse_counts(frames->count, given->count, err);
        frames->live |= given->live;
    }
    return VF_OK;
}

/* NULL while the shape depends on data that do not exist yet. */
static const vf_shape *shape_on(const vf_edge *edge)
{
    const vf_node *from = edge->from;
    if (from->computed)
        return vf_image_shape(from->outputs[edge->port].image);
    return from->planned && from->plan.has_shape[edge->port] ? &from->plan.outputs[edge->port]
                                                             : NULL;
}

/* Empty for an image, and until it has been computed. */
static vf_value value_on(const vf_edge *edge)
{
    const vf_value *value = &edge->from->outputs[edge->port];
    return edge->from->computed && !vf_value_image(value) ? *value : (vf_value){ 0 };
}

static void take_values(vf_node *node, bool *changed)
{
    vf_plan *plan = &node->plan;
    for (int input = 0; input < plan->input_count; input++) {
        const vf_edge *edge = vf_node_input(node, input);
        vf_value value = edge ? value_on(edge) : (vf_value){ 0 };
        *changed |= plan->needs_value[input] && value.object != plan->values[input].object;
        vf_value_set(&plan->values[input], value);
    }
}

/* A mesh or a field can be large, so a node holds only those that its plan was made with. */
static void drop_unneeded_values(vf_plan *plan)
{
    for (int input = 0; input < plan->input_count; input++) {
        if (!plan->needs_value[input])
            vf_value_clear(&plan->values[input]);
    }
}

/* Copies the input shapes, and the other inputs, into the plan. False if a shape is unknown. */
static bool take_inputs(vf_node *node, bool *changed)
{
    take_values(node, changed);
    for (int input = 0; input < node->plan.input_count; input++) {
        if (!(node->plan.input_kinds[input] & VF_IMAGE))
            continue;
        const vf_shape *shape = shape_on(vf_node_input(node, input));
        if (!shape)
            return false;
        *changed |= !vf_shape_equal(shape, &node->plan.inputs[input]);
        node->plan.inputs[input] = *shape;
    }
    return true;
}

static vf_status check_node(vf_node *node, vf_error **err)
{
    vf_plan *plan = &node->plan;
    plan->err = err;
    VF_TRY(inherit_frames(node, err));
    plan->first_frame = plan->start_frame = 0;
    plan->history = VF_OPEN_ENDED;
    plan->last_frame = MAX(plan->frames.count - 1, 0);

    bool changed = false;
    if (node->lacks_param)
        return VF_OK;
    if (vf_args_have_gaps(node->args)) {
        if (!take_inputs(node, &changed))
            return VF_OK;
        VF_TRY(vf_plan_check_inputs(plan));
        /* A number seldom changes what a per-voxel filter gives, so what follows can be checked. */
        plan->err = NULL;
        node->planned = plan->filter->voxel && vf_plan_make(plan, vf_node_args(node)) == VF_OK;
        return VF_OK;
    }
    VF_TRY(vf_plan_check(plan, vf_node_args(node)));
    if (take_inputs(node, &changed)) {
        VF_TRY(vf_plan_make(plan, vf_node_args(node)));
        node->planned = true;
    }
    return VF_OK;
}

vf_status vf_node_check(vf_node *node, vf_error **err)
{
    FOR_EACH_EDGE(edge, node) {
        if (edge->key)
            VF_TRY(vf_node_error(node, edge->place, vf_reference_check(edge, err), err));
    }
    const vf_filter *filter = node->plan.filter;
    if (vf_filter_plugin(filter) && vf_builtin_filter(filter->name))
        vf_plan_warn(&node->plan, "this is the filter of the plugin %s, which hides a built-in one",
                     vf_filter_plugin(filter));
    VF_TRY(vf_node_error(node, NULL, check_node(node, err), err));
    drop_unneeded_values(&node->plan);
    node->checked = true;
    return VF_OK;
}

static vf_status claim_paths(vf_node *sink, GHashTable *written, vf_error **err)
{
    FOR_EACH_PARAM(param, sink->plan.filter) {
        const void *field = (const char *)vf_node_args(sink) + param->offset;
        const char *path = param->kind == VF_PARAM_PATH ? *(const char *const *)field : NULL;
        if (path && !vf_is_web_address(path) &&
            !g_hash_table_add(written, g_canonicalize_filename(path, NULL)))
            return vf_fail(err, VF_EUSAGE, "%s is written twice; each result needs its own file",
                           path);
    }
    return VF_OK;
}

static void note_hidden_filters(const vf_pipeline *pipeline)
{
    FOR_EACH_NODE(node, pipeline->nodes) {
        if (!node->checked && vf_statement_hides_filter(node->statement))
            vf_plan_warn(&node->plan, "this is the pipeline %s, which hides a filter of that name",
                         node->statement->inner->path);
        node->checked |= node->forwarded != NULL;
    }
}

struct checking {
    const vf_run_options *options;
    const vf_node *node;
};

static bool goes_on_checking(void *user, double done)
{
    const struct checking *c = user;
    return c->options->progress(c->options->user, vf_node_name(c->node), done);
}

/* A node may wait while it plans, as for a server, and the caller may cancel that. */
static vf_status check_watched(vf_pipeline *pipeline, vf_node *node, const vf_run_options *options,
                               vf_error **err)
{
    struct checking checking = { options, node };
    vf_watcher watcher = { options->progress ? goes_on_checking : NULL, &checking,
                           &pipeline->live.must_end };
    node->plan.watcher = &watcher;
    vf_status status = vf_node_check(node, err);
    node->plan.watcher = NULL;
    return status;
}

vf_status vf_graph_check(vf_pipeline *pipeline, const vf_run_options *options, vf_error **err)
{
    VF_TRY(vf_graph_update(pipeline, true, err));
    VF_TRY(vf_graph_link(pipeline, err));
    note_hidden_filters(pipeline);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_NODE(node, pipeline->order) {
        if (!node->checked)
            VF_TRY(check_watched(pipeline, node, options, err));
        if (vf_node_is_sink(node))
            VF_TRY(vf_node_error(node, NULL, claim_paths(node, written, err), err));
    }
    return VF_OK;
}

static vf_status plan_again(vf_node *node, bool may_change, vf_error **err)
{
    if (!may_change)
        return vf_fail(err, VF_EDATA,
                       "its inputs must have the same grid, type and keys in every frame");
    node->planned = false;
    VF_TRY(vf_plan_check(&node->plan, vf_node_args(node)));
    VF_TRY(vf_plan_make(&node->plan, vf_node_args(node)));
    node->planned = true;
    return VF_OK;
}

/* A sink judges its frames itself, and a port for any grid takes frames that move. */
static void accept_new_shapes(vf_node *node)
{
    for (int input = 0; input < node->plan.input_count; input++) {
        const vf_shape *shape =
            node->plan.input_kinds[input] == VF_IMAGE ? shape_on(vf_node_input(node, input)) : NULL;
        if (shape && vf_node_is_sink(node))
            node->plan.inputs[input] = *shape;
        else if (shape && vf_filter_input_port(node->plan.filter, input)->any_grid)
            node->plan.inputs[input].grid = shape->grid;
    }
}

vf_status vf_node_prepare(vf_node *node, bool may_change, vf_error **err)
{
    node->plan.err = err;
    g_autoptr(GString) values = g_string_new("");
    FOR_EACH_EDGE(edge, node) {
        if (edge->key)
            VF_TRY(vf_node_error(node, edge->place, vf_reference_resolve(node, edge, values, err),
                                 err));
    }
    bool changed =
        !node->planned || (values->len && g_strcmp0(values->str, node->referenced_values) != 0);
    g_free(node->referenced_values);
    node->referenced_values = g_strdup(values->str);
    if (!may_change)
        accept_new_shapes(node);
    vf_shape before = node->plan.inputs[0];
    take_inputs(node, &changed);
    if (vf_node_remembers(node) && node->computed &&
        !vf_shapes_share_layout(&before, &node->plan.inputs[0]))
        node->plan.start_frame = node->frame + 1;
    if (changed)
        VF_TRY(vf_node_error(node, NULL, plan_again(node, may_change, err), err));
    drop_unneeded_values(&node->plan);
    return VF_OK;
}

vf_status vf_node_prepare_without_frames(vf_node *node, vf_error **err)
{
    bool changed = false, is_known = take_inputs(node, &changed);
    node->planned &= is_known && !changed;
    FOR_EACH_EDGE(edge, node)
        is_known &= !edge->key || !vf_node_streams(edge->from);
    return is_known ? vf_node_prepare(node, true, err) : vf_node_check(node, err);
}
