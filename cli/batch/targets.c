/* What a pipeline writes, as its graph tells before it runs. */
#include "cli/batch/files.h"
#include "core/private/engine.h"

#include <string.h>

#define MARKED_FOLDER "/out"

bool targets_include(const char *path, bool written)
{
    const char *scheme = g_uri_peek_scheme(path);
    return written && !(scheme && g_str_has_prefix(path + strlen(scheme), "://"));
}

static const char *note_target(void *targets, const char *path, bool written)
{
    if (targets_include(path, written))
        g_ptr_array_add(targets, g_strdup(path));
    return NULL;
}

GPtrArray *targets_of_case(const batch *b, const batch_case *c)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func(g_free);
    VF_AUTO(vf_pipeline) pipeline = NULL;
    if (case_pipeline_load(b, c->parameters, &pipeline, NULL) == VF_OK)
        vf_pipeline_visit_paths(pipeline, note_target, targets, NULL);
    return targets;
}

static bool runs_filter(const vf_node *node, const char *name)
{
    return g_str_equal(vf_private_engine.node_info(node).filter->name, name);
}

/* The path that a node without outputs writes, or NULL. */
static const char *target_of_node(const vf_node *node)
{
    vf_node_info info = vf_private_engine.node_info(node);
    const vf_filter *filter = info.filter;
    if (filter->outputs || filter->flags & VF_VIEWER_ONLY)
        return NULL;
    FOR_EACH_PARAM(param, filter) {
        const char *args = info.args;
        if (param->kind == VF_PARAM_PATH)
            return *(const char *const *)(const void *)(args + param->offset);
    }
    return NULL;
}

bool targets_are_of_plugins(const vf_pipeline *pipeline)
{
    VF_FOR_EACH_NODE(node, pipeline) {
        if (!runs_filter(node, "write") && target_of_node(node))
            return true;
    }
    return false;
}

/* The numbers that `components` gives mean nothing from case to case. Filters pass them on. */
static bool numbers_objects(const vf_node *node, GHashTable *seen)
{
    if (runs_filter(node, "components"))
        return true;
    if (runs_filter(node, "threshold") || !g_hash_table_add(seen, (void *)node))
        return false;
    for (int input = 0; input < vf_private_engine.node_info(node).input_count; input++) {
        const vf_node *from = vf_private_engine.node_input(node, input).node;
        if (from && numbers_objects(from, seen))
            return true;
    }
    return false;
}

static void survey_node(batch *b, const vf_node *node)
{
    const char *target = target_of_node(node);
    g_autofree char *within = target ? path_inside(MARKED_FOLDER, target) : NULL;
    if (!within)
        return;
    if (strstr(within, CASE_MARK))
        json_array_append_new(b->marked_paths, json_text(within));
    for (int input = 0; input < vf_private_engine.node_info(node).input_count; input++) {
        const vf_node *from = vf_private_engine.node_input(node, input).node;
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (from && runs_filter(from, "stats"))
            json_object_set_new(b->stats_paths, within, json_boolean(numbers_objects(from, seen)));
    }
}

void targets_survey(batch *b, const json_t *parameters)
{
    json_auto_t *marked = json_deep_copy(parameters);
    json_object_set_new(marked, "case", json_string(CASE_MARK));
    json_object_set_new(marked, "out", json_string(MARKED_FOLDER));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    /* Visiting the paths links the graph. */
    if (case_pipeline_load(b, marked, &pipeline, NULL) != VF_OK ||
        vf_pipeline_visit_paths(pipeline, note_target, targets, NULL) != VF_OK)
        return;
    VF_FOR_EACH_NODE(node, pipeline)
        survey_node(b, node);
}
