/* Adding the nodes that an object becomes. */
#include "core/base/text.h"
#include "fast/draft.h"

#include <string.h>

bool fpl_has_results(const fpl_object *o)
{
    return o->draft->has_results;
}

const char *fpl_claim_name(fpl_draft *draft, const char *text)
{
    g_autofree char *stem = vf_name_like(text);
    const char *wanted = fpl_keep(draft->source, stem), *name = wanted;
    int uses = GPOINTER_TO_INT(g_hash_table_lookup(draft->names, wanted));
    while (g_hash_table_contains(draft->names, name)) {
        g_autofree char *numbered = vf_format("%s_%d", stem, ++uses);
        name = fpl_keep(draft->source, numbered);
    }
    g_hash_table_insert(draft->names, (char *)wanted, GINT_TO_POINTER(uses));
    g_hash_table_insert(draft->names, (char *)name, GINT_TO_POINTER(1));
    return name;
}

char *fpl_node_read_by(const vf_token *word)
{
    bool reads = !word->key || word->kind == VF_WORD_REFERENCE;
    return reads ? g_strndup(word->text, strcspn(word->text, ".")) : NULL;
}

fpl_statement *fpl_add_statement(fpl_draft *draft, const char *name, const char *filter,
                                 vf_place place)
{
    fpl_statement *statement = g_new(fpl_statement, 1);
    *statement =
        (fpl_statement){ name, filter, place, g_array_new(FALSE, FALSE, sizeof(vf_token)) };
    g_ptr_array_add(draft->statements, statement);
    g_hash_table_insert(draft->named, (char *)name, statement);
    return statement;
}

static void add_word(fpl_object *o, vf_token word)
{
    GPtrArray *statements = o->draft->statements;
    g_array_append_val(((fpl_statement *)statements->pdata[statements->len - 1])->words, word);
}

static void add_words(fpl_object *o, const char *line, va_list *args)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (char **form = words; *form; form++) {
        vf_token word = { .place = o->block->place };
        const char *equals = strchr(*form, '='), *at = equals ? equals + 1 : *form;
        if (equals)
            word.key = fpl_format(o, "%.*s", (int)(equals - *form), *form);
        word.kind = *at == '@' ? VF_WORD_REFERENCE : VF_WORD_LITERAL;
        g_autoptr(GString) text = g_string_new("");
        for (at += *at == '@'; *at; at++) {
            if (*at != '%')
                g_string_append_c(text, *at);
            else if (*++at == 's')
                g_string_append(text, va_arg(*args, const char *));
            else if (*at == 'd')
                g_string_append_printf(text, "%d", va_arg(*args, int));
            else
                g_string_append(text, vf_number_text(va_arg(*args, double)).text);
        }
        word.text = fpl_format(o, "%s", text->str);
        add_word(o, word);
    }
}

const char *fpl_node(fpl_object *o, const char *line, ...)
{
    size_t length = strcspn(line, " ");
    const char *filter = fpl_format(o, "%.*s", (int)length, line);
    const char *name = fpl_claim_name(o->draft, fpl_format(o, "%s-%s", o->block->id, filter));
    if (o->draft->statements->len >= VF_MAX_STATEMENTS)
        fpl_fail(o, NULL, "a pipeline may have at most %d nodes", VF_MAX_STATEMENTS);
    fpl_add_statement(o->draft, name, filter, o->block->place);
    va_list args;
    va_start(args, line);
    add_words(o, line + length + (line[length] == ' '), &args);
    va_end(args);
    return o->out.node = name;
}

void fpl_words(fpl_object *o, const char *words, ...)
{
    va_list args;
    va_start(args, words);
    add_words(o, words, &args);
    va_end(args);
}

void fpl_list_key(fpl_object *o, const char *key, const vf_numbers *numbers)
{
    g_autoptr(GString) list = g_string_new("");
    for (int i = 0; i < numbers->count; i++)
        g_string_append_printf(list, "%s%s", i ? "," : "", vf_number_text(numbers->value[i]).text);
    add_word(o,
             (vf_token){ key, fpl_format(o, "%s", list->str), VF_WORD_LITERAL, o->block->place });
}

void fpl_path_key(fpl_object *o, const char *key, vf_token path)
{
    path.key = key;
    add_word(o, path);
}

void fpl_pass(fpl_object *o)
{
    o->out = o->in[0];
    for (int port = 1; port < o->input_count; port++)
        o->ports[port] = o->in[port];
}
