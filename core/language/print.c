/* A script as .flow text that parses back to it. */
#include "core/base/text.h"
#include "core/language/script.h"

#include <string.h>

static bool needs_quotes(const char *text)
{
    bool is_plain = *text && *text != '@' && !g_str_has_suffix(text, ",");
    for (; *text; text++)
        is_plain &= g_ascii_isgraph(*text) && !strchr("#\"'=", *text);
    return !is_plain;
}

static vf_status append_word(GString *flow, const vf_word *word, vf_error **err)
{
    if (strpbrk(word->text, "\r\n"))
        return vf_fail(err, VF_EUSAGE, "a .flow file cannot hold a value with a line break");
    g_autoptr(GString) text = g_string_new(word->text);
    if (word->kind == VF_WORD_LITERAL)
        g_string_replace(text, "$", "$$", 0);
    g_string_replace(text, "\"", "\"'\"'\"", 0);
    const char *quote = needs_quotes(word->text) ? "\"" : "";
    g_string_append_printf(flow, "%s%s%s%s", word->kind == VF_WORD_REFERENCE ? "@" : "", quote,
                           text->str, quote);
    return VF_OK;
}

static vf_status append_statement(GString *flow, const vf_statement *statement, vf_error **err)
{
    if (statement->name.text)
        g_string_append_printf(flow, "%s = ", statement->name.text);
    g_string_append(flow, statement->filter.text);
    for (int keys = 0; keys < 2; keys++) {
        for (guint i = 0; i < statement->words->len; i++) {
            const vf_word *word = &g_array_index(statement->words, vf_word, i);
            if ((word->key != NULL) != keys)
                continue;
            g_string_append_printf(flow, " %s%s", keys ? word->key : "", keys ? "=" : "");
            VF_TRY(append_word(flow, word, err));
        }
    }
    g_string_append_c(flow, '\n');
    return VF_OK;
}

static vf_status prepend_param(GString *flow, const vf_script_param *param, vf_error **err)
{
    g_autofree char *plain = vf_format("$%s", param->name);
    g_autofree char *braced = vf_format("${%s}", param->name);
    if (!strstr(flow->str, plain) && !strstr(flow->str, braced))
        return VF_OK;
    VF_TRY(vf_place_error(&param->place, vf_script_check_name(param->name, err), err));
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "param %s%s", param->name, param->value.text ? " = " : "");
    if (param->value.text)
        VF_TRY(append_word(line, &param->value, err));
    g_string_prepend(flow, g_string_append_c(line, '\n')->str);
    return VF_OK;
}

vf_status vf_script_print(const vf_script *script, GString *flow, vf_error **err)
{
    g_autoptr(GString) lines = g_string_new("");
    for (guint i = 0; i < script->statements->len; i++)
        VF_TRY(append_statement(lines, script->statements->pdata[i], err));
    /* Backwards, since a default may use earlier params. */
    for (guint i = script->params->len; i-- > 0;)
        VF_TRY(prepend_param(lines, &g_array_index(script->params, vf_script_param, i), err));
    g_string_append(flow, lines->str);
    return VF_OK;
}
