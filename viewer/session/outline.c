#include "viewer/session/outline.h"

#include "core/base/text.h"
#include "viewer/model/content.h"

#include <string.h>

/* A key that allows more than this is taken to have no natural end. */
static const double widest_slider = 1000;

vf_history vf_history_new(void)
{
    return (vf_history){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
}

void vf_history_clear(vf_history *history)
{
    g_clear_pointer(&history->costs, g_hash_table_unref);
    g_clear_pointer(&history->ranges, g_hash_table_unref);
}

void vf_history_note_run(vf_history *history, const vf_pipeline *pipeline)
{
    VF_FOR_EACH_NODE(node, pipeline) {
        vf_node_info info = vf_private_engine.node_info(node);
        if (info.cost.runs && info.name)
            g_hash_table_insert(history->costs, g_strdup(info.name),
                                g_memdup2(&info.cost, sizeof info.cost));
    }
}

vf_node_cost vf_history_cost(const vf_history *history, const char *node)
{
    const vf_node_cost *own = g_hash_table_lookup(history->costs, node);
    if (own)
        return *own;
    vf_node_cost sum = { 0 };
    g_autofree char *scope = g_strconcat(node, "/", NULL);
    GHashTableIter all;
    g_hash_table_iter_init(&all, history->costs);
    for (void *name, *data; g_hash_table_iter_next(&all, &name, &data);) {
        const vf_node_cost *inner = data;
        if (g_str_has_prefix(name, scope))
            sum = (vf_node_cost){ MAX(sum.runs, inner->runs), sum.ms + inner->ms,
                                  inner->device ? inner->device : sum.device };
    }
    return sum;
}

/* Leaves *found zeroed if the node's line lacks the key. */
static void find_key(const vf_node *node, const char *key, vf_key_info *found)
{
    for (size_t i = 0; vf_private_engine.node_key_at(node, i, found); i++) {
        g_autofree char *written = g_strdelimit(g_strdup(found->key), "_", '-');
        if (g_str_equal(found->key, key) || g_str_equal(written, key))
            return;
    }
}

const char *vf_written_value(const vf_pipeline *pipeline, const char *node, const char *key)
{
    VF_AUTO_KEY_INFO found = { 0 };
    if (!node)
        vf_private_engine.param_text(pipeline, key, &found.written);
    else if (vf_private_engine.node_named(pipeline, node))
        find_key(vf_private_engine.node_named(pipeline, node), key, &found);
    return found.written;
}

/* The values of the node's first input, if that has been computed. */
static bool find_input_range(const vf_node *node, const vf_display *display, double range[2])
{
    vf_value input = vf_private_engine.node_input(node, 0).value;
    if (input.kind != VF_IMAGE || vf_image_is_lazy(input.image))
        return false;
    vf_voxels voxels;
    bool held = vf_voxels_hold(&voxels, input.image, display->sharing, NULL) == VF_OK;
    vf_summary summary = held ? vf_summarise(&voxels) : (vf_summary){ 0 };
    vf_voxels_clear(&voxels);
    range[0] = floor(summary.looks_like_ct ? summary.window[0] : summary.least);
    range[1] = ceil(summary.greatest);
    return range[0] < range[1];
}

static void choose_range(vf_control *control, const vf_node *node, const vf_display *display)
{
    const vf_param *param = control->param;
    double *range = control->range, value = g_ascii_strtod(control->value, NULL);
    bool is_bounded = param->min < param->max && param->min > -widest_slider;
    /* A default, such as that of a gain or an output's range, shows that it is no threshold. */
    bool is_intensity =
        param->kind == VF_PARAM_REAL && !is_bounded && !param->slider_max && !param->def;
    double end = param->slider_max ? param->slider_max : param->max;
    /* The usual ends are meant for voxels of about 1 mm, and would be absurd on a slide. */
    double spacing = vf_private_engine.node_info(node).input_grid.spacing[0];
    if (param->kind == VF_PARAM_LENGTHS && spacing > 0 && spacing < 0.1 &&
        !g_str_has_suffix(control->value, "vox"))
        end *= pow(10, round(log10(spacing)));
    if (is_bounded && end <= widest_slider) {
        range[0] = param->min;
        range[1] = value > end ? fmin(2 * value, param->max) : end;
    } else if (!is_intensity || !find_input_range(node, display, range)) {
        double reach = value ? 2 * fabs(value) : 10;
        range[0] = is_bounded ? param->min : value < 0 ? -reach : 0;
        range[1] = param->slider_max ? end : fmax(value < 0 ? 0 : reach, range[0] + 1);
    }
}

struct listing {
    const vf_node *node;
    vf_listed_node *listed;
    vf_history *history;
    const vf_display *display;
};

static void add_control(const struct listing *listing, const vf_param *param, const char *key)
{
    VF_AUTO_KEY_INFO given = { 0 };
    find_key(listing->node, key, &given);
    vf_control control = {
        .param = param,
        .key = g_strdup(key),
        .value = given.is_computed ? g_strconcat("@", given.written, NULL) : g_strdup(given.value),
        .via = g_strdup(given.param),
        .is_written = given.key != NULL,
        .is_computed = given.is_computed,
    };
    if (!control.value)
        control.value = g_strdup(param->def ? param->def : "");

    g_autofree char *id = g_strconcat(listing->listed->name, " ", key, NULL);
    double *range = g_hash_table_lookup(listing->history->ranges, id);
    if (!range) {
        choose_range(&control, listing->node, listing->display);
        range = g_memdup2(control.range, sizeof control.range);
        g_hash_table_insert(listing->history->ranges, g_steal_pointer(&id), range);
    }
    char *rest = NULL;
    double value = g_ascii_strtod(control.value, &rest);
    bool is_number = rest != control.value && isfinite(value);
    control.range[0] = range[0] = is_number ? fmin(range[0], value) : range[0];
    control.range[1] = range[1] = is_number ? fmax(range[1], value) : range[1];
    g_array_append_val(listing->listed->controls, control);
}

static bool has_control(const GArray *controls, const char *key)
{
    for (guint i = 0; i < controls->len; i++) {
        if (g_str_equal(g_array_index(controls, vf_control, i).key, key))
            return true;
    }
    return false;
}

static void add_controls(const struct listing *listing)
{
    const vf_param *constants = NULL;
    for (const vf_param *param = listing->listed->filter->params; param && param->name; param++) {
        g_autofree char *key = vf_private_engine.param_key(param);
        if (param->kind == VF_PARAM_CONSTANTS)
            constants = param;
        else
            add_control(listing, param, key);
    }
    VF_AUTO_KEY_INFO given = { 0 };
    for (size_t i = 0; constants && vf_private_engine.node_key_at(listing->node, i, &given); i++) {
        if (!g_str_equal(given.key, "device") && !has_control(listing->listed->controls, given.key))
            add_control(listing, constants, given.key);
    }
}

static void clear_control(void *data)
{
    vf_control *control = data;
    g_free(control->key);
    g_free(control->value);
    g_free(control->via);
}

static void clear_listed(void *data)
{
    vf_listed_node *listed = data;
    g_free(listed->name);
    g_array_unref(listed->controls);
}

GArray *vf_outline(const vf_pipeline *pipeline, vf_history *history, const vf_display *display)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(vf_listed_node));
    g_array_set_clear_func(nodes, clear_listed);
    VF_FOR_EACH_NODE(node, pipeline) {
        vf_node_info info = vf_private_engine.node_info(node);
        vf_listed_node listed = { .filter = info.filter, .grid = info.input_grid };
        if (!listed.filter || info.is_inner || listed.filter->flags & VF_VIEWER_ONLY)
            continue;
        listed.name = listed.filter->outputs ? g_strdup(info.name) : NULL;
        listed.controls = g_array_new(FALSE, FALSE, sizeof(vf_control));
        g_array_set_clear_func(listed.controls, clear_control);
        if (listed.name) {
            listed.cost = vf_history_cost(history, listed.name);
            add_controls(&(struct listing){ node, &listed, history, display });
        }
        g_array_append_val(nodes, listed);
    }
    return nodes;
}

