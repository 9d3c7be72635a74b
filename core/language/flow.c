/* The .flow language: `[name =] filter inputs... key=value...`, `param`, `output` and `version`. */
#include "core/base/byte_order_mark.h"
#include "core/base/typed_text.h"
#include "core/language/script.h"
#include "core/registry/registry.h"

#include <string.h>

enum { FLOW_VERSION = 2, LONGEST_HEADING = 4096 };

struct line {
    vf_script *script;
    vf_place place;
    const char *cursor;
    const char *counted; /* where the place's column lies */
    vf_error **err;
    const char *folder;
    guint64 version; /* 0 until a line states it */
};

static vf_place here(struct line *line)
{
    for (; line->counted < line->cursor; line->counted++)
        line->place.column += (*line->counted & 0xC0) != 0x80;
    return line->place;
}

#define FAIL_AT(line, place, ...)                                                                  \
    vf_place_error(place, vf_fail((line)->err, VF_EUSAGE, __VA_ARGS__), (line)->err)

/* Steps over spaces, and says whether anything but a comment follows. */
static bool has_more(struct line *line)
{
    while (vf_blank_length(line->cursor))
        line->cursor += vf_blank_length(line->cursor);
    return *line->cursor && *line->cursor != '#';
}

static bool take_equals(struct line *line)
{
    bool found = has_more(line) && *line->cursor == '=';
    line->cursor += found;
    return found;
}

static vf_status read_quoted(struct line *line, GString *text)
{
    vf_place start = here(line);
    const char *end = strchr(line->cursor + 1, *line->cursor);
    if (!end)
        return FAIL_AT(line, &start, "this quote is never closed");
    g_string_append_len(text, line->cursor + 1, end - line->cursor - 1);
    line->cursor = end + 1;
    return VF_OK;
}

/* Only a value may hold an unquoted `=`, and a list in one may have spaces after its commas. */
static vf_status read_word(struct line *line, bool is_value, vf_word *word)
{
    has_more(line);
    *word = (vf_word){ .kind = VF_WORD_TEMPLATE, .place = here(line) };
    const char *start = line->cursor;
    VF_TRY(vf_place_error(&word->place, vf_check_plain_quote(start, line->err), line->err));
    if (is_value && *start == '@') {
        word->kind = VF_WORD_REFERENCE;
        line->cursor++;
    }
    g_autoptr(GString) text = g_string_new("");
    while (*line->cursor && *line->cursor != '#' && !vf_blank_length(line->cursor) &&
           (is_value || *line->cursor != '=')) {
        if (*line->cursor == '"' || *line->cursor == '\'') {
            VF_TRY(read_quoted(line, text));
            continue;
        }
        g_string_append_c(text, *line->cursor++);
        if (is_value && line->cursor[-1] == ',')
            has_more(line);
    }
    if (line->cursor == start)
        return FAIL_AT(line, &word->place, "%s is missing here", is_value ? "a value" : "a name");
    VF_TRY(vf_check_encoding(text->str, &word->place, line->err));
    word->text = vf_script_keep(line->script, text->str);
    word->start = (int)(start - line->place.line_text);
    word->end = (int)(line->cursor - line->place.line_text);
    return VF_OK;
}

static vf_status read_value(struct line *line, const vf_word *key, vf_word *value)
{
    /* In `a= b=1` the value was left out; it is not "b=1". */
    if (vf_blank_length(line->cursor)) {
        struct line ahead = *line;
        ahead.err = NULL;
        if (read_word(&ahead, false, value) == VF_OK && *ahead.cursor == '=' &&
            g_ascii_isalnum(ahead.cursor[-1]) && ahead.cursor[1] != '=')
            return FAIL_AT(line, &key->place, "%s= has no value", key->text);
    }
    VF_TRY(read_word(line, true, value));
    value->key = key->text;
    value->place = key->place;
    return VF_OK;
}

static vf_status check_name(struct line *line, const vf_word *name)
{
    return vf_place_error(&name->place, vf_check_name(name->text, line->err), line->err);
}

/* At the end of a line: its comment, or NULL. */
static const char *keep_comment(const struct line *line)
{
    g_autofree char *comment = g_strstrip(g_strdup(line->cursor + strspn(line->cursor, "#")));
    return *comment ? vf_script_keep(line->script, comment) : NULL;
}

static vf_status parse_param(struct line *line)
{
    vf_word name, value = { 0 };
    VF_TRY(read_word(line, false, &name));
    VF_TRY(check_name(line, &name));
    if (vf_script_find_param(line->script, name.text))
        return FAIL_AT(line, &name.place, "param '%s' is declared twice", name.text);
    value.start = value.end = name.end;
    if (take_equals(line))
        VF_TRY(read_value(line, &name, &value));
    if (value.kind == VF_WORD_REFERENCE)
        return FAIL_AT(line, &name.place,
                       "a param cannot take its value from a node; use @ at the key itself");
    if (has_more(line)) {
        vf_place extra = here(line);
        return FAIL_AT(line, &extra,
                       "expected `param name` or `param name = value`; "
                       "put a value with spaces in quotes");
    }
    vf_script_add_param(line->script,
                        (vf_script_param){ name.text, value, name.place, keep_comment(line) });
    return VF_OK;
}

