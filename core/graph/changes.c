/* Keeping the nodes in step with the script's statements. */
#include "core/graph/graph.h"

static void offer_name(vf_pipeline *p, vf_node *node)
{
    const char *name = node->statement->name.text;
    if (name && !vf_graph_find(p, name))
        g_hash_table_insert(p->named, (char *)name, node);
}

void vf_graph_note_change(vf_pipeline *p)
{
    for (guint i = p->nodes->len; i < p->script->statements->len; i++) {
        g_ptr_array_add(p->nodes, vf_node_new(p, p->script->statements->pdata[i]));
        offer_name(p, p->nodes->pdata[i]);
    }
    g_clear_pointer(&p->order, g_ptr_array_unref);
}

void vf_graph_remove_node(vf_pipeline *p, guint index)
{
    const char *name = ((vf_node *)p->nodes->pdata[index])->statement->name.text;
    if (name && vf_graph_find(p, name) == p->nodes->pdata[index])
        g_hash_table_remove(p->named, name);
    g_ptr_array_remove_index(p->nodes, index);
    g_ptr_array_remove_index(p->script->statements, index);
    for (guint i = index; i < p->nodes->len; i++) {
        vf_node *later = p->nodes->pdata[i];
        if (g_strcmp0(later->statement->name.text, name) == 0)
            offer_name(p, later);
    }
    vf_graph_note_change(p);
}
