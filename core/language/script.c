#include "core/language/script.h"

#include "core/base/error.h"

#include <string.h>

enum { LONGEST_LINE = 16384, LONGEST_LINE_SHOWN = 400 };

static void free_statement(void *data)
{
    vf_statement *statement = data;
    g_array_unref(statement->words);
    g_free(statement);
}

vf_script *vf_script_new(void)
{
    vf_script *script = g_new0(vf_script, 1);
    script->statements = g_ptr_array_new_with_free_func(free_statement);
    script->params = g_array_new(FALSE, FALSE, sizeof(vf_script_param));
    script->outputs = g_array_new(FALSE, FALSE, sizeof(vf_script_output));
    script->param_indices = g_hash_table_new(g_str_hash, g_str_equal);
    script->texts = g_string_chunk_new(1024);
    return script;
}

void vf_script_free(vf_script *script)
{
    g_ptr_array_unref(script->statements);
    g_array_unref(script->params);
    g_array_unref(script->outputs);
    g_hash_table_unref(script->param_indices);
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

const vf_word *vf_statement_find_key(const vf_statement *statement, const char *key)
{
    VF_FOR_EACH_WORD(word, statement) {
        if (g_strcmp0(word->key, key) == 0)
            return word;
    }
    return NULL;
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

char *vf_script_name_like(const char *text)
{
    char *name = g_strdup(*text ? text : "_");
    if (vf_script_check_name(name, NULL) != VF_OK)
        g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    return name;
}

vf_status vf_script_check_encoding(const char *text, const vf_place *place, vf_error **err)
{
    if (g_utf8_validate(text, -1, NULL))
        return VF_OK;
    vf_fail(err, VF_EUSAGE, "this is in an older encoding, such as Latin-1; save it as UTF-8");
    return vf_place_error(place, VF_EUSAGE, err);
}

static char *shown_line(const vf_place *place)
{
    bool is_short = strlen(place->line_text) <= LONGEST_LINE_SHOWN;
    return is_short ? g_strdelimit(g_utf8_make_valid(place->line_text, -1), "\t", ' ') : NULL;
}

void vf_place_error_user(const vf_place *place, vf_error **err)
{
    for (; place && place->origin; place = place->user) {
        g_autofree char *line = shown_line(place);
        vf_error_append(err, "\n  used at %s:%d%s%s", place->origin, place->line, line ? ": " : "",
                        line ? g_strstrip(line) : "");
    }
}

vf_status vf_place_error(const vf_place *place, vf_status status, vf_error **err)
{
    if (status == VF_OK || !place->origin)
        return status;
    vf_error_prefix(err, "%s:%d:%d: ", place->origin, place->line, place->column);
    g_autofree char *line = shown_line(place);
    if (line)
        vf_error_append(err, "\n  %s\n  %*s", line, place->column, "^");
    vf_place_error_user(place->user, err);
    return status;
}
