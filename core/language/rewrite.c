/* Writing a value back into a .flow text, whose comments, spacing and line ends all stay. */
#include "core/language/script.h"
#include "core/registry/registry.h"

#include <string.h>

VF_DEFINE_AUTO(vf_script, vf_script_free)

static size_t line_offset(const char *text, const vf_place *place)
{
    const char *line = text;
    for (int number = 1; number < place->line; number++) {
        line += strcspn(line, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    /* A byte order mark may come first. */
    return (size_t)(strstr(line, place->line_text) - text);
}

static void replace(GString *text, const vf_place *place, int start, int end, const char *prefix,
                    const char *value)
{
    g_autofree char *word = g_strconcat(prefix, value, NULL);
    gssize at = (gssize)line_offset(text->str, place) + start;
    g_string_erase(text, at, end - start);
    g_string_insert(text, at, word);
}

static void set_key(GString *text, const vf_statement *statement, const char *key,
                    const char *value)
{
    const vf_word *last = &statement->filter;
    for (guint i = 0; i < statement->words->len; i++) {
        last = &g_array_index(statement->words, vf_word, i);
        if (last->key && vf_names_match(last->key, key)) {
            replace(text, &last->place, last->start, last->end, "", value);
            return;
        }
    }
    g_autofree char *prefix = g_strconcat(" ", key, "=", NULL);
    replace(text, &last->place, last->end, last->end, prefix, value);
}

vf_status vf_flow_set(GString *text, const char *node, const char *key, const char *value,
                      vf_error **err)
{
    g_autoptr(GString) spelt = g_string_new("");
    VF_TRY(vf_word_print(&(vf_word){ .text = value }, spelt, err));
    VF_AUTO(vf_script) script = vf_script_new();
    VF_TRY(vf_flow_parse(script, text->str, "pipeline", err));
    if (!node) {
        const vf_script_param *param = vf_script_find_param(script, key);
        if (!param)
            return vf_script_unknown_param(script, key, err);
        replace(text, &param->place, param->value.start, param->value.end,
                param->value.text ? "" : " = ", spelt->str);
        return VF_OK;
    }
    for (guint i = 0; i < script->statements->len; i++) {
        const vf_statement *statement = script->statements->pdata[i];
        if (g_strcmp0(statement->name.text, node) == 0) {
            set_key(text, statement, key, spelt->str);
            return VF_OK;
        }
    }
    return vf_fail(err, VF_EUSAGE, "no node is called '%s'", node);
}
