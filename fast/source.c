/* From the text of an .fpl file to its lines and variables. */
#include "fast/source.h"

#include "core/base/byte_order_mark.h"
#include "core/base/typed_text.h"

#include <string.h>

enum { MOST_LINES = 2048, MOST_VARIABLES = 256 };

struct reading {
    fpl_source *source;
    const char *folder;
    vf_place place;
    vf_error **err;
};

char *fpl_take_word(fpl_line *line)
{
    size_t length = strcspn(line->rest, FPL_SPACES);
    char *word = length ? g_strndup(line->rest, length) : NULL;
    length += strspn(line->rest + length, FPL_SPACES);
    for (size_t i = 0; i < length; i++)
        line->place.column += (line->rest[i] & 0xC0) != 0x80;
    line->rest += length;
    return word;
}

char *fpl_without_quotes(const char *text)
{
    GString *bare = g_string_new("");
    for (; *text; text++) {
        if (*text != '"')
            g_string_append_c(bare, *text);
    }
    return g_string_free(bare, FALSE);
}

const char *fpl_keep(const fpl_source *source, const char *text)
{
    return text ? g_string_chunk_insert_const(source->texts, text) : NULL;
}

static vf_token *find_variable(const struct reading *r, const char *name)
{
    FPL_FOR_EACH(vf_token, variable, r->source->variables) {
        if (g_str_equal(variable->key, name))
            return variable;
    }
    return NULL;
}

/* The first default counts. */
static void declare(struct reading *r, const char *name, const char *value, vf_word_kind kind)
{
    vf_token *known = find_variable(r, name);
    vf_token variable = { fpl_keep(r->source, name), fpl_keep(r->source, value), kind,
                          known ? known->place : r->place };
    if (!known)
        g_array_append_val(r->source->variables, variable);
    else if (!known->text)
        *known = variable;
}

/* The two folders are params too, and come first, since defaults may use them. */
static void declare_folders(struct reading *r, const char *text)
{
    g_autofree char *samples = g_build_filename(g_get_home_dir(), "FAST", "data", NULL);
    if (strstr(text, "$CURRENT_PATH$"))
        declare(r, "CURRENT_PATH", r->folder, VF_WORD_LITERAL);
    if (strstr(text, "$TEST_DATA_PATH$"))
        declare(r, "TEST_DATA_PATH", samples, VF_WORD_LITERAL);
}

static void append_text(GString *template, const char *text)
{
    for (; *text; text++) {
        if (g_str_has_prefix(text, "$CURRENT_PATH$") ||
            g_str_has_prefix(text, "$TEST_DATA_PATH$")) {
            const char *end = strchr(text + 1, '$');
            g_string_append_printf(template, "${%.*s}%s", (int)(end - text - 1), text + 1,
                                   end[1] == '/' ? "" : "/");
            text = end;
        } else {
            g_string_append_len(template, *text == '$' ? "$$" : text, *text == '$' ? 2 : 1);
        }
    }
}

static vf_status check_variable(struct reading *r, const char *name)
{
    VF_TRY(vf_check_encoding(name, &r->place, r->err));
    if (!*name || strpbrk(name, FPL_SPACES "\"${}"))
        return FPL_FAIL_AT(r->err, &r->place, "'%s' cannot be the name of a variable", name);
    if (r->source->variables->len >= MOST_VARIABLES && !find_variable(r, name))
        return FPL_FAIL_AT(r->err, &r->place, "a pipeline may have at most %d variables",
                           MOST_VARIABLES);
    return VF_OK;
}

static vf_status append_variable(struct reading *r, GString *template, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    VF_TRY(check_variable(r, *text ? parts[0] : ""));
    g_autoptr(GString) fallback = g_string_new("");
    append_text(fallback, parts[1] ? parts[1] : "");
    declare(r, parts[0], parts[1] ? fallback->str : NULL, VF_WORD_TEMPLATE);
    g_string_append_printf(template, "${%s}", parts[0]);
    return VF_OK;
}

static GString *with_plain_spaces_and_slashes(const char *text)
{
    GString *plain = g_string_new("");
    while (*text) {
        size_t blank = vf_blank_length(text);
        g_string_append_c(plain, blank > 1 ? ' ' : *text == '\\' ? '/' : *text);
        text += MAX(blank, 1);
    }
    return plain;
}