const vf_node *vf_find_view(const vf_pipeline *pipeline)
{
    VF_FOR_EACH_NODE(node, pipeline) {
        if (vf_private_engine.node_info(node).filter->flags & VF_VIEWER_ONLY)
            return node;
    }
    return NULL;
}

static void add_layer(GPtrArray *names, vf_output_info output)
{
    int port = output.port;
    vf_node_info info = vf_private_engine.node_info(output.owner);
    g_autofree char *name =
        g_strconcat(info.name, port ? "." : NULL, info.filter->outputs[port].name, NULL);
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_steal_pointer(&name));
}

static bool is_worth_drawing(const vf_node_info *info, vf_output_info output)
{
    return output.kind & VF_DRAWN_KINDS && !vf_private_engine.node_info(output.owner).is_inner &&
           !g_strv_contains(VF_WORDS("snapshot", "render"), info->filter->name);
}

GPtrArray *vf_usual_layers(const vf_pipeline *pipeline)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    vf_output_info first = { 0 }, last = { 0 };
    const vf_node *node;
    for (size_t rank = 0; (node = vf_private_engine.node_in_order(pipeline, rank)); rank++) {
        vf_node_info info = vf_private_engine.node_info(node);
        for (int i = 0; info.filter->flags & VF_VIEWER_ONLY && i < info.input_count; i++)
            add_layer(names, vf_private_engine.node_input(node, i));
        if (!info.filter->outputs || !info.name)
            continue;
        vf_output_info output = vf_private_engine.output_named(pipeline, info.name);
        if (is_worth_drawing(&info, output)) {
            first = first.node ? first : output;
            last = output;
        }
    }
    if (names->len == 0 && first.node) {
        add_layer(names, first);
        add_layer(names, last);
    }
    return names;
}
