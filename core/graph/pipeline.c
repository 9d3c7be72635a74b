/* Building and changing a pipeline. Running one is the executor's job. */
#include "core/base/text.h"
#include "core/graph/graph.h"
#include "core/language/chain.h"
#include "core/registry/registry.h"

vf_pipeline *vf_pipeline_new(void)
{
    vf_pipeline *p = g_new0(vf_pipeline, 1);
    p->script = vf_script_new();
    p->nodes = g_ptr_array_new_with_free_func((GDestroyNotify)vf_node_free);
    p->named = g_hash_table_new(g_str_hash, g_str_equal);
    return p;
}

void vf_pipeline_free(vf_pipeline *p)
{
    if (!p)
        return;
    g_clear_pointer(&p->order, g_ptr_array_unref);
    g_ptr_array_unref(p->nodes);
    g_hash_table_unref(p->named);
    if (p->author.release)
        p->author.release(p->author.state);
    g_clear_pointer(&p->param_data, g_hash_table_unref);
    vf_flow_files_clear(&p->files);
    vf_script_free(p->script);
    g_free(p);
}

vf_status vf_pipeline_parse(vf_pipeline *p, const char *text, const char *origin, vf_error **err)
{
    guint statements = p->script->statements->len, params = p->script->params->len;
    guint outputs = p->script->outputs->len;
    vf_status status = vf_flow_parse(p->script, text, origin, err);
    if (status != VF_OK) {
        g_ptr_array_set_size(p->script->statements, (gint)statements);
        vf_script_keep_params(p->script, params);
        g_array_set_size(p->script->outputs, outputs);
    }
    vf_graph_note_change(p);
    return status;
}

vf_status vf_pipeline_chain(const char *input, const char *const *words, const char *output,
                            vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_pipeline) p = vf_pipeline_new();
    VF_TRY(vf_chain_parse(p->script, &p->files, input, words, output, err));
    vf_graph_note_change(p);
    *out = VF_MOVE(p);
    return VF_OK;
}

/* Whether it is for the filter's arguments, and names neither a device nor an input. */
static bool is_setting(const vf_filter *filter, const char *key, const char *value)
{
    return key && !g_str_equal(key, "device") && vf_filter_named_input(filter, key, value) < 0;
}

static vf_status try_settings(vf_pipeline *p, const char *filter_name, const GArray *words,
                              vf_error **err)
{
    const vf_filter *filter = NULL;
    vf_statement statement = { .filter.text = filter_name };
    VF_TRY(vf_statement_resolve(&p->files, &statement, &filter, err));
    VF_AUTO(vf_args) trial = vf_args_new(filter);
    for (guint i = 0; i < words->len; i++) {
        const vf_word *word = &g_array_index(words, vf_word, i);
        if (!is_setting(filter, word->key, word->text))
            continue;
        if (vf_args_set(trial, word->key, word->text, NULL, err) != VF_OK) {
            vf_error_prefix(err, "%s: ", filter_name);
            return VF_EUSAGE;
        }
    }
    return VF_OK;
}

vf_status vf_pipeline_add(vf_pipeline *p, const char *name, const char *filter,
                          const char *const *inputs, const vf_setting *settings, vf_error **err)
{
    if (p->script->statements->len >= VF_MAX_STATEMENTS)
        return vf_fail(err, VF_EUSAGE, "a pipeline may have at most %d nodes", VF_MAX_STATEMENTS);
    if (name)
        VF_TRY(vf_check_name(name, err));
    if (name && vf_graph_find(p, name))
        return vf_fail(err, VF_EUSAGE, "the name '%s' is taken; each node needs its own", name);

    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(vf_word));
    for (; inputs && *inputs; inputs++) {
        vf_word word = vf_script_literal(p->script, NULL, *inputs);
        g_array_append_val(words, word);
    }
    for (const vf_setting *s = settings; s && s->key; s++) {
        vf_short_text number = vf_number_text(s->number);
        vf_word word = vf_script_literal(p->script, s->key, s->text ? s->text : number.text);
        g_array_append_val(words, word);
    }
    VF_TRY(try_settings(p, filter, words, err));
    vf_statement *statement = vf_script_add(p->script, vf_script_literal(p->script, NULL, name),
                                            vf_script_literal(p->script, NULL, filter));
    g_array_append_vals(statement->words, words->data, words->len);
    vf_graph_note_change(p);
    return VF_OK;
}

vf_status vf_pipeline_set_param(vf_pipeline *p, const char *name, const char *value, vf_error **err)
{
    vf_script_param *param = vf_script_find_settable_param(p->script, name);
    if (!param)
        return vf_script_unknown_param(p->script, name, err);
    vf_given_forget_param(p, param);
    param->value = vf_script_literal(p->script, name, value);
    p->values_given++;
    vf_graph_note_change(p);
    return VF_OK;
}

vf_status vf_pipeline_set(vf_pipeline *p, const char *node, const char *key, const char *value,
                          vf_error **err)
{
    vf_node *found = NULL;
    VF_TRY(vf_graph_update(p, false, err));
    VF_TRY(vf_graph_find_node(p, node, &found, err));
    if (found->user)
        return vf_fail(err, VF_EUSAGE, "'%s' is part of another pipeline; set a key of '%s'", node,
                       vf_node_name(found->user));
    /* A wrong key or value is refused now, while the node is still as it was. */
    const vf_filter *filter = &vf_giving_filter;
    if (!found->given.kind)
        VF_TRY(vf_statement_resolve(&p->files, found->statement, &filter, err));
    VF_AUTO(vf_args) trial = vf_args_new(filter);
    if (is_setting(filter, key, value))
        VF_TRY(vf_node_error(found, NULL, vf_args_set(trial, key, value, NULL, err), err));

    GArray *words = found->statement->words;
    for (guint i = words->len; i-- > 0;) {
        const char *other = g_array_index(words, vf_word, i).key;
        if (other && vf_names_match(other, key))
            g_array_remove_index(words, i);
    }
    vf_word word = vf_script_literal(p->script, key, value);
    g_array_append_val(words, word);
    vf_graph_note_change(p);
    return VF_OK;
}
