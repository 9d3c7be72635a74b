#include "core/language/chain.h"

#include "core/base/text.h"
#include "core/registry/registry.h"

#include <stdio.h>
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
 * The next positional input, if the key stands for it. That is the letter of a repeating port, or
 * the name of a port that is also one of the filter's keys.
 */
static const vf_port *next_input(const vf_filter *filter, const vf_statement *statement,
                                 const char *key, const char *value)
{
    int connected = 0;
    for (guint i = 0; i < statement->words->len; i++) {
        const vf_word *word = &g_array_index(statement->words, vf_word, i);
        connected += !word->key || vf_filter_named_input(filter, word->key, word->text) >= 0;
    }
    const vf_port *port = vf_filter_input_port(filter, connected);
    if (!port || !port->repeats)
        return port && g_str_equal(port->name, key) ? port : NULL;
    const bool is_letter = key[0] == 'a' + connected && !key[1];
    return is_letter && *value != '@' && !vf_parse_number(value, &(double){ 0 }) ? port : NULL;
}

/* The first storage class that a DICOM file names is its own, with a meta group or without. */
static bool is_structure_set(const char *path)
{
    static const char storage[] = "1.2.840.10008.5.1.4.1.1.";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char start[1024] = { 0 };
    const size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    const char *class = memmem(start, size, storage, strlen(storage));
    return class && g_str_has_prefix(class + strlen(storage), "481.3");
}

/* A structure set is read on the filter's first input, if the filter looks for labels in it. */
static vf_word add_read(vf_script *script, const vf_statement *user, const vf_filter *filter,
                        const vf_port *port, const char *path)
{
    vf_statement *read = with_path(script, add_node(script, "read", NULL), path);
    if (port != filter->inputs && filter->inputs[0].kind == VF_IMAGE && port->kind & VF_IMAGE &&
        (port->layers || !port->any_grid) && is_structure_set(path)) {
        vf_word like = g_array_index(user->words, vf_word, 0);
        like.key = "like";
        g_array_append_val(read->words, like);
    }
    return read->name;
}

/* A key that names an input has a file, which gets a `read` node. A pipeline has its own. */
static void add_setting(vf_script *script, vf_statement *statement, const char *setting)
{
    const char *value = strchr(setting, '=') + 1;
    g_autofree char *key = g_strndup(setting, value - 1 - setting);
    const vf_filter *filter = NULL;
    if (!statement->inner)
        vf_filter_find(statement->filter.text, &filter, NULL);
    const int named =
        filter ? vf_filter_named_input(filter, key, *value == '@' ? NULL : value) : -1;
    const vf_port *port = named >= 0 ? vf_filter_input_port(filter, named)
                          : filter   ? next_input(filter, statement, key, value)
                                     : NULL;
    vf_word word;
    if (port) {
        word = add_read(script, statement, filter, port, value);
        word.key = named >= 0 ? vf_script_keep(script, key) : NULL;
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
