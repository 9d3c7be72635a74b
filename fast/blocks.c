/* From lines to blocks. A variable fills one word, or the value of one attribute. */
#include "core/base/text.h"
#include "fast/source.h"

#include <string.h>

enum { LONGEST_WORD = 256 };

struct parser {
    const fpl_source *source;
    vf_translation *translation;
    fpl_file *file;
    fpl_block *open;
    fpl_line line;
    const char *form; /* of the statement at hand */
    vf_error **err;
};

static void free_block(void *data)
{
    fpl_block *block = data;
    g_array_unref(block->attributes);
    g_array_unref(block->inputs);
    g_free(block);
}

void fpl_file_clear(fpl_file *file)
{
    g_clear_pointer(&file->blocks, g_ptr_array_unref);
    g_clear_pointer(&file->supplied, g_array_unref);
    g_clear_pointer(&file->published, g_array_unref);
}

vf_status fpl_fill(const fpl_source *source, vf_translation *translation, const vf_token *word,
                   char **text, vf_error **err)
{
    VF_TRY(vf_translation_fill(translation, word, text, err));
    if (*text)
        return VF_OK;
    const char *name = "";
    FPL_FOR_EACH(vf_token, variable, source->variables) {
        g_autofree char *use = vf_format("${%s}", variable->key), *value = NULL;
        if (strstr(word->text, use) &&
            vf_translation_fill(translation, &(vf_token){ NULL, use, VF_WORD_TEMPLATE }, &value,
                                NULL) == VF_OK &&
            !value)
            name = variable->key;
    }
    FPL_FAIL_AT(err, &word->place, "variable '%s' has no value; give it as --%s VALUE", name, name);
    return VF_EUSAGE;
}

void fpl_warn_at(vf_translation *translation, const vf_place *place, const char *format, ...)
{
    g_autofree char *message = VF_FORMAT_VARARGS(format);
    g_autofree char *placed = vf_format("%s:%d: %s", place->origin, place->line, message);
    vf_translation_warn(translation, placed);
}

static bool has_word(const struct parser *p)
{
    return *p->line.rest && *p->line.rest != '#';
}

static vf_status take_word(struct parser *p, const char **out)
{
    vf_token word = { .kind = VF_WORD_TEMPLATE, .place = p->line.place };
    g_autofree char *written = fpl_take_word(&p->line), *filled = NULL;
    if (!written) {
        FPL_FAIL_AT(p->err, &word.place, "a word is missing; the form is `%s`", p->form);
        return VF_EUSAGE;
    }
    word.text = written;
    VF_TRY(fpl_fill(p->source, p->translation, &word, &filled, p->err));
    *out = fpl_keep(p->source, filled);
    if (strlen(filled) > LONGEST_WORD)
        return FPL_FAIL_AT(p->err, &word.place, "a name may have at most %d bytes", LONGEST_WORD);
    return VF_OK;
}

static vf_status take_port(struct parser *p, int *port)
{
    vf_place place = p->line.place;
    const char *word = NULL;
    VF_TRY(take_word(p, &word));
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(word, 10, 0, G_MAXINT16, &number, NULL))
        return FPL_FAIL_AT(p->err, &place, "'%s' is no port; the form is `%s`", word, p->form);
    *port = (int)number;
    return VF_OK;
}

static vf_status expect_end(struct parser *p)
{
    if (has_word(p))
        return FPL_FAIL_AT(p->err, &p->line.place, "this word is one too many; the form is `%s`",
                           p->form);
    return VF_OK;
}

static vf_status open_block(struct parser *p, fpl_role role)
{
    fpl_block *block = p->open = g_new0(fpl_block, 1);
    block->role = role;
    block->place = p->line.place;
    block->attributes = g_array_new(FALSE, FALSE, sizeof(fpl_attribute));
    block->inputs = g_array_new(FALSE, FALSE, sizeof(fpl_input));
    g_ptr_array_add(p->file->blocks, block);
    VF_TRY(take_word(p, &block->id));
    block->type_place = p->line.place;
    while (role == FPL_VIEW && has_word(p)) {
        fpl_input renderer = { .place = p->line.place };
        if (block->inputs->len == VF_MAX_LINE_WORDS)
            return FPL_FAIL_AT(p->err, &renderer.place, "a View may have at most %d renderers",
                               VF_MAX_LINE_WORDS);
        VF_TRY(take_word(p, &renderer.source));
        g_array_append_val(block->inputs, renderer);
    }
    if (role != FPL_VIEW)
        VF_TRY(take_word(p, &block->type));
    return expect_end(p);
}

