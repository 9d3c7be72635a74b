/* From statements to a graph: names become edges, and keys become arguments. */
#include "core/base/text.h"
#include "core/graph/nesting.h"
#include "core/registry/registry.h"

#include <string.h>

static vf_status link_reference(vf_node *node, const vf_word *word, const char *text,
                                vf_error **err)
{
    VF_TRY(vf_args_promise(node->args, word->key, true, err));
    const char *dot = strrchr(text, '.');
    if (!dot || !dot[1])
        return vf_fail(err, VF_EUSAGE, "'@%s' names no column; write @node.column", text);
    g_autofree char *output = g_strndup(text, dot - text);
    vf_edge edge = { .input = VF_NO_INPUT,
                     .key = word->key,
                     .column = vf_script_keep(node->pipeline->script, dot + 1),
                     .place = &word->place };
    VF_TRY(vf_graph_find_scoped_output(node->pipeline, word->scope, output, &edge, err));
    g_array_append_val(node->edges, edge);
    return VF_OK;
}

static vf_status link_word(vf_node *node, const vf_word *word, GString *signature, vf_error **err)
{
    for (const vf_word *other = (void *)node->statement->words->data; other < word; other++) {
        if (word->key && g_strcmp0(other->key, word->key) == 0)
            return vf_fail(err, VF_EUSAGE, "%s= is given twice", word->key);
    }
    g_autofree char *text = NULL;
    VF_TRY(
        vf_script_expand(node->pipeline->script, word, &node->pipeline->filled_bytes, &text, err));
    g_string_append_printf(signature, "%s%c%s\n", word->key ? word->key : "",
                           !text                             ? '?'
                           : word->kind == VF_WORD_REFERENCE ? '@'
                                                             : '=',
                           text ? text : "");
    node->lacks_param |= !text;

    bool is_reference = word->kind == VF_WORD_REFERENCE;
    int input =
        word->key ? vf_filter_named_input(node->plan.filter, word->key, is_reference ? NULL : text)
                  : VF_UNPLACED_INPUT;
    if (input != VF_NO_INPUT && is_reference)
        return vf_fail(err, VF_EUSAGE, "%s is an input, so it takes a node's name without @",
                       word->key);
    if (input != VF_NO_INPUT && !text)
        return vf_fail(err, VF_EUSAGE, "the param in '%s' has no value", word->text);
    if (input != VF_NO_INPUT)
        return vf_node_connect(node, text, input, word, err);
    if (g_str_equal(word->key, "device")) {
        node->device = vf_script_keep(node->pipeline->script, text);
        return VF_OK;
    }
    if (!text)
        return vf_args_promise(node->args, word->key, false, err);
    if (is_reference)
        return link_reference(node, word, text, err);
    return vf_args_set(node->args, word->key, text, &node->plan.warnings, err);
}

static vf_status check_complete(const vf_node *node, vf_error **err)
{
    VF_TRY(vf_node_check_required_inputs(node, err));
    return vf_args_complete(node->args, err);
}

static vf_status link_node(vf_node *node, vf_error **err)
{
    /* An unchanged node keeps its arguments, which its state may point into. */
    VF_AUTO(vf_args) args_before = node->args;
    g_autofree char *signature_before = g_steal_pointer(&node->signature);
    node->args = vf_args_new(node->plan.filter);
    node->lacks_param = false;
    node->device = NULL;
    node->plan.input_count = 0;
    g_array_set_size(node->edges, 0);

    g_autoptr(GString) signature = g_string_new("");
    vf_status status = VF_OK;
    guint words =
        node->given.kind ? 0 : node->statement->words->len; /* those of a replaced `read` */
    for (guint i = 0; i < words && status == VF_OK; i++) {
        const vf_word *word = &g_array_index(node->statement->words, vf_word, i);
        status = vf_node_error(node, &word->place, link_word(node, word, signature, err), err);
    }
    if (status == VF_OK)
        status = vf_node_error(node, NULL, check_complete(node, err), err);
    /* The same word leads to another node once an inner pipeline has another input. */
    if (node->pipeline->files.inner) {
        FOR_EACH_EDGE(edge, node)
            g_string_append_printf(signature, "=%s.%d\n", vf_node_name(edge->from), edge->port);
    }
    if (status == VF_OK)
        node->signature = g_strdup(signature->str);

    if (node->signature && g_strcmp0(node->signature, signature_before) == 0) {
        vf_args_free(node->args);
        node->args = VF_MOVE(args_before);
    } else {
        vf_node_reset(node);
    }
    return status;
}

