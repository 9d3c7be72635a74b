/* Finding nodes and their outputs by name. */
#include "core/base/text.h"
#include "core/graph/graph.h"

#include <string.h>

vf_node *vf_graph_find(const vf_pipeline *p, const char *name)
{
    return g_hash_table_lookup(p->named, name);
}

vf_status vf_graph_find_node(const vf_pipeline *pipeline, const char *name, vf_node **out,
                             vf_error **err)
{
    *out = vf_graph_find(pipeline, name);
    if (*out)
        return VF_OK;
    g_autofree const char **names = g_new0(const char *, pipeline->nodes->len + 1);
    size_t count = 0;
    FOR_EACH_NODE(node, pipeline->nodes) {
        if (node->statement->name.text)
            names[count++] = node->statement->name.text;
    }
    g_autofree char *hint = vf_suggest(name, names);
    vf_fail(err, VF_EUSAGE, "no node is called '%s'%s", name, hint);
    return VF_EUSAGE;
}

vf_status vf_graph_find_output(const vf_pipeline *pipeline, const char *text, vf_edge *edge,
                               vf_error **err)
{
    const char *dot = strchr(text, '.');
    g_autofree char *name = dot ? g_strndup(text, dot - text) : g_strdup(text);
    VF_TRY(vf_graph_find_node(pipeline, name, &edge->from, err));
    if (vf_node_is_sink(edge->from))
        return vf_fail(err, VF_EUSAGE, "'%s' has no output", name);

    const vf_port *ports = edge->from->plan.filter->outputs;
    const char *names[VF_MAX_OUTPUTS + 1] = { 0 };
    for (edge->port = 0; ports[edge->port].name; edge->port++) {
        names[edge->port] = ports[edge->port].name;
        if (!dot || g_str_equal(dot + 1, ports[edge->port].name))
            return VF_OK;
    }
    g_autofree char *hint = vf_suggest(dot ? dot + 1 : "", names);
    return vf_fail(err, VF_EUSAGE, "'%s' has no output '%s'%s", name, dot ? dot + 1 : "", hint);
}
