#include "core/language/script.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <string.h>

enum { LONGEST_LINE = 16384, LONGEST_LINE_SHOWN = 400, MOST_FILLS = 1000 };

static void free_statement(void *data)
{
    vf_statement *statement = data;
    g_array_unref(statement->words);
    g_free(statement);
}

vf_script *vf_script_new(void)
{
    vf_script *script = g_new(vf_script, 1);
    script->statements = g_ptr_array_new_with_free_func(free_statement);
    script->params = g_array_new(FALSE, FALSE, sizeof(vf_script_param));
    script->texts = g_string_chunk_new(1024);
    return script;
}

void vf_script_free(vf_script *script)
{
    g_ptr_array_unref(script->statements);
    g_array_unref(script->params);
    g_string_chunk_free(script->texts);
    g_free(script);
}

const char *vf_script_keep(vf_script *script, const char *text)
{
    return text ? g_string_chunk_insert_const(script->texts, text) : NULL;
}

vf_word vf_script_literal(vf_script *script, const char *key, const char *text)
{
    return (vf_word){ .key = vf_script_keep(script, key), .text = vf_script_keep(script, text) };
}

vf_statement *vf_script_add(vf_script *script, vf_word name, vf_word filter)
{
    vf_statement *statement = g_new(vf_statement, 1);
    *statement = (vf_statement){ name, filter, g_array_new(FALSE, FALSE, sizeof(vf_word)) };
    g_ptr_array_add(script->statements, statement);
    return statement;
}

const char *vf_skip_byte_order_mark(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return g_str_has_prefix(text, mark) ? text + strlen(mark) : text;
}

vf_status vf_script_next_line(vf_script *script, const char **text, vf_place *place, vf_error **err)
{
    size_t length = strcspn(*text, "\r\n");
    place->line++;
    if (length > LONGEST_LINE)
        return vf_fail(err, VF_EUSAGE, "%s:%d: a line may have at most %d bytes", place->origin,
                       place->line, LONGEST_LINE);
    place->line_text = g_string_chunk_insert_len(script->texts, *text, (gssize)length);
    *text += length;
    *text += **text == '\r';
    *text += **text == '\n';
    return VF_OK;
}

vf_status vf_script_check_name(const char *name, vf_error **err)
{
    bool valid = *name && *name != '-' && g_utf8_validate(name, -1, NULL);
    for (const char *c = name; *c; c++)
        valid &= g_ascii_isalnum(*c) || *c == '_' || *c == '-' || *c & 0x80;
    if (!valid)
        return vf_fail(err, VF_EUSAGE, "'%s' cannot be a name; use letters, digits, _ and -", name);
    return VF_OK;
}

vf_script_param *vf_script_find_param(const vf_script *script, const char *name)
{
    for (guint i = 0; i < script->params->len; i++) {
        vf_script_param *param = &g_array_index(script->params, vf_script_param, i);
        if (g_str_equal(param->name, name))
            return param;
    }
    return NULL;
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

struct expansion {
    const vf_script *script;
    GString *text;
    bool complete;
    int params_filled;
};

/* A default may use only params before `limit`, so none can depend on itself. */
static vf_status expand(struct expansion *expansion, const vf_word *word,
                        const vf_script_param *limit, vf_error **err)
{
    for (const char *cursor = word->text; *cursor;) {
        char next = *cursor++;
        if (expansion->text->len > VF_MAX_SCRIPT_BYTES || expansion->params_filled > MOST_FILLS)
            return vf_fail(err, VF_EUSAGE, "a value may have %d bytes and use params %d times",
                           VF_MAX_SCRIPT_BYTES, MOST_FILLS);
        if (next != '$' || word->kind == VF_WORD_LITERAL || *cursor == '$') {
            g_string_append_c(expansion->text, next);
            cursor += next == '$' && word->kind != VF_WORD_LITERAL;
            continue;
        }
        g_autofree char *name = NULL;
        VF_TRY(read_param_name(&cursor, &name, err));
        const vf_script_param *param = vf_script_find_param(expansion->script, name);
        if (!param)
            return vf_script_unknown_param(expansion->script, name, err);
        if (limit && param >= limit)
            return vf_fail(err, VF_EUSAGE,
                           "the default of '%s' uses '%s', which must come before it", limit->name,
                           name);
        if (param->holds_data)
            return vf_fail(err, VF_EUSAGE,
                           "param '%s' was given data, which suit only `read path=$%s`; "
                           "here it must be text",
                           name, name);
        expansion->params_filled++;
        if (param->value.text)
            VF_TRY(expand(expansion, &param->value, param, err));
        else
            expansion->complete = false;
    }
    return VF_OK;
}

vf_status vf_script_expand(const vf_script *script, const vf_word *word, char **text,
                           vf_error **err)
{
    g_autoptr(GString) filled = g_string_new("");
    struct expansion expansion = { script, filled, true, 0 };
    VF_TRY(expand(&expansion, word, NULL, err));
    *text = expansion.complete ? g_strdup(filled->str) : NULL;
    return VF_OK;
}

vf_status vf_place_error(const vf_place *place, vf_status status, vf_error **err)
{
    if (status == VF_OK || !place->origin)
        return status;
    vf_error_prefix(err, "%s:%d:%d: ", place->origin, place->line, place->column);
    if (strlen(place->line_text) <= LONGEST_LINE_SHOWN) {
        g_autofree char *line = g_strdelimit(g_utf8_make_valid(place->line_text, -1), "\t", ' ');
        vf_error_append(err, "\n  %s\n  %*s", line, place->column, "^");
    }
    return status;
}
