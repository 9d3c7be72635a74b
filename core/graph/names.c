/* Finding nodes and their outputs by name. */
#include "core/base/text.h"
#include "core/graph/graph.h"
#include "core/registry/registry.h"

#include <string.h>

enum { MOST_FORWARDINGS = 256 };

vf_node *vf_graph_find(const vf_pipeline *p, const char *name)
{
    return g_hash_table_lookup(p->named, name);
}

static vf_status find_in_scope(const vf_pipeline *pipeline, const char *scope, const char *name,
                               vf_node **out, vf_error **err)
{
    g_autofree char *prefixed = scope ? g_strconcat(scope, name, NULL) : NULL;
    *out = vf_graph_find(pipeline, scope ? prefixed : name);
    if (*out || !err)
        return *out ? VF_OK : VF_EUSAGE;
    g_autofree const char **names = g_new0(const char *, pipeline->nodes->len + 1);
    size_t count = 0;
    FOR_EACH_NODE(node, pipeline->nodes) {
        const vf_word *other = &node->statement->name;
        if (other->text && g_strcmp0(other->scope, scope) == 0)
            names[count++] = other->text + (scope ? strlen(scope) : 0);
    }
    g_autofree char *hint = vf_suggest(name, names);
    vf_fail(err, VF_EUSAGE, "no node is called '%s'%s", name, hint);
    return VF_EUSAGE;
}

vf_status vf_graph_find_node(const vf_pipeline *pipeline, const char *name, vf_node **out,
                             vf_error **err)
{
    return find_in_scope(pipeline, NULL, name, out, err);
}

vf_status vf_graph_find_named_output(const vf_pipeline *pipeline, const char *scope,
                                     const char *text, vf_edge *edge, vf_error **err)
{
    const char *dot = strchr(text, '.');
    g_autofree char *name = dot ? g_strndup(text, dot - text) : g_strdup(text);
    VF_TRY(find_in_scope(pipeline, scope, name, &edge->from, err));
    /* An inner node has none while the keys of its user are still being read. */
    const vf_filter *filter = edge->from->plan.filter;
    if (!filter || !filter->outputs)
        return vf_fail(err, VF_EUSAGE, "'%s' has no output", name);
    edge->port = vf_filter_find_output(filter, dot ? dot + 1 : NULL);
    if (edge->port >= 0)
        return VF_OK;

    const char *names[VF_MAX_OUTPUTS + 1] = { 0 };
    for (int port = 0; filter->outputs[port].name; port++)
        names[port] = filter->outputs[port].name;
    g_autofree char *hint = vf_suggest(dot ? dot + 1 : "", names);
    return vf_fail(err, VF_EUSAGE, "'%s' has no output '%s'%s", name, dot ? dot + 1 : "", hint);
}

vf_status vf_graph_find_scoped_output(const vf_pipeline *pipeline, const char *scope,
                                      const char *text, vf_edge *edge, vf_error **err)
{
    VF_TRY(vf_graph_find_named_output(pipeline, scope, text, edge, err));
    for (int count = 0; edge->from->forwarded; count++) {
        if (count == MOST_FORWARDINGS)
            return vf_fail(err, VF_EUSAGE,
                           "'%s' is passed on unchanged in a cycle, or more than %d times", text,
                           MOST_FORWARDINGS);
        const vf_word *word = &g_array_index(edge->from->forwarded, vf_word, edge->port);
        VF_TRY(vf_graph_find_named_output(pipeline, word->scope, word->text, edge, err));
    }
    return VF_OK;
}

vf_status vf_graph_find_output(const vf_pipeline *pipeline, const char *text, vf_edge *edge,
                               vf_error **err)
{
    return vf_graph_find_scoped_output(pipeline, NULL, text, edge, err);
}
