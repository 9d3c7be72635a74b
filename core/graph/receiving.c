/* The sinks behind vf_pipeline_receive are in the graph for that one call. */
#include "core/graph/graph.h"

vf_status vf_graph_add_receivers(vf_pipeline *p, const char *const *outputs, vf_receiver receiver,
                                 GPtrArray *added, vf_error **err)
{
    for (const char *const *output = outputs; *output; output++)
        VF_TRY(vf_graph_find_output(p, *output, &(vf_edge){ 0 }, err));
    for (; outputs[receiver.output]; receiver.output++) {
        vf_word input = vf_script_literal(p->script, NULL, outputs[receiver.output]);
        vf_word filter = vf_script_literal(p->script, NULL, vf_receiving_filter.name);
        g_array_append_val(vf_script_add(p->script, (vf_word){ 0 }, filter)->words, input);
        /* No other node changes, and linking them all again would delay a small call. */
        GPtrArray *order = g_steal_pointer(&p->order);
        vf_graph_note_change(p);
        p->order = order;
        vf_node *node = p->nodes->pdata[p->nodes->len - 1];
        node->receiver = receiver;
        node->rank = order->len;
        g_ptr_array_add(order, node);
        g_ptr_array_add(added, node);
        VF_TRY(vf_node_link(node, err));
    }
    return VF_OK;
}

/* They come last, in the order too, so the other nodes keep their ranks and costs. */
void vf_graph_remove_receivers(vf_pipeline *p, const GPtrArray *added)
{
    gint others = (gint)(p->nodes->len - added->len);
    if (p->order)
        g_ptr_array_set_size(p->order, (gint)(p->order->len - added->len));
    g_ptr_array_set_size(p->nodes, others);
    g_ptr_array_set_size(p->script->statements, others);
}
