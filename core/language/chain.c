#include "core/language/chain.h"

#include "core/base/text.h"
#include "core/registry/registry.h"

#include <string.h>

static const char *filter_name(const vf_statement *statement)
{
    return statement->inner ? statement->inner->filter->name : statement->filter.text;
}

/* Nodes are named after their filter, with a number from the second use on. */
static void name_node(vf_script *script, vf_statement *statement)
{
    const char *filter = filter_name(statement);
    int uses = 0;
    for (guint i = 0; i < script->statements->len; i++)
        uses += g_str_equal(filter_name(script->statements->pdata[i]), filter);
    g_autofree char *name = uses > 1 ? vf_format("%s-%d", filter, uses) : g_strdup(filter);
    statement->name = vf_script_literal(script, NULL, name);
}

static vf_statement *add_node(vf_script *script, const char *filter, const vf_statement *before)
{
    vf_statement *statement =
        vf_script_add(script, (vf_word){ 0 }, vf_script_literal(script, NULL, filter));
    name_node(script, statement);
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

/*
 * Whether the key stands for the next positional input. That is the letter of a repeating port, or
 * the name of a port that is also one of the filter's keys.
 */
static bool names_next_input(const vf_filter *filter, const vf_statement *statement,
                             const char *key, const char *value)
{
    int connected = 0;
    for (guint i = 0; i < statement->words->len; i++) {
        const vf_word *word = &g_array_index(statement->words, vf_word, i);
        connected += !word->key || vf_filter_named_input(filter, word->key, word->text) >= 0;
    }
    const vf_port *port = vf_filter_input_port(filter, connected);
    if (!port || !port->repeats)
        return port && g_str_equal(port->name, key);
    return key[0] == 'a' + connected && !key[1] && *value != '@' &&
           !vf_parse_number(value, &(double){ 0 });
}

/* A key that names an input has a file, which gets a `read` node. A pipeline has its own. */
static void add_setting(vf_script *script, vf_statement *statement, const char *setting)
{
    const char *value = strchr(setting, '=') + 1;
    g_autofree char *key = g_strndup(setting, value - 1 - setting);
    const vf_filter *filter = NULL;
    if (!statement->inner)
        vf_filter_find(statement->filter.text, &filter, NULL);
    bool names_input =
        filter && vf_filter_named_input(filter, key, *value == '@' ? NULL : value) >= 0;
    vf_word word;
    if (names_input || (filter && names_next_input(filter, statement, key, value))) {
        word = with_path(script, add_node(script, "read", NULL), value)->name;
        word.key = names_input ? vf_script_keep(script, key) : NULL;
    } else {
        word = vf_script_literal(script, key, value + (*value == '@'));
        if (statement->inner && *value != '@')
            word.scope = "files/"; /* which has no nodes, so a file is never taken for one */
        word.kind = *value == '@' ? VF_WORD_REFERENCE : VF_WORD_LITERAL;
    }
    g_array_append_val(statement->words, word);
}

vf_status vf_chain_parse(vf_script *script, vf_flow_files *files, const char *input,
                         const char *const *words, const char *output, vf_error **err)
{
    if (g_strv_length((char **)words) > VF_MAX_STATEMENTS - 2)
        return vf_fail(err, VF_EUSAGE, "a chain may have at most %d words", VF_MAX_STATEMENTS - 2);
    vf_statement *last = with_path(script, add_node(script, "read", NULL), input);
    bool is_sound = true; /* otherwise linking will say why */
    for (; *words; words++) {
        if (strchr(*words, '=')) {
            add_setting(script, last, *words);
            continue;
        }
        if (vf_parse_number(*words, &(double){ 0 }))
            return vf_fail(err, VF_EUSAGE,
                           "'%s' needs a key, as in KEY=%s; `voxflow filters %s` lists them",
                           *words, *words, last->filter.text);
        last = add_node(script, *words, last);
        last->folder = ".";
        is_sound = is_sound &&
                   vf_statement_resolve(files, last, &(const vf_filter *){ NULL }, NULL) == VF_OK;
        if (last->inner)
            name_node(script, last);
    }
    if (!output)
        return VF_OK;
    /* Ending the chain with `write` is the way to give it keys. */
    if (last->inner || !g_str_equal(last->filter.text, "write"))
        last = add_node(script, "write", last);
    with_path(script, last, output);
    return VF_OK;
}
