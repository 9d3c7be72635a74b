#include "core/graph/nesting.h"

#include "core/base/text.h"
#include "core/graph/binding.h"
#include "core/language/interface.h"

#include <voxflow/kernel.h>

/* ---- What `read labels=true` does, for an input that comes from a node ---- */

static vf_status plan_labels(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_output_like_input(plan, 0, vf_plan_input(plan, 0)->type, true);
}

static void copy_voxel(vf_voxel *voxel, const void *args G_GNUC_UNUSED)
{
    vf_voxel_code(voxel, "return a;");
}

static const vf_filter marking_filter = {
    VF_FILTER_ABI,
    .name = "as-labels",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Whole numbers that name regions" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same, marked as labels" }),
    .plan = plan_labels,
    .voxel = copy_voxel,
    .label_set = vf_keep_label_set,
};

/* ---- Expanding ---- */

vf_status vf_node_find_filter(vf_node *node, vf_error **err)
{
    vf_statement *statement = node->statement;
    const vf_word *name = &statement->name;
    const vf_node *first = name->text ? vf_graph_find(node->pipeline, name->text) : node;
    if (first != node) {
        vf_fail(err, VF_EUSAGE, "the name '%s' is taken, on line %d; each node needs its own",
                name->text, first->statement->name.place.line);
        return vf_place_error(&name->place, VF_EUSAGE, err);
    }
    VF_TRY(vf_node_take_param_data(node, err));
    if (node->given.kind || node->receiver.receive) {
        node->plan.filter = node->given.kind ? &vf_giving_filter : &vf_receiving_filter;
        return VF_OK;
    }
    return vf_statement_resolve(&node->pipeline->files, statement, &node->plan.filter, err);
}

static vf_word within(const vf_node *user, vf_word word)
{
    word.scope = user->inner_scope;
    word.place.user = &user->statement->filter.place;
    return word;
}

static void forward(vf_node *node, vf_word output)
{
    if (!node->forwarded) {
        vf_node_reset(node);
        node->forwarded = g_array_new(FALSE, FALSE, sizeof(vf_word));
        vf_args_free(node->args);
        node->args = vf_args_new(node->plan.filter);
        g_clear_pointer(&node->signature, g_free);
        g_array_set_size(node->edges, 0);
        node->plan.input_count = 0;
    }
    g_array_append_val(node->forwarded, output);
}

static void add_inner_nodes(vf_node *user)
{
    vf_pipeline *p = user->pipeline;
    const vf_script *inner = user->statement->inner->script;
    g_autofree char *scope = user->statement->name.text
                                 ? vf_format("%s/", user->statement->name.text)
                                 : vf_format("%s#%u/", user->plan.filter->name, p->nodes->len);
    user->inner_scope = vf_script_keep(p->script, scope);
    user->inner_nodes = g_ptr_array_new();
    for (guint i = 0; i < inner->statements->len; i++) {
        const vf_statement *original = inner->statements->pdata[i];
        vf_word name = within(user, original->name);
        g_autofree char *prefixed = name.text ? g_strconcat(scope, name.text, NULL) : NULL;
        name.text = vf_script_keep(p->script, prefixed);
        vf_statement *copy = vf_script_add(p->script, name, within(user, original->filter));
        copy->inner = original->inner;
        vf_graph_note_change(p);
        vf_node *node = p->nodes->pdata[p->nodes->len - 1];
        node->user = user;
        g_ptr_array_add(user->inner_nodes, node);
    }
    for (guint i = 0; i < inner->outputs->len; i++)
        forward(user, within(user, g_array_index(inner->outputs, vf_script_output, i).word));
}

/* The node's `read` line stands for the output that its port is connected to. */
static vf_status connect_port(vf_node *node, const vf_binding *binding, vf_error **err)
{
    bool labels = false;
    VF_TRY(vf_node_read_keys_without_file(node, &labels, err));
    vf_word input = { NULL, binding->node, VF_WORD_LITERAL, node->statement->filter.place,
                      .scope = binding->word->scope };
    g_array_set_size(node->statement->words, 0);
    if (labels) {
        g_array_append_val(node->statement->words, input);
        node->plan.filter = &marking_filter;
    } else {
        forward(node, input);
    }
    return VF_OK;
}

