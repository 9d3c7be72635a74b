/* Which port each of a node's inputs goes to. */
#include "core/graph/graph.h"
#include "core/registry/registry.h"

const vf_edge *vf_node_input(const vf_node *node, int input)
{
    FOR_EACH_EDGE(edge, node) {
        if (edge->input == input)
            return edge;
    }
    return NULL;
}

static int count_edges(const vf_node *node, int input)
{
    int count = 0;
    FOR_EACH_EDGE(edge, node)
        count += edge->input == input;
    return count;
}

vf_status vf_node_connect(vf_node *node, const char *output, int input, const vf_word *word,
                          vf_error **err)
{
    const vf_filter *filter = node->plan.filter;
    int connected = (int)node->edges->len - count_edges(node, VF_NO_INPUT);
    if (input >= 0 && vf_node_input(node, input))
        return vf_fail(err, VF_EUSAGE, "input '%s' is given twice", filter->inputs[input].name);
    if (!vf_filter_input_port(filter, connected))
        return vf_fail(err, VF_EUSAGE, "'%s' is one input too many%s", output,
                       input < 0 ? "; a setting is written key=value" : "");
    vf_edge edge = { .input = input, .place = &word->place };
    VF_TRY(vf_graph_find_scoped_output(node->pipeline, word->scope, output, &edge, err));
    g_array_insert_val(node->edges, connected, edge);
    return VF_OK;
}

vf_status vf_node_check_required_inputs(const vf_node *node, vf_error **err)
{
    const vf_port *ports = node->plan.filter->inputs;
    int unplaced = count_edges(node, VF_UNPLACED_INPUT);
    for (int input = 0; ports && ports[input].name && !ports[input].optional; input++) {
        if (!vf_node_input(node, input) && unplaced-- == 0)
            return vf_fail(err, VF_EUSAGE, "input '%s' is missing (%s)", ports[input].name,
                           ports[input].help);
    }
    return VF_OK;
}

/* From `start` on, the first free port that is required or takes the kind. -1 if there is none. */
static int find_port(const vf_node *node, int start, vf_kind kind)
{
    const vf_port *port;
    for (int input = start; (port = vf_filter_input_port(node->plan.filter, input)); input++) {
        if (!vf_node_input(node, input) && (!port->optional || port->kind & kind))
            return input;
    }
    return -1;
}

static void place(vf_node *node, vf_edge *edge)
{
    vf_kind kind = vf_node_output_kind(edge->from, edge->port);
    int input = find_port(node, 0, kind);
    edge->input = input < 0 ? find_port(node, 0, VF_ANY_KIND) : input;
    /* A param without a value may leave open the kind, and so the port. */
    const vf_port *port = vf_filter_input_port(node->plan.filter, edge->input);
    node->lacks_param |= edge->from->lacks_param && port->optional &&
                         find_port(node, edge->input + 1, kind & ~port->kind) >= 0;
}

/* As unsigned, VF_NO_INPUT comes last. */
static int compare_edges(const void *a, const void *b)
{
    unsigned first = ((const vf_edge *)a)->input, second = ((const vf_edge *)b)->input;
    return (first > second) - (first < second);
}

vf_status vf_node_place_inputs(vf_node *node, vf_error **err)
{
    vf_plan *plan = &node->plan;
    plan->input_count = 0;
    FOR_EACH_EDGE(edge, node) {
        if (edge->input == VF_UNPLACED_INPUT)
            place(node, edge);
        plan->input_count = MAX(plan->input_count, edge->input + 1);
    }
    g_array_sort(node->edges, compare_edges);
    for (int input = 0; input < plan->input_count; input++) {
        if (vf_node_input(node, input))
            continue;
        plan->input_kinds[input] = 0;
        plan->inputs[input] = (vf_shape){ 0 };
        if (!vf_filter_may_skip_inputs(plan->filter))
            return vf_fail(err, VF_EUSAGE, "input '%s' can be given only together with '%s'",
                           vf_filter_input_port(plan->filter, plan->input_count - 1)->name,
                           vf_filter_input_port(plan->filter, input)->name);
    }
    return VF_OK;
}
