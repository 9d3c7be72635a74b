/* A script's params, and filling them into its words. */
#include "core/base/text.h"
#include "core/language/script.h"

#include <string.h>

enum { DEEPEST_DEFAULT = 100 };

void vf_script_add_param(vf_script *script, vf_script_param param)
{
    g_array_append_val(script->params, param);
    g_hash_table_insert(script->param_indices, (char *)param.name,
                        GUINT_TO_POINTER(script->params->len));
}

vf_script_param *vf_script_find_param(const vf_script *script, const char *name)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(script->param_indices, name));
    return number ? &g_array_index(script->params, vf_script_param, number - 1) : NULL;
}

vf_script_param *vf_script_find_settable_param(const vf_script *script, const char *name)
{
    bool is_alias = script->main_input && g_str_equal(name, "input");
    return vf_script_find_param(script, is_alias ? script->main_input : name);
}

guint vf_script_param_index(const vf_script *script, const vf_script_param *param)
{
    return (guint)(param - &g_array_index(script->params, vf_script_param, 0));
}

void vf_script_keep_params(vf_script *script, guint count)
{
    for (guint i = count; i < script->params->len; i++)
        g_hash_table_remove(script->param_indices,
                            g_array_index(script->params, vf_script_param, i).name);
    g_array_set_size(script->params, count);
}

vf_status vf_script_unknown_param(const vf_script *script, const char *name, vf_error **err)
{
    g_autofree const char **names = g_new0(const char *, script->params->len + 1);
    for (guint i = 0; i < script->params->len; i++)
        names[i] = g_array_index(script->params, vf_script_param, i).name;
    g_autofree char *hint = vf_suggest(name, names);
    return vf_fail(err, VF_EUSAGE, "the pipeline has no param '%s'%s", name, hint);
}

/* Reads the name after a $ and steps past it. */
static vf_status read_param_name(const char **cursor, char **name, vf_error **err)
{
    bool braced = **cursor == '{';
    const char *start = *cursor + braced, *end = start;
    while (braced ? *end && *end != '}' : g_ascii_isalnum(*end) || *end == '_' || *end & 0x80)
        end++;
    if (end == start || (braced && !*end))
        return vf_fail(err, VF_EUSAGE,
                       "$ must start $name or ${name}; write $$ for the sign itself");
    *name = g_strndup(start, end - start);
    *cursor = end + braced;
    return VF_OK;
}

const vf_script_param *vf_script_sole_param(const vf_script *script, const vf_word *word)
{
    if (word->kind != VF_WORD_TEMPLATE || !word->text || *word->text != '$')
        return NULL;
    const char *cursor = word->text + 1;
    g_autofree char *name = NULL;
    bool is_all = read_param_name(&cursor, &name, NULL) == VF_OK && !*cursor;
    return is_all ? vf_script_find_param(script, name) : NULL;
}

static void note_uses(const vf_script *script, const vf_word *word, GHashTable *used)
{
    const char *cursor = word->kind == VF_WORD_LITERAL ? NULL : word->text;
    while (cursor && (cursor = strchr(cursor, '$'))) {
        g_autofree char *name = NULL;
        if (*++cursor == '$')
            cursor++;
        else if (read_param_name(&cursor, &name, NULL) == VF_OK)
            g_hash_table_add(used, vf_script_find_param(script, name));
    }
}

GHashTable *vf_script_used_params(const vf_script *script)
{
    GHashTable *used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < script->statements->len; i++) {
        VF_FOR_EACH_WORD(word, (const vf_statement *)script->statements->pdata[i])
            note_uses(script, word, used);
    }
    /* Backwards, since a default may use earlier params. */
    for (guint i = script->params->len; i-- > 0;) {
        const vf_script_param *param = &g_array_index(script->params, vf_script_param, i);
        if (g_hash_table_contains(used, param))
            note_uses(script, &param->value, used);
    }
    return used;
}

struct expansion {
    const vf_script *script;
    GString *text;
    size_t *filled_bytes;
    bool complete;
    int depth;
};

static vf_status expand(struct expansion *expansion, const vf_word *word,
                        const vf_script_param *owner, vf_error **err);

/* A default may use only params before its owner, so none can depend on itself. */
static vf_status fill_in(struct expansion *expansion, const char *name,
                         const vf_script_param *owner, vf_error **err)
{
    const vf_script_param *param = vf_script_find_param(expansion->script, name);
    if (!param)
        return vf_script_unknown_param(expansion->script, name, err);
    if (owner && param >= owner)
        return vf_fail(err, VF_EUSAGE, "the default of '%s' uses '%s', which must come before it",
                       owner->name, name);
    if (param->holds_data)
        return vf_fail(err, VF_EUSAGE,
                       "param '%s' was given data, which suit only `read path=$%s`; "
                       "here it must be text",
                       name, name);
    if (param->is_computed)
        return vf_fail(err, VF_EUSAGE,
                       "param '%s' takes its value from a node, so it must be all of a key's "
                       "value, as in key=$%s",
                       name, name);
    expansion->complete &= param->value.text != NULL;
    if (!param->value.text)
        return VF_OK;
    *expansion->filled_bytes += strlen(param->value.text);
    if (*expansion->filled_bytes > VF_MAX_FILLED_BYTES)
        return vf_fail(err, VF_EUSAGE, "params may fill in at most %d MiB in all",
                       VF_MAX_FILLED_BYTES >> 20);
    if (++expansion->depth > DEEPEST_DEFAULT)
        return vf_fail(err, VF_EUSAGE, "params may use each other at most %d deep",
                       DEEPEST_DEFAULT);
    VF_TRY(expand(expansion, &param->value, param, err));
    expansion->depth--;
    return VF_OK;
}

static vf_status expand(struct expansion *expansion, const vf_word *word,
                        const vf_script_param *owner, vf_error **err)
{
    for (const char *cursor = word->text; *cursor;) {
        char next = *cursor++;
        if (next != '$' || word->kind == VF_WORD_LITERAL || *cursor == '$') {
            g_string_append_c(expansion->text, next);
            cursor += next == '$' && word->kind != VF_WORD_LITERAL;
            continue;
        }
        g_autofree char *name = NULL;
        VF_TRY(read_param_name(&cursor, &name, err));
        VF_TRY(fill_in(expansion, name, owner, err));
    }
    return VF_OK;
}

vf_status vf_script_expand(const vf_script *script, const vf_word *word, size_t *filled_bytes,
                           char **text, vf_error **err)
{
    g_autoptr(GString) filled = g_string_new("");
    struct expansion expansion = { script, filled, filled_bytes ? filled_bytes : &(size_t){ 0 },
                                   .complete = true };
    VF_TRY(expand(&expansion, word, NULL, err));
    *text = expansion.complete ? g_strdup(filled->str) : NULL;
    return VF_OK;
}