static vf_status fill_inner_node(vf_node *node, const vf_statement *original, const vf_bindings *b,
                                 vf_error **err)
{
    const vf_script_param *read = vf_statement_read_param(&b->script, original);
    const vf_binding *port = read ? &b->of_params[vf_script_param_index(&b->script, read)] : NULL;
    bool is_connected = port && port->node;
    GArray *words = node->statement->words;
    g_array_set_size(words, 0);
    VF_FOR_EACH_WORD(written, original) {
        vf_word word = within(b->user, *written);
        if (is_connected && g_strcmp0(word.key, "path") == 0)
            continue;
        VF_TRY(vf_node_error(node, &word.place, vf_bindings_apply(b, &word, err), err));
        g_array_append_val(words, word);
    }
    if (b->device && !vf_statement_find_key(original, "device"))
        g_array_append_val(words, *b->device);
    if (read)
        g_clear_pointer(&node->forwarded, g_array_unref);
    VF_TRY(vf_node_find_filter(node, err));
    return is_connected ? connect_port(node, port, err) : VF_OK;
}

static vf_status expand(vf_node *user, vf_error **err)
{
    g_auto(vf_bindings) bindings = { 0 };
    vf_status status = vf_bindings_make(user, &bindings, err);
    if (status != VF_OK && vf_statement_hides_filter(user->statement))
        vf_error_append(err, "\n  this is the pipeline %s, which hides a filter of that name",
                        user->statement->inner->path);
    VF_TRY(status);
    if (!user->inner_nodes)
        add_inner_nodes(user);
    const GPtrArray *originals = bindings.script.statements;
    for (guint i = 0; i < originals->len; i++)
        VF_TRY(fill_inner_node(user->inner_nodes->pdata[i], originals->pdata[i], &bindings, err));
    return VF_OK;
}

vf_status vf_graph_expand(vf_pipeline *pipeline, vf_error **err)
{
    guint size = pipeline->script->params->len;
    FOR_EACH_NODE(node, pipeline->nodes) {
        if (node->user)
            continue;
        VF_TRY(vf_node_find_filter(node, err));
        const vf_inner *inner = node->statement->inner;
        size += 1 + (inner ? inner->size : 0);
        if (inner)
            VF_TRY(vf_node_error(node, NULL, vf_check_nested_size(size, err), err));
    }
    /* The array grows, and a node comes after its user. */
    for (guint i = 0; i < pipeline->nodes->len; i++) {
        vf_node *node = pipeline->nodes->pdata[i];
        if (node->statement->inner)
            VF_TRY(expand(node, err));
    }
    return VF_OK;
}

/* ---- Guards ---- */

static void note_needed(const vf_node *node, GHashTable *needed)
{
    if (!g_hash_table_add(needed, (void *)node))
        return;
    FOR_EACH_EDGE(edge, node)
        note_needed(edge->from, needed);
}

static vf_status check_guards(const vf_node *user, vf_error **err)
{
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    FOR_EACH_NODE(node, user->inner_nodes) {
        if (node->forwarded || !g_str_equal(node->plan.filter->name, "require"))
            continue;
        for (guint i = g_hash_table_size(needed) ? user->forwarded->len : 0;
             i < user->forwarded->len; i++) {
            const vf_word *output = &g_array_index(user->forwarded, vf_word, i);
            vf_edge edge = { 0 };
            VF_TRY(vf_graph_find_scoped_output(user->pipeline, output->scope, output->text, &edge,
                                               err));
            note_needed(edge.from, needed);
        }
        if (!g_hash_table_contains(needed, node)) {
            vf_fail(err, VF_EUSAGE,
                    "no output depends on this check, so in a filter it would never run; pass an "
                    "output through it, as in `checked = require mask ...` and `output checked`");
            return vf_node_error(node, NULL, VF_EUSAGE, err);
        }
    }
    return VF_OK;
}

vf_status vf_graph_check_guards(const vf_pipeline *pipeline, vf_error **err)
{
    FOR_EACH_NODE(node, pipeline->nodes) {
        if (node->inner_nodes)
            VF_TRY(check_guards(node, err));
    }
    return VF_OK;
}