/* Outside a block it is free metadata, which nothing here uses. */
static vf_status parse_attribute(struct parser *p, fpl_block *block)
{
    fpl_attribute attribute = { { .kind = VF_WORD_TEMPLATE } };
    VF_TRY(take_word(p, &attribute.value.key));
    attribute.value.place = p->line.place;
    attribute.value.text = p->line.rest;
    attribute.follows_input = block && block->inputs->len;
    if (block)
        g_array_append_val(block->attributes, attribute);
    p->open = block;
    return VF_OK;
}

static vf_status parse_input(struct parser *p, fpl_block *block)
{
    fpl_input input = { .source_port = -1 };
    if (!block || block->role == FPL_VIEW)
        return FPL_FAIL_AT(p->err, &p->line.place,
                           "this Input follows no ProcessObject, Renderer or Window");
    VF_TRY(take_port(p, &input.port));
    input.place = p->line.place;
    VF_TRY(take_word(p, &input.source));
    if (has_word(p))
        VF_TRY(take_port(p, &input.source_port));
    g_array_append_val(block->inputs, input);
    p->open = block;
    return expect_end(p);
}

static vf_status parse_named(struct parser *p, bool is_output)
{
    fpl_named named = { 0 };
    VF_TRY(take_word(p, &named.name));
    named.from.place = p->line.place;
    if (is_output) {
        VF_TRY(take_word(p, &named.from.source));
        VF_TRY(take_port(p, &named.from.source_port));
        VF_TRY(expect_end(p));
    }
    g_array_append_val(is_output ? p->file->published : p->file->supplied, named);
    return VF_OK;
}

static vf_status parse_line(struct parser *p)
{
    enum { ATTRIBUTE = FPL_WINDOW + 1, INPUT, SUPPLIED, PUBLISHED, COUNT };
    static const char *const keywords[COUNT + 1] = {
        "ProcessObject",     "Renderer",           "View", "Window", "Attribute", "Input",
        "PipelineInputData", "PipelineOutputData",
    };
    static const char *const forms[COUNT] = {
        "ProcessObject id Type",  "Renderer id Type",
        "View id renderer...",    "Window id Type",
        "Attribute name value",   "Input port source [port]",
        "PipelineInputData name", "PipelineOutputData name id port",
    };
    vf_place start = p->line.place;
    const char *keyword = NULL;
    VF_TRY(take_word(p, &keyword));
    int statement = 0;
    while (statement < COUNT && !g_str_equal(keyword, keywords[statement]))
        statement++;
    fpl_block *block = g_steal_pointer(&p->open);
    if (statement == COUNT) {
        g_autofree char *hint = vf_suggest(keyword, keywords);
        /* Skipping a misspelt statement would change the result. */
        if (vf_nearest_name(keyword, keywords))
            return FPL_FAIL_AT(p->err, &start, "'%s' starts no statement%s", keyword, hint);
        fpl_warn_at(p->translation, &start, "'%s' starts no statement, so the line is skipped%s",
                    keyword, hint);
        return VF_OK;
    }
    p->form = forms[statement];
    if (statement <= FPL_WINDOW)
        return open_block(p, statement);
    if (statement >= SUPPLIED)
        return parse_named(p, statement == PUBLISHED);
    return statement == INPUT ? parse_input(p, block) : parse_attribute(p, block);
}

vf_status fpl_parse(const fpl_source *source, vf_translation *translation, fpl_file *file,
                    vf_error **err)
{
    *file = (fpl_file){ g_ptr_array_new_with_free_func(free_block),
                        g_array_new(FALSE, FALSE, sizeof(fpl_named)),
                        g_array_new(FALSE, FALSE, sizeof(fpl_named)) };
    struct parser p = { source, translation, file, .err = err };
    FPL_FOR_EACH(fpl_line, line, source->lines) {
        p.line = *line;
        VF_TRY(parse_line(&p));
    }
    return VF_OK;
}
