#include "core/graph/binding.h"

#include "core/base/text.h"
#include "core/registry/registry.h"

static const vf_script_param *find_param(const vf_script *script, const char *name)
{
    const vf_script_param *exact = vf_script_find_param(script, name);
    if (exact)
        return exact;
    VF_FOR_EACH_SCRIPT_PARAM(param, script) {
        if (vf_names_match(param->name, name))
            return param;
    }
    return NULL;
}

static vf_binding *binding_of(const vf_bindings *b, const char *name)
{
    return &b->of_params[vf_script_param_index(&b->script, find_param(&b->script, name))];
}

/* Whether the word is all one param that holds the caller's data, and so has no text. */
static bool stands_for_data(const vf_script *script, const vf_word *word)
{
    const vf_script_param *param = vf_script_sole_param(script, word);
    return param && param->holds_data;
}

/* A port takes a node. By its key it also takes a file, as its param does in a run of its own. */
static vf_status bind(vf_bindings *b, const char *name, bool is_port, const vf_word *word,
                      vf_error **err)
{
    vf_pipeline *p = b->user->pipeline;
    vf_binding *binding = binding_of(b, name);
    vf_script_param *param =
        &g_array_index(b->script.params, vf_script_param, binding - b->of_params);
    if (binding->word)
        return vf_fail(err, VF_EUSAGE, "%s= is given twice", word->key);
    binding->word = word;
    param->is_computed = word->kind == VF_WORD_REFERENCE;
    param->holds_data = word->key && stands_for_data(p->script, word);
    if (is_port && param->is_computed)
        return vf_fail(err, VF_EUSAGE, "%s is an input, so it takes a node's name without @", name);

    g_autofree char *text = NULL;
    if (!param->holds_data)
        VF_TRY(vf_script_expand(p->script, word, &p->filled_bytes, &text, err));
    param->value = vf_script_literal(p->script, NULL, text);
    if (!text && !word->key)
        return vf_fail(err, VF_EUSAGE, "the param in '%s' has no value", word->text);
    if (!text && !param->holds_data)
        b->unset = word;
    if (!is_port || !text)
        return VF_OK;
    vf_status found =
        vf_graph_find_named_output(p, word->scope, text, &(vf_edge){ 0 }, word->key ? NULL : err);
    if (found == VF_OK) {
        binding->node = param->value.text;
        param->holds_data = true;
    }
    return word->key ? VF_OK : found;
}

static vf_status bind_key(vf_bindings *b, const vf_word *word, vf_error **err)
{
    const vf_filter *filter = b->user->plan.filter;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (const vf_port *port = filter->inputs; port && port->name; port++) {
        if (vf_names_match(port->name, word->key))
            return bind(b, word->key, true, word, err);
        g_ptr_array_add(keys, g_strdup(port->name));
    }
    FOR_EACH_PARAM(key, filter) {
        if (vf_names_match(key->name, word->key))
            return bind(b, word->key, false, word, err);
    }
    if (g_str_equal(word->key, "device")) {
        b->device = word;
        return VF_OK;
    }
    FOR_EACH_PARAM(key, filter)
        g_ptr_array_add(keys, vf_param_key(key));
    g_ptr_array_add(keys, NULL);
    g_autofree char *hint = vf_suggest(word->key, (const char *const *)keys->pdata);
    return vf_fail(err, VF_EUSAGE, "unknown key '%s'%s", word->key, hint);
}

static vf_status bind_positional(vf_bindings *b, const vf_word *word, vf_error **err)
{
    for (const vf_port *port = b->user->plan.filter->inputs; port && port->name; port++) {
        if (!binding_of(b, port->name)->word)
            return bind(b, port->name, true, word, err);
    }
    return vf_fail(err, VF_EUSAGE, "'%s' is one input too many; a setting is written key=value",
                   word->text);
}

static vf_status check_complete(const vf_bindings *b, vf_error **err)
{
    const vf_filter *filter = b->user->plan.filter;
    for (const vf_port *port = filter->inputs; port && port->name; port++) {
        if (!port->optional && !binding_of(b, port->name)->word)
            return vf_fail(err, VF_EUSAGE, "input '%s' is missing (%s)", port->name, port->help);
    }
    FOR_EACH_PARAM(key, filter) {
        if (key->required && !binding_of(b, key->name)->word)
            return vf_fail(err, VF_EUSAGE, "%s= is missing (%s)",
                           find_param(&b->script, key->name)->name, key->help);
    }
    return VF_OK;
}

vf_status vf_bindings_make(vf_node *user, vf_bindings *out, vf_error **err)
{
    const vf_script *inner = user->statement->inner->script;
    *out = (vf_bindings){ user, *inner, g_new0(vf_binding, inner->params->len + 1) };
    out->script.params = g_array_copy(inner->params);
    VF_FOR_EACH_WORD(word, user->statement) {
        if (word->key)
            VF_TRY(vf_node_error(user, &word->place, bind_key(out, word, err), err));
    }
    VF_FOR_EACH_WORD(word, user->statement) {
        if (!word->key)
            VF_TRY(vf_node_error(user, &word->place, bind_positional(out, word, err), err));
    }
    return vf_node_error(user, NULL, check_complete(out, err), err);
}

void vf_bindings_clear(vf_bindings *bindings)
{
    g_clear_pointer(&bindings->script.params, g_array_unref);
    g_free(bindings->of_params);
}

/* The user's word that an inner word consists of, also through defaults, or NULL. */
static const vf_binding *sole_binding(const vf_bindings *b, const vf_word *word)
{
    const vf_script_param *before = NULL, *param;
    /* A default may use only earlier params, which expanding the word checks. */
    for (; (param = vf_script_sole_param(&b->script, word)) && (!before || param < before);
         word = &param->value, before = param) {
        const vf_binding *binding = &b->of_params[vf_script_param_index(&b->script, param)];
        if (binding->word)
            return binding;
    }
    return NULL;
}

vf_status vf_bindings_apply(const vf_bindings *b, vf_word *word, vf_error **err)
{
    vf_pipeline *p = b->user->pipeline;
    const vf_binding *binding = word->key ? sole_binding(b, word) : NULL;
    if (binding && !binding->node) {
        word->text = binding->word->text;
        word->kind = binding->word->kind;
        word->scope = word->kind == VF_WORD_REFERENCE ? binding->word->scope : word->scope;
        return VF_OK;
    }
    g_autofree char *text = NULL;
    VF_TRY(vf_script_expand(&b->script, word, &p->filled_bytes, &text, err));
    if (!text) {
        /* Then linking finds that it has no value yet. */
        word->text = b->unset->text;
        word->kind = word->kind == VF_WORD_REFERENCE ? word->kind : VF_WORD_TEMPLATE;
        return VF_OK;
    }
    word->text = vf_script_keep(p->script, text);
    word->kind = word->kind == VF_WORD_REFERENCE ? word->kind : VF_WORD_LITERAL;
    return VF_OK;
}
