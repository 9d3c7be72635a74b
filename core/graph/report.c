/* A pipeline's graph and costs, for people to read. */
#include "core/base/text.h"
#include "core/data/grid.h"
#include "core/graph/graph.h"

#include <inttypes.h>

static char *output_text(const vf_node *node, int port)
{
    const vf_plan *plan = &node->plan;
    if (vf_node_is_sink(node))
        return g_strdup("");
    g_autofree char *text = node->planned && plan->has_shape[port]
                                ? vf_shape_text(&plan->outputs[port])
                                : vf_kind_text(vf_node_output_kind(node, port));
    if (vf_node_streams(node) && plan->frames.count == VF_OPEN_ENDED)
        return vf_format("%s, %s", text, plan->frames.live ? "live" : "frames until the end");
    if (vf_node_streams(node))
        return vf_format("%s, %" PRId64 " frames", text, plan->frames.count);
    return g_steal_pointer(&text);
}

static char *edge_text(const vf_edge *edge)
{
    const char *port = edge->port ? edge->from->plan.filter->outputs[edge->port].name : NULL;
    return vf_format("%s%s%s%s%s%s", edge->key ? "@" : "", vf_node_name(edge->from),
                     port ? "." : "", port ? port : "", edge->key ? "." : "",
                     edge->key ? edge->column : "");
}

/* Its first output is that of another node, which the row has as its input. */
static void outline_user(const vf_node *user, vf_table *table)
{
    vf_edge edge = { 0 };
    if (!user->statement->name.text ||
        vf_graph_find_output(user->pipeline, vf_node_name(user), &edge, NULL) != VF_OK)
        return;
    g_autofree char *source = edge_text(&edge), *output = output_text(edge.from, edge.port);
    const char *cells[] = { vf_node_name(user), user->plan.filter->name, source, output, "", "" };
    size_t row = vf_table_add_row(table, NULL);
    for (size_t column = 0; column < G_N_ELEMENTS(cells); column++)
        vf_table_set_text(table, row, column, cells[column]);
}

vf_table *vf_pipeline_outline(const vf_pipeline *p)
{
    static const char *const ways[] = { "", "whole", "in tiles", "in slabs", "on the CPU" };
    vf_table *table =
        vf_table_new(VF_WORDS("node", "filter", "inputs", "output", "memory", "runs"));
    if (!p->order)
        return table;
    FOR_EACH_NODE(node, p->order) {
        g_autoptr(GString) inputs = g_string_new("");
        FOR_EACH_EDGE(edge, node) {
            g_autofree char *text = edge_text(edge);
            g_string_append_printf(inputs, "%s%s", inputs->len ? " " : "", text);
        }
        g_autofree char *output = output_text(node, 0);
        size_t row = vf_table_add_row(table, NULL);
        vf_table_set_text(table, row, 0, vf_node_name(node));
        vf_table_set_text(table, row, 1, node->plan.filter->name);
        vf_table_set_text(table, row, 2, inputs->str);
        vf_table_set_text(table, row, 3, output);
        vf_table_set_text(table, row, 4, node->way ? vf_bytes_text(node->held_bytes).text : "");
        vf_table_set_text(table, row, 5, ways[node->way]);
    }
    FOR_EACH_NODE(node, p->nodes) {
        if (node->inner_nodes)
            outline_user(node, table);
    }
    return table;
}

vf_table *vf_pipeline_params(const vf_pipeline *p)
{
    vf_table *table = vf_table_new(VF_WORDS("name", "value"));
    size_t filled_bytes = 0;
    for (guint i = 0; i < p->script->params->len; i++) {
        const vf_script_param *param = &g_array_index(p->script->params, vf_script_param, i);
        size_t row = vf_table_add_row(table, NULL);
        vf_table_set_text(table, row, 0, param->name);
        param = vf_script_find_settable_param(p->script, param->name);
        g_autofree char *value = NULL;
        if (param->value.text)
            vf_script_expand(p->script, &param->value, &filled_bytes, &value, NULL);
        if (value)
            vf_table_set_text(table, row, 1, value);
    }
    return table;
}

vf_status vf_pipeline_flow(const vf_pipeline *p, char **out, vf_error **err)
{
    g_autoptr(GString) flow = g_string_new("");
    g_auto(GStrv) comment = g_strsplit_set(p->author.comment ? p->author.comment : "", "\r\n", -1);
    for (char **line = comment; *line; line++)
        g_string_append_printf(flow, "# %s\n", *line);
    VF_TRY(vf_script_print(p->script, flow, err));
    *out = g_strdup(flow->str);
    return VF_OK;
}

static void append_label(GString *dot, const char *text)
{
    g_string_append(dot, "label=\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            g_string_append_c(dot, '\\');
        g_string_append_c(dot, *text == '\n' ? 'n' : *text);
    }
    g_string_append(dot, "\"];\n");
}

char *vf_pipeline_dot(const vf_pipeline *p)
{
    GString *dot = g_string_new("digraph pipeline {\n  node [shape=box];\n");
    for (guint rank = 0; p->order && rank < p->order->len; rank++) {
        const vf_node *node = p->order->pdata[rank];
        const char *name = node->statement->name.text;
        g_autofree char *output = output_text(node, 0);
        g_autofree char *label = vf_format("%s%s%s%s%s", name ? name : "", name ? " = " : "",
                                           node->plan.filter->name, *output ? "\n" : "", output);
        g_string_append_printf(dot, "  n%u [", rank);
        append_label(dot, label);
        FOR_EACH_EDGE(edge, node) {
            g_autofree char *text = edge_text(edge);
            g_string_append_printf(dot, "  n%u -> n%u [%s", edge->from->rank, rank,
                                   edge->key ? "style=dashed, " : "");
            append_label(dot, edge->key || edge->port ? text : "");
        }
    }
    g_string_append(dot, "}\n");
    return g_string_free(dot, FALSE);
}

static char *devices_text(const vf_cost *cost)
{
    if (!cost->tile_devices)
        return g_strdup(cost->device ? vf_device_info_of(cost->device)->name : "host");
    GString *names = g_string_new("");
    for (vf_device *const *device = vf_devices(); *device; device++) {
        const vf_device_info *info = vf_device_info_of(*device);
        if (cost->tile_devices >> info->index % 64 & 1)
            g_string_append_printf(names, "%s%s", names->len ? " + " : "", info->name);
    }
    return g_string_free(names, FALSE);
}

vf_table *vf_pipeline_profile(const vf_pipeline *p)
{
    vf_table *table = vf_table_new(VF_WORDS("node", "filter", "device", "runs", "ms", "compile_ms",
                                            "uploaded", "downloaded", "fused_into", "tiles"));
    for (guint rank = 0; p->order && rank < p->order->len; rank++) {
        const vf_node *node = p->order->pdata[rank];
        const vf_cost *cost = &node->cost;
        if (cost->runs == 0)
            continue;
        size_t row = vf_table_add_row(
            table, (double[]){ 0, 0, 0, cost->runs, cost->ms, cost->compile_ms,
                               (double)cost->uploaded, (double)cost->downloaded, 0, cost->tiles });
        g_autofree char *devices = devices_text(cost);
        vf_table_set_text(table, row, 0, vf_node_name(node));
        vf_table_set_text(table, row, 1, node->plan.filter->name);
        vf_table_set_text(table, row, 2, devices);
        vf_table_set_text(table, row, 8, cost->fused_into ? vf_node_name(cost->fused_into) : "");
    }
    return table;
}