/* Only once all nodes are linked, since a node's keys may decide what it gives. */
static vf_status link_kind(vf_node *node, const vf_edge *edge, vf_error **err)
{
    vf_kind kind = vf_node_output_kind(edge->from, edge->port);
    if (edge->key && !(kind & (VF_TABLE | VF_IMAGE)))
        return vf_fail(err, VF_EUSAGE, "'%s' is a %s, which has no columns",
                       vf_node_name(edge->from), vf_kind_name(kind));
    if (edge->key)
        return VF_OK;
    const vf_port *port = vf_filter_input_port(node->plan.filter, edge->input);
    node->plan.input_kinds[edge->input] = kind & port->kind;
    if (kind & port->kind)
        return VF_OK;
    g_autofree char *wanted = vf_kind_text(port->kind), *given = vf_kind_text(kind);
    return vf_fail(err, VF_EUSAGE,
                   "input '%s' must be of the kind %s, but '%s%s%s' is of the kind %s", port->name,
                   wanted, vf_node_name(edge->from), edge->port ? "." : "",
                   edge->port ? edge->from->plan.filter->outputs[edge->port].name : "", given);
}

static vf_status link_kinds(vf_node *node, vf_error **err)
{
    VF_TRY(vf_node_error(node, NULL, vf_node_place_inputs(node, err), err));
    FOR_EACH_EDGE(edge, node)
        VF_TRY(vf_node_error(node, edge->place, link_kind(node, edge, err), err));
    return VF_OK;
}

vf_status vf_node_link(vf_node *node, vf_error **err)
{
    VF_TRY(vf_node_find_filter(node, err));
    VF_TRY(link_node(node, err));
    return link_kinds(node, err);
}

static vf_status report_cycle(const vf_node *node, const vf_edge *edge, GPtrArray *path,
                              vf_error **err)
{
    guint start = 0;
    g_ptr_array_find(path, edge->from, &start);
    vf_fail(err, VF_EUSAGE, "these nodes form a cycle: %s", vf_node_name(edge->from));
    for (guint i = path->len; i-- > start;)
        vf_error_append(err, " -> %s", vf_node_name(path->pdata[i]));
    return vf_node_error(node, edge->place, VF_EUSAGE, err);
}

enum { UNSEEN = G_MAXINT, ON_PATH = G_MAXINT - 1 };

static vf_status append_in_order(vf_node *node, GPtrArray *path, GPtrArray *order, vf_error **err)
{
    if (node->rank != UNSEEN)
        return VF_OK;
    node->rank = ON_PATH;
    g_ptr_array_add(path, node);
    FOR_EACH_EDGE(edge, node) {
        if (edge->from->rank == ON_PATH)
            return report_cycle(node, edge, path, err);
        VF_TRY(append_in_order(edge->from, path, order, err));
    }
    g_ptr_array_remove_index(path, path->len - 1);
    node->rank = order->len;
    g_ptr_array_add(order, node);
    return VF_OK;
}

static vf_status check_defaults(vf_pipeline *pipeline, vf_error **err)
{
    const vf_script *script = pipeline->script;
    for (guint i = 0; i < script->params->len; i++) {
        const vf_script_param *param = &g_array_index(script->params, vf_script_param, i);
        g_autofree char *text = NULL;
        if (param->value.text)
            VF_TRY(vf_place_error(
                &param->place,
                vf_script_expand(script, &param->value, &pipeline->filled_bytes, &text, err), err));
    }
    return VF_OK;
}

static vf_status check_outputs(const vf_pipeline *pipeline, vf_error **err)
{
    VF_FOR_EACH_IN_(const vf_script_output, output, pipeline->script->outputs) {
        const vf_word *word = &output->word;
        VF_TRY(vf_place_error(
            &word->place, vf_graph_find_output(pipeline, word->text, &(vf_edge){ 0 }, err), err));
    }
    return VF_OK;
}

vf_status vf_graph_link(vf_pipeline *pipeline, vf_error **err)
{
    VF_TRY(vf_graph_update(pipeline, false, err));
    if (pipeline->order)
        return VF_OK;
    pipeline->filled_bytes = 0;
    VF_TRY(check_defaults(pipeline, err));
    VF_TRY(vf_graph_expand(pipeline, err));
    FOR_EACH_NODE(node, pipeline->nodes) {
        node->rank = UNSEEN;
        if (!node->forwarded)
            VF_TRY(link_node(node, err));
    }
    VF_TRY(check_outputs(pipeline, err));
    VF_TRY(vf_graph_check_guards(pipeline, err));

    g_autoptr(GPtrArray) path = g_ptr_array_new(), order = g_ptr_array_new();
    FOR_EACH_NODE(node, pipeline->nodes) {
        if (!node->forwarded)
            VF_TRY(append_in_order(node, path, order, err));
    }
    FOR_EACH_NODE(node, order)
        VF_TRY(link_kinds(node, err));
    vf_graph_reset_followers(order);
    pipeline->order = g_steal_pointer(&order);
    return VF_OK;
}
