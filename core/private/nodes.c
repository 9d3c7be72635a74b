#include "core/private/nodes.h"

#include "core/graph/graph.h"

const vf_node *vf_node_at(const vf_pipeline *p, size_t index)
{
    return index < p->nodes->len ? p->nodes->pdata[index] : NULL;
}

const vf_node *vf_node_in_order(const vf_pipeline *p, size_t index)
{
    return p->order && index < p->order->len ? p->order->pdata[index] : NULL;
}

const vf_node *vf_node_named(const vf_pipeline *p, const char *name)
{
    return vf_graph_find(p, name);
}

/* A node that uses a pipeline has no plan, but the first of its inner nodes to take an image has.
 */
static vf_grid input_grid(const vf_node *node)
{
    vf_grid grid = node->plan.inputs[0].grid;
    for (guint i = 0; !grid.dims && node->inner_nodes && i < node->inner_nodes->len; i++)
        grid = input_grid(node->inner_nodes->pdata[i]);
    return grid;
}

vf_node_info vf_node_info_of(const vf_node *node)
{
    const vf_cost *cost = &node->cost;
    return (vf_node_info){
        .name = node->statement->name.text,
        .is_inner = node->user != NULL,
        .filter = node->plan.filter,
        .args = node->args ? vf_node_args(node) : NULL,
        .input_count = node->plan.input_count,
        .input_grid = input_grid(node),
        .frames = node->plan.frames,
        .cost = { cost->runs, cost->ms, cost->device, cost->fused_into != NULL },
    };
}

static void find_owner(const vf_edge *edge, vf_output_info *output)
{
    const vf_node *user = edge->from;
    while (user->user)
        user = user->user;
    for (guint port = 0; user->forwarded && port < user->forwarded->len; port++) {
        const vf_word *word = &g_array_index(user->forwarded, vf_word, port);
        vf_edge given = { 0 };
        if (vf_graph_find_scoped_output(user->pipeline, word->scope, word->text, &given, NULL) ==
                VF_OK &&
            given.from == edge->from && given.port == edge->port) {
            output->owner = user;
            output->port = (int)port;
            return;
        }
    }
}

static vf_output_info output_on(const vf_edge *edge)
{
    if (!edge)
        return (vf_output_info){ 0 };
    const vf_node *node = edge->from;
    bool has_shape = node->planned && node->plan.has_shape[edge->port];
    vf_output_info output = {
        .node = node,
        .owner = node,
        .port = edge->port,
        .kind = vf_node_output_kind(node, edge->port),
        .shape = has_shape ? &node->plan.outputs[edge->port] : NULL,
        .value = node->outputs[edge->port],
    };
    find_owner(edge, &output);
    return output;
}

/* Until a pipeline is linked again, its edges and keys may be outdated or incomplete. */
vf_output_info vf_node_input_info(const vf_node *node, int input)
{
    return output_on(node->pipeline->order ? vf_node_input(node, input) : NULL);
}

vf_output_info vf_output_named(const vf_pipeline *p, const char *output)
{
    vf_edge edge = { 0 };
    return output_on(p->order && vf_graph_find_output(p, output, &edge, NULL) == VF_OK ? &edge
                                                                                       : NULL);
}

bool vf_node_key_at(const vf_node *node, size_t index, vf_key_info *key)
{
    vf_key_info_clear(key);
    const vf_script *script = node->pipeline->script;
    const GArray *words = node->statement->words;
    for (guint i = 0; i < words->len; i++) {
        const vf_word *word = &g_array_index(words, vf_word, i);
        if (!word->key || index-- > 0)
            continue;
        const vf_script_param *param = vf_script_sole_param(script, word);
        *key = (vf_key_info){ word->key, word->text, word->kind == VF_WORD_REFERENCE,
                              .param = param ? g_strdup(param->name) : NULL };
        if (!key->is_computed)
            vf_script_expand(script, word, NULL, &key->value, NULL);
        return true;
    }
    return false;
}

bool vf_pipeline_param_text(const vf_pipeline *p, const char *name, const char **written)
{
    const vf_script_param *param = vf_script_find_param(p->script, name);
    *written = param ? param->value.text : NULL;
    return param != NULL;
}
