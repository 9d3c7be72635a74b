/* The files that a pipeline reads and writes. */
#include "core/graph/graph.h"

static void replace_key(vf_node *node, const char *name, const char *value)
{
    GArray *words = node->statement->words;
    for (guint i = words->len; i-- > 0;) {
        g_autofree char *key = g_strdup(g_array_index(words, vf_word, i).key);
        if (key && g_str_equal(g_strdelimit(key, "-", '_'), name))
            g_array_remove_index(words, i);
    }
    vf_word word = vf_script_literal(node->pipeline->script, name, value);
    g_array_append_val(words, word);
}

bool vf_node_visit_paths(vf_node *node, vf_path_fn *visit, void *user)
{
    bool written = vf_node_is_sink(node), replaced = false;
    FOR_EACH_PARAM(param, node->plan.filter) {
        const void *field = (const char *)vf_node_args(node) + param->offset;
        const char *path = param->kind == VF_PARAM_PATH ? *(const char *const *)field : NULL;
        const char *other = path ? visit(user, path, written) : NULL;
        if (other && written) {
            replace_key(node, param->name, other);
            replaced = true;
        }
    }
    for (guint i = 0; node->plan.files && i < node->plan.files->len; i++)
        visit(user, node->plan.files->pdata[i], written);
    return replaced;
}

vf_status vf_pipeline_visit_paths(vf_pipeline *p, vf_path_fn *visit, void *user, vf_error **err)
{
    VF_TRY(vf_graph_link(p, err));
    bool replaced = false;
    FOR_EACH_NODE(node, p->nodes) {
        if (!node->forwarded && !(node->plan.filter->flags & VF_VIEWER_ONLY))
            replaced |= vf_node_visit_paths(node, visit, user);
    }
    if (replaced)
        g_clear_pointer(&p->order, g_ptr_array_unref);
    return VF_OK;
}

vf_status vf_pipeline_force_writes(vf_pipeline *p, vf_error **err)
{
    VF_TRY(vf_graph_link(p, err));
    FOR_EACH_NODE(node, p->order) {
        if (g_str_equal(node->plan.filter->name, "write"))
            replace_key(node, "force", "true");
    }
    g_clear_pointer(&p->order, g_ptr_array_unref);
    return VF_OK;
}
