/* The words of `voxflow apply`: each filter takes the output of the one before. */
#include "core/base/text.h"
#include "core/language/script.h"
#include "core/registry/registry.h"

#include <string.h>

/* Nodes are named after their filter, with a number from the second use on. */
static vf_statement *add_node(vf_script *script, const char *filter, const vf_statement *before)
{
    int uses = 1;
    for (guint i = 0; i < script->statements->len; i++)
        uses += g_str_equal(((vf_statement *)script->statements->pdata[i])->filter.text, filter);
    g_autofree char *name = uses > 1 ? vf_format("%s-%d", filter, uses) : g_strdup(filter);
    vf_statement *statement = vf_script_add(script, vf_script_literal(script, NULL, name),
                                            vf_script_literal(script, NULL, filter));
    if (before)
        g_array_append_val(statement->words, before->name);
    return statement;
}

static vf_statement *with_path(vf_script *script, vf_statement *statement, const char *path)
{
    vf_word word = vf_script_literal(script, "path", path);
    g_array_append_val(statement->words, word);
    return statement;
}

/* Whether the key names the next free input: a port, or the letter of a repeating one. */
static bool names_next_input(const vf_statement *statement, const char *key, const char *value)
{
    const vf_filter *filter = NULL;
    if (vf_filter_find(statement->filter.text, &filter, NULL) != VF_OK)
        return false;
    int connected = 0;
    for (guint i = 0; i < statement->words->len; i++)
        connected += !g_array_index(statement->words, vf_word, i).key;
    const vf_port *port = vf_filter_input_port(filter, connected);
    if (!port || !port->repeats)
        return port && g_str_equal(port->name, key);
    double constant = 0;
    return key[0] == 'a' + connected && !key[1] && *value != '@' &&
           !vf_parse_number(value, &constant);
}

static void add_setting(vf_script *script, vf_statement *statement, const char *setting)
{
    const char *value = strchr(setting, '=') + 1;
    g_autofree char *key = g_strndup(setting, value - 1 - setting);
    vf_word word;
    if (names_next_input(statement, key, value)) {
        word = with_path(script, add_node(script, "read", NULL), value)->name;
    } else {
        word = vf_script_literal(script, key, value + (*value == '@'));
        word.kind = *value == '@' ? VF_WORD_REFERENCE : VF_WORD_LITERAL;
    }
    g_array_append_val(statement->words, word);
}

vf_status vf_chain_parse(vf_script *script, const char *input, const char *const *words,
                         const char *output, vf_error **err)
{
    if (g_strv_length((char **)words) > VF_MAX_STATEMENTS - 2)
        return vf_fail(err, VF_EUSAGE, "a chain may have at most %d words", VF_MAX_STATEMENTS - 2);
    vf_statement *last = with_path(script, add_node(script, "read", NULL), input);
    for (; *words; words++) {
        if (strchr(*words, '='))
            add_setting(script, last, *words);
        else if (vf_parse_number(*words, &(double){ 0 }))
            return vf_fail(err, VF_EUSAGE,
                           "'%s' needs a key, as in KEY=%s; `voxflow filters %s` lists them",
                           *words, *words, last->filter.text);
        else
            last = add_node(script, *words, last);
    }
    /* Ending the chain with `write` is the way to give it keys. */
    if (!g_str_equal(last->filter.text, "write"))
        last = add_node(script, "write", last);
    with_path(script, last, output);
    return VF_OK;
}
