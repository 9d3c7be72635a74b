/* A script as .flow text that parses back to it. */
#include "core/language/script.h"

#include <string.h>

static bool needs_quotes(const char *text)
{
    bool is_plain = *text && *text != '@' && !g_str_has_suffix(text, ",");
    for (; *text; text++)
        is_plain &= g_ascii_isgraph(*text) && !strchr("#\"'=", *text);
    return !is_plain;
}

vf_status vf_word_print(const vf_word *word, GString *flow, vf_error **err)
{
    if (strpbrk(word->text, "\r\n"))
        return vf_fail(err, VF_EUSAGE, "a .flow file cannot hold a value with a line break");
    const char *quote = needs_quotes(word->text) ? "\"" : "";
    g_string_append_printf(flow, "%s%s", word->kind == VF_WORD_REFERENCE ? "@" : "", quote);
    for (const char *c = word->text; *c; c++) {
        if (*c == '"')
            g_string_append(flow, "\"'\"'\"");
        else if (*c == '$' && word->kind == VF_WORD_LITERAL)
            g_string_append(flow, "$$");
        else
            g_string_append_c(flow, *c);
    }
    g_string_append(flow, quote);
    return VF_OK;
}

static vf_status append_statement(GString *flow, const vf_statement *statement, vf_error **err)
{
    if (statement->name.text)
        g_string_append_printf(flow, "%s = ", statement->name.text);
    VF_TRY(vf_word_print(&statement->filter, flow, err));
    for (int keys = 0; keys < 2; keys++) {
        for (guint i = 0; i < statement->words->len; i++) {
            const vf_word *word = &g_array_index(statement->words, vf_word, i);
            if ((word->key != NULL) != keys)
                continue;
            g_string_append_printf(flow, " %s%s", keys ? word->key : "", keys ? "=" : "");
            VF_TRY(vf_word_print(word, flow, err));
        }
    }
    g_string_append_c(flow, '\n');
    return VF_OK;
}

static vf_status append_param(GString *flow, const vf_script_param *param, vf_error **err)
{
    VF_TRY(vf_place_error(&param->place, vf_check_name(param->name, err), err));
    g_string_append_printf(flow, "param %s%s", param->name, param->value.text ? " = " : "");
    if (param->value.text)
        VF_TRY(vf_word_print(&param->value, flow, err));
    g_string_append_c(flow, '\n');
    return VF_OK;
}

vf_status vf_script_print(const vf_script *script, GString *flow, vf_error **err)
{
    g_autoptr(GHashTable) used = vf_script_used_params(script);
    for (guint i = 0; i < script->params->len; i++) {
        const vf_script_param *param = &g_array_index(script->params, vf_script_param, i);
        if (g_hash_table_contains(used, param))
            VF_TRY(append_param(flow, param, err));
    }
    for (guint i = 0; i < script->statements->len; i++) {
        const vf_statement *statement = script->statements->pdata[i];
        if (!statement->filter.scope)
            VF_TRY(append_statement(flow, statement, err));
    }
    VF_FOR_EACH_IN_(const vf_script_output, output, script->outputs) {
        g_string_append_printf(flow, "output %s = ", output->name);
        VF_TRY(vf_word_print(&output->word, flow, err));
        g_string_append_c(flow, '\n');
    }
    return VF_OK;
}
