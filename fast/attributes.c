/* The values of an object's attributes. */
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "fast/draft.h"

#include <string.h>

enum { WIDEST_KERNEL = 20001 };

const char *fpl_format(fpl_object *o, const char *format, ...)
{
    g_autofree char *text = VF_FORMAT_VARARGS(format);
    return fpl_keep(o->draft->source, text);
}

static const vf_token *find(const fpl_object *o, const char *name)
{
    const vf_token *last = NULL;
    FPL_FOR_EACH(fpl_attribute, attribute, o->block->attributes) {
        if (g_strcmp0(attribute->value.key, name) == 0)
            last = &attribute->value;
    }
    return last;
}

static const vf_place *place_of(const fpl_object *o, const char *attribute)
{
    const vf_token *word = find(o, attribute);
    return word ? &word->place : &o->block->place;
}

void fpl_fail(fpl_object *o, const char *attribute, const char *format, ...)
{
    g_autofree char *message = VF_FORMAT_VARARGS(format);
    if (o->draft->status == VF_OK)
        o->draft->status =
            FPL_FAIL_AT(o->draft->err, place_of(o, attribute), "%s: %s", o->block->id, message);
}

void fpl_warn(fpl_object *o, const char *attribute, const char *format, ...)
{
    g_autofree char *message = VF_FORMAT_VARARGS(format);
    fpl_warn_at(o->draft->translation, place_of(o, attribute), "%s: %s", o->block->id, message);
}

bool fpl_is_set(const fpl_object *o, const char *name)
{
    return find(o, name) != NULL;
}

void fpl_check_attributes(fpl_object *o)
{
    g_auto(GStrv) names = g_strsplit(
        fpl_format(o, "%s%sexecute-on-last-frame-only", o->attributes, *o->attributes ? " " : ""),
        " ", -1);
    const char *missing = NULL;
    for (char **name = names; *name; name++) {
        bool is_required = g_str_has_suffix(*name, "!");
        (*name)[strcspn(*name, "=!")] = '\0';
        if (is_required && !missing && !fpl_is_set(o, *name))
            missing = *name;
    }
    FPL_FOR_EACH(fpl_attribute, attribute, o->block->attributes) {
        const char *name = attribute->value.key;
        if (g_strv_contains((const char *const *)names, name))
            continue;
        g_autofree char *hint = vf_suggest(name, (const char *const *)names);
        /* After an Input it may be metadata, but a misspelling would leave a default in force. */
        bool is_misspelt =
            !g_str_equal(name, "classes") && vf_nearest_name(name, (const char *const *)names);
        if (!attribute->follows_input || is_misspelt)
            fpl_fail(o, name, "%s has no attribute '%s'%s", o->block->type, name, hint);
        else if (!g_str_equal(name, "classes"))
            fpl_warn(o, name, "%s has no attribute '%s', so it counts as metadata%s",
                     o->block->type, name, hint);
    }
    if (missing)
        fpl_fail(o, NULL, "%s needs `Attribute %s`", o->block->type, missing);
}

static const char *default_of(fpl_object *o, const char *name)
{
    const char *key = fpl_format(o, " %s=", name);
    const char *at = strstr(fpl_format(o, " %s", o->attributes), key);
    at = at ? at + strlen(key) : "";
    return fpl_format(o, "%.*s", (int)strcspn(at, " "), at);
}

/* Only of values that are used: the rest may be any prose. */
static void check_spelling(fpl_draft *draft, const vf_token *value)
{
    if (draft->status == VF_OK)
        draft->status = vf_check_encoding(value->text, &value->place, draft->err);
    if (draft->status == VF_OK)
        draft->status = vf_place_error(&value->place, vf_check_plain_quote(value->text, draft->err),
                                       draft->err);
}

/* With its quotes. Empty after a failure. */
static const char *value_of(fpl_object *o, const char *name)
{
    const vf_token *word = find(o, name);
    fpl_draft *draft = o->draft;
    if (!word)
        return default_of(o, name);
    g_autofree char *text = NULL;
    check_spelling(draft, word);
    if (draft->status == VF_OK)
        draft->status = fpl_fill(draft->source, draft->translation, word, &text, draft->err);
    if (text && *g_strstrip(text))
        return fpl_format(o, "%s", text);
    fpl_fail(o, name, "%s has no value", name);
    return "";
}