/* `node`, `node.port` or `name = node`. Without a name of its own it has the last of those words.
 */
static vf_status parse_output(struct line *line)
{
    GArray *outputs = line->script->outputs;
    vf_word name, word;
    VF_TRY(read_word(line, false, &name));
    word = name;
    if (take_equals(line))
        VF_TRY(read_word(line, false, &word));
    else if (strchr(name.text, '.'))
        name.text = strrchr(name.text, '.') + 1;
    VF_TRY(check_name(line, &name));
    VF_FOR_EACH_IN_(const vf_script_output, other, outputs) {
        if (g_str_equal(other->name, name.text))
            return FAIL_AT(line, &name.place, "output '%s' is declared twice", name.text);
    }
    if (outputs->len == VF_MAX_OUTPUTS)
        return FAIL_AT(line, &name.place, "a pipeline may have at most %d outputs", VF_MAX_OUTPUTS);
    word.kind = VF_WORD_LITERAL;
    vf_script_output output = { name.text, has_more(line) ? NULL : keep_comment(line), word };
    g_array_append_val(outputs, output);
    return has_more(line) ? parse_output(line) : VF_OK;
}

/* Version 1 had no such line, and left the word to plugins. */
static bool declares_output(const struct line *line, const char *word)
{
    return g_str_equal(word, "output") &&
           (line->version > 1 || vf_filter_find(word, &(const vf_filter *){ NULL }, NULL) != VF_OK);
}

static vf_status parse_version(struct line *line)
{
    vf_word number;
    guint64 version = 0;
    VF_TRY(read_word(line, true, &number));
    bool is_number = g_ascii_string_to_unsigned(number.text, 10, 1, G_MAXINT, &version, NULL);
    if (version > FLOW_VERSION)
        return FAIL_AT(line, &number.place,
                       "the pipeline is for a newer voxflow: it has version %s, and this one reads "
                       "up to %d",
                       number.text, FLOW_VERSION);
    if (!is_number || has_more(line))
        return FAIL_AT(line, &number.place, "expected `version %d`", FLOW_VERSION);
    line->version = version;
    return VF_OK;
}

static vf_status parse_line(struct line *line)
{
    vf_word name = { 0 }, filter;
    VF_TRY(read_word(line, false, &filter));
    if (line->script->statements->len + line->script->params->len >= VF_MAX_STATEMENTS)
        return FAIL_AT(line, &filter.place, "a pipeline may have at most %d nodes and params",
                       VF_MAX_STATEMENTS);
    if (take_equals(line)) {
        name = filter;
        VF_TRY(check_name(line, &name));
        VF_TRY(read_word(line, false, &filter));
    } else if (g_str_equal(filter.text, "param")) {
        return parse_param(line);
    } else if (g_str_equal(filter.text, "version")) {
        return parse_version(line);
    } else if (declares_output(line, filter.text)) {
        return parse_output(line);
    }

    vf_statement *statement = vf_script_add(line->script, name, filter);
    statement->folder = line->folder;
    while (has_more(line)) {
        vf_word word;
        VF_TRY(read_word(line, false, &word));
        if (statement->words->len == VF_MAX_LINE_WORDS)
            return FAIL_AT(line, &word.place, "a node may have at most %d inputs and keys",
                           VF_MAX_LINE_WORDS);
        if (take_equals(line)) {
            vf_word key = word;
            VF_TRY(read_value(line, &key, &word));
        }
        g_array_append_val(statement->words, word);
    }
    return VF_OK;
}

vf_status vf_flow_parse(vf_script *script, const char *text, const char *origin, vf_error **err)
{
    g_autofree char *folder = origin ? g_path_get_dirname(origin) : NULL;
    struct line line = { script,
                         { .origin = vf_script_keep(script, origin ? origin : "pipeline") },
                         .err = err,
                         .folder = vf_script_keep(script, folder) };
    g_autoptr(GString) heading = g_string_new("");
    bool is_in_heading = true;
    for (text = vf_after_byte_order_mark(text); *text;) {
        VF_TRY(vf_place_take_line(script->texts, &text, &line.place, err));
        line.cursor = line.counted = line.place.line_text;
        line.place.column = 1;
        bool has_words = has_more(&line);
        const char *comment = is_in_heading && !has_words ? keep_comment(&line) : NULL;
        is_in_heading = comment && heading->len < LONGEST_HEADING;
        if (is_in_heading)
            g_string_append_printf(heading, "%s%s", heading->len ? " " : "", comment);
        if (has_words)
            VF_TRY(parse_line(&line));
    }
    script->heading = script->heading ? script->heading : vf_script_keep(script, heading->str);
    return VF_OK;
}
