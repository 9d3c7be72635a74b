/* Some of FAST's rules depend on an image's type or axes, which a trial graph finds. */
#include "core/fpl/draft.h"

/* `level` and `stitch` have no shape before they run, so filters that keep theirs stand in. */
static void copy_statement(vf_script *script, const vf_statement *statement)
{
    bool picks = g_str_equal(statement->filter.text, "level");
    bool stitches = g_str_equal(statement->filter.text, "stitch");
    vf_word filter = picks || stitches ? (vf_word){ .text = "frame" } : statement->filter;
    g_array_append_vals(vf_script_add(script, statement->name, filter)->words,
                        statement->words->data, picks || stitches ? 1 : statement->words->len);
}

static const vf_node *planned_node(fpl_draft *draft, const char *name)
{
    vf_pipeline *probe = draft->probe;
    if (!probe || draft->status != VF_OK)
        return NULL;
    for (guint i = 0; i < draft->script->statements->len; i++) {
        const vf_statement *statement = draft->script->statements->pdata[i];
        if (g_str_equal(statement->filter.text, "write") ||
            vf_graph_find(probe, statement->name.text))
            continue;
        copy_statement(probe->script, statement);
        vf_graph_note_change(probe);
        fpl_share_data(draft->pipeline, probe->nodes->pdata[probe->nodes->len - 1]);
    }
    /* What is wrong is for the check of the real graph to say. */
    vf_graph_check(probe, NULL);
    const vf_node *node = vf_graph_find(probe, name);
    return node && node->planned ? node : NULL;
}

const vf_shape *fpl_shape(fpl_object *o, const char *name)
{
    o->draft->depends_on_headers = true;
    const vf_node *node = planned_node(o->draft, name);
    return node && node->plan.has_shape[0] ? &node->plan.outputs[0] : NULL;
}

bool fpl_is_volume(fpl_object *o, const char *name)
{
    const vf_shape *shape = fpl_shape(o, name);
    return shape && shape->grid.size[2] > 1;
}

bool fpl_has_fourth_axis(fpl_object *o, const char *name)
{
    const vf_node *node = planned_node(o->draft, name);
    return node && vf_node_streams(node);
}