bool fpl_bool(fpl_object *o, const char *name)
{
    fpl_line line = { .rest = value_of(o, name) };
    g_autofree char *word = fpl_take_word(&line);
    if (word && !g_strv_contains(VF_WORDS("true", "false"), word))
        fpl_fail(o, name, "%s must be true or false, not '%s'", name, word);
    return g_strcmp0(word, "true") == 0;
}

/* An item is read as far as it is a number, which files rely on. */
static vf_numbers numbers_of(fpl_object *o, const char *name, bool are_whole, bool takes_all)
{
    vf_numbers numbers = { 0 };
    fpl_line line = { .rest = value_of(o, name) };
    while (*line.rest && (!numbers.count || (takes_all && *line.rest != '#'))) {
        g_autofree char *item = fpl_take_word(&line);
        char *end = NULL;
        double value =
            are_whole ? (double)g_ascii_strtoll(item, &end, 10) : g_ascii_strtod(item, &end);
        if (end == item || !(fabs(value) <= (are_whole ? G_MAXINT : FLT_MAX))) {
            g_autofree char *hint = vf_lookalike_hint(item);
            fpl_fail(o, name, "%s takes %s, not '%s'%s", name,
                     are_whole ? "whole numbers" : "numbers", item, hint);
            break;
        }
        if (numbers.count == VF_MAX_NUMBERS) {
            fpl_fail(o, name, "%s may have at most %d values", name, VF_MAX_NUMBERS);
            break;
        }
        if (strpbrk(end, "123456789"))
            fpl_warn(o, name, "'%s' counts as %s, as in FAST", item, vf_number_text(value).text);
        numbers.value[numbers.count++] = value;
    }
    return numbers;
}

static double within(fpl_object *o, const char *name, double value, double least, double most)
{
    if (value < least || value > most)
        fpl_fail(o, name, "%s must be at %s %g, not %g", name, value < least ? "least" : "most",
                 value < least ? least : most, value);
    return CLAMP(value, least, most);
}

double fpl_real(fpl_object *o, const char *name, double least, double most)
{
    return within(o, name, numbers_of(o, name, false, false).value[0], least, most);
}

int fpl_integer(fpl_object *o, const char *name, int least, int most)
{
    return (int)within(o, name, numbers_of(o, name, true, false).value[0], least, most);
}

int fpl_radius(fpl_object *o, const char *name)
{
    int width = fpl_integer(o, name, 3, WIDEST_KERNEL);
    if (width % 2 == 0)
        fpl_fail(o, name, "%s must be odd, not %d", name, width);
    return width / 2;
}

vf_numbers fpl_integers(fpl_object *o, const char *name)
{
    return numbers_of(o, name, true, true);
}

const char *fpl_text(fpl_object *o, const char *name)
{
    g_autofree char *bare = fpl_without_quotes(value_of(o, name));
    return fpl_format(o, "%s", bare);
}

char **fpl_texts(fpl_object *o, const char *name)
{
    g_auto(GStrv) items = g_strsplit(value_of(o, name), "\" \"", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **item = items; *item; item++) {
        g_autofree char *bare = fpl_without_quotes(*item);
        if (*bare)
            g_strv_builder_add(kept, bare);
    }
    return g_strv_builder_end(kept);
}

/* NULL while a variable has no value, or holds data. */
static char *filled(const fpl_object *o, const vf_token *word)
{
    char *text = NULL;
    vf_translation_fill(o->draft->translation, word, &text, NULL);
    return text;
}

vf_token fpl_path(fpl_object *o, const char *name)
{
    const vf_token *written = find(o, name);
    vf_token path = written ? *written : (vf_token){ .text = "" };
    check_spelling(o->draft, &path);
    g_autofree char *bare = fpl_without_quotes(path.text);
    path.text = fpl_format(o, "%s", bare);
    g_autofree char *text = filled(o, &path);
    if (text && !g_str_equal(text, fpl_text(o, name))) { /* a value has quotes of its own */
        path.text = fpl_text(o, name);
        path.kind = VF_WORD_LITERAL;
    }
    return path;
}

bool fpl_path_is_known(const fpl_object *o, const vf_token *path)
{
    g_autofree char *text = filled(o, path);
    return text != NULL;
}

bool fpl_path_ends(const fpl_object *o, const vf_token *path, const char *const *endings)
{
    g_autofree char *text = filled(o, path);
    g_autofree char *lower = g_ascii_strdown(text ? text : path->text, -1);
    while (*endings && !g_str_has_suffix(lower, *endings))
        endings++;
    return *endings != NULL;
}