static vf_status read_line(struct reading *r, GArray *lines)
{
    g_autoptr(GString) spaced = with_plain_spaces_and_slashes(r->place.line_text);
    r->place.column = 1 + (int)strspn(spaced->str, FPL_SPACES);
    const char *text = g_strstrip(spaced->str);
    if (!*text || *text == '#' || g_str_has_prefix(text, "PipelineName") ||
        g_str_has_prefix(text, "PipelineDescription"))
        return VF_OK;
    if (lines->len >= MOST_LINES)
        return FPL_FAIL_AT(r->err, &r->place, "a file may have at most %d statements", MOST_LINES);

    g_auto(GStrv) pieces = g_strsplit(text, "@@", -1);
    if (g_strv_length(pieces) % 2 == 0)
        return FPL_FAIL_AT(r->err, &r->place, "a variable's @@ is never closed");
    g_autoptr(GString) template = g_string_new("");
    for (int i = 0; pieces[i]; i++) {
        if (i % 2)
            VF_TRY(append_variable(r, template, pieces[i]));
        else
            append_text(template, pieces[i]);
    }
    fpl_line line = { r->place, fpl_keep(r->source, template->str) };
    g_array_append_val(lines, line);
    return VF_OK;
}

static char *word_at(fpl_line line, int index)
{
    for (; index > 0; index--)
        g_free(fpl_take_word(&line));
    char *word = fpl_take_word(&line);
    return word ? word : g_strdup("");
}

/* The name of the variable that is all of the word, or NULL. */
static char *sole_variable(const char *word)
{
    g_autofree char *bare = fpl_without_quotes(word);
    const char *end = strchr(bare, '}');
    return g_str_has_prefix(bare, "${") && !end[1] ? g_strndup(bare + 2, end - bare - 2) : NULL;
}

/* Supplied data that a line uses are named by a param. The first file read is the main input. */
static vf_status declare_interface(struct reading *r, fpl_source *fpl)
{
    const char **main_input = &fpl->main_input;
    g_autoptr(GHashTable) supplied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool publishes = false, in_source = false;
    FPL_FOR_EACH(fpl_line, line, fpl->lines) {
        g_autofree char *keyword = word_at(*line, 0), *first = word_at(*line, 1),
                        *second = word_at(*line, 2), *input = NULL;
        r->place = line->place;
        publishes |= g_str_equal(keyword, "PipelineOutputData");
        if (g_str_equal(keyword, "PipelineInputData")) {
            g_hash_table_add(supplied, g_strdup(first));
        } else if (g_str_equal(keyword, "Input") && g_hash_table_contains(supplied, second)) {
            VF_TRY(check_variable(r, second));
            declare(r, second, NULL, VF_WORD_LITERAL);
            input = g_strdup(second);
        } else if (!g_str_equal(keyword, "Attribute")) {
            in_source =
                g_str_has_suffix(second, "Importer") || g_str_has_suffix(second, "Streamer");
        } else if (in_source && g_str_has_prefix(first, "file")) {
            input = sole_variable(second);
        }
        if (!*main_input)
            *main_input = fpl_keep(r->source, input);
    }
    if (find_variable(r, "input"))
        *main_input = NULL;
    if (*main_input)
        declare(r, "input", "", VF_WORD_LITERAL);
    fpl->owns_out = publishes && !find_variable(r, "out");
    if (fpl->owns_out)
        declare(r, "out", "", VF_WORD_LITERAL);
    return VF_OK;
}

void fpl_source_free(fpl_source *source)
{
    g_array_unref(source->lines);
    g_array_unref(source->variables);
    g_string_chunk_free(source->texts);
    g_free(source);
}

vf_status fpl_source_read(const char *text, const char *path, fpl_source **out, vf_error **err)
{
    VF_AUTO(fpl_source) fpl = g_new(fpl_source, 1);
    *fpl = (fpl_source){ g_array_new(FALSE, FALSE, sizeof(fpl_line)),
                         g_array_new(FALSE, FALSE, sizeof(vf_token)), g_string_chunk_new(1024) };
    g_autofree char *folder = g_path_get_dirname(path);
    struct reading r = { fpl, folder, .err = err };
    declare_folders(&r, text);
    r.place.origin = fpl_keep(fpl, path);
    for (text = vf_after_byte_order_mark(text); *text;) {
        VF_TRY(vf_place_take_line(fpl->texts, &text, &r.place, err));
        VF_TRY(read_line(&r, fpl->lines));
    }
    VF_TRY(declare_interface(&r, fpl));
    *out = VF_MOVE(fpl);
    return VF_OK;
}
