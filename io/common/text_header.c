#include "io/common/text_header.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/text.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 4096 };

struct vf_text_header {
    vf_input_file *file;
    GString *text; /* the start of the file */
    size_t position;
    int lines;
    char *line;
    GTree *fields;
};

static vf_status fail_too_long(const vf_text_header *header, const char *what, int limit,
                               vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "%s: %s is longer than the limit of %s", header->file->path,
                   what, vf_bytes_text(limit).text);
}

static vf_status read_more(vf_text_header *header, vf_error **err)
{
    size_t known = header->text->len;
    if (known >= VF_MOST_HEADER_BYTES)
        return fail_too_long(header, "the header", VF_MOST_HEADER_BYTES, err);
    size_t count = MIN(MAX(known, BLOCK_BYTES), header->file->size - known);
    g_string_set_size(header->text, known + count);
    return vf_input_file_read(header->file, known, header->text->str + known, count, err);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *user)
{
    return strcmp(a, b);
}

vf_status vf_text_header_open(const char *path, vf_text_header **out, vf_error **err)
{
    vf_input_file *file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    VF_AUTO(vf_text_header) header = g_new(vf_text_header, 1);
    *header = (vf_text_header){
        .file = file,
        .text = g_string_new(NULL),
        .fields = g_tree_new_full(compare_names, NULL, g_free, g_free),
    };
    VF_TRY(read_more(header, err));
    const char *text = header->text->str;
    if (vf_is_utf16(text))
        return vf_fail(err, VF_EFORMAT, "%s: " VF_UTF16_ADVICE, path);
    header->position = (size_t)(vf_after_byte_order_mark(text) - text);
    *out = VF_MOVE(header);
    return VF_OK;
}

void vf_text_header_free(vf_text_header *header)
{
    vf_input_file_free(header->file);
    g_string_free(header->text, TRUE);
    g_free(header->line);
    g_tree_unref(header->fields);
    g_free(header);
}

const char *vf_text_header_path(const vf_text_header *header)
{
    return header->file->path;
}

/* Moves *end to the next line feed, or to the end of the file. */
static vf_status find_line_end(vf_text_header *header, size_t *end, vf_error **err)
{
    const char *path = header->file->path;
    for (bool has_returned = false; *end < header->file->size; ++*end) {
        if (*end - header->position > VF_MOST_LINE_BYTES)
            return fail_too_long(header, "a line of the header", VF_MOST_LINE_BYTES, err);
        if (*end >= header->text->len)
            VF_TRY(read_more(header, err));
        char letter = header->text->str[*end];
        if (letter == '\n')
            break;
        if (letter == '\0')
            return vf_fail(err, VF_EFORMAT, "%s: the header is not plain text (ASCII or UTF-8)",
                           path);
        if (has_returned && g_ascii_isgraph(letter))
            return vf_fail(err, VF_EFORMAT,
                           "%s: lines end with CR alone; save the header with LF or CRLF", path);
        has_returned |= letter == '\r';
    }
    return VF_OK;
}

vf_status vf_text_header_line(vf_text_header *header, char **line, vf_error **err)
{
    *line = NULL;
    size_t start = header->position, end = start;
    if (start == header->file->size)
        return VF_OK;
    if (++header->lines > VF_MOST_HEADER_LINES)
        return vf_fail(err, VF_EFORMAT, "%s: the header is longer than the limit of %d lines",
                       header->file->path, VF_MOST_HEADER_LINES);
    VF_TRY(find_line_end(header, &end, err));
    header->position = MIN(end + 1, header->file->size);
    g_free(header->line);
    header->line = g_strndup(header->text->str + start, end - start);
    *line = g_strstrip(header->line);
    return VF_OK;
}

uint64_t vf_text_header_position(const vf_text_header *header)
{
    return header->position;
}

char *vf_plain_field_name(const char *name)
{
    GString *plain = g_string_new(NULL);
    for (; *name; name++)
        if (g_ascii_isgraph(*name))
            g_string_append_c(plain, g_ascii_tolower(*name));
    return g_string_free(plain, FALSE);
}

void vf_text_header_set(vf_text_header *header, const char *name, const char *value)
{
    char *copy = g_strdup(value);
    g_tree_insert(header->fields, vf_plain_field_name(name), g_strstrip(copy));
}

const char *vf_text_header_get(const vf_text_header *header, const char *name)
{
    g_autofree char *plain = vf_plain_field_name(name);
    return g_tree_lookup(header->fields, plain);
}

vf_status vf_text_header_refuse(const vf_text_header *header, const char *name, const char *wanted,
                                vf_error **err)
{
    const char *value = vf_text_header_get(header, name), *path = header->file->path;
    if (!value)
        return vf_fail(err, VF_EFORMAT, "%s: the header has no '%s' field", path, name);
    return vf_fail(err, VF_EFORMAT, "%s: '%s' is '%.200s', but it must be %s", path, name, value,
                   wanted);
}

char *vf_text_header_entry(const vf_text_header *header, const char *name, int index)
{
    const char *text = vf_text_header_get(header, name);
    if (!text)
        return NULL;
    bool quoted = strchr(text, '"');
    g_auto(GStrv) parts = quoted ? g_strsplit(text, "\"", -1) : vf_split_words(text);
    int at = quoted ? 2 * index + 1 : index;
    return (guint)at < g_strv_length(parts) ? g_strdup(parts[at]) : NULL;
}

char **vf_split_words(const char *text)
{
    char **words = g_strsplit_set(text, " \t", -1), **kept = words;
    for (char **word = words; *word; word++) {
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
    return words;
}

static bool parse_numbers(const char *text, int count, double *values)
{
    g_auto(GStrv) words = vf_split_words(text);
    bool valid = g_strv_length(words) == (guint)count;
    for (int i = 0; i < count && valid; i++)
        valid = vf_parse_number(words[i], &values[i]);
    return valid;
}

vf_status vf_text_header_numbers(const vf_text_header *header, const char *name, int count,
                                 double *values, vf_error **err)
{
    const char *text = vf_text_header_get(header, name);
    if (!text || parse_numbers(text, count, values))
        return VF_OK;
    g_autofree char *wanted = vf_format("%d numbers with spaces between them, such as 0.5", count);
    return vf_text_header_refuse(header, name, wanted, err);
}

vf_status vf_text_header_integers(const vf_text_header *header, const char *name, int count,
                                  int64_t least, int64_t most, int64_t *values, vf_error **err)
{
    double numbers[VF_MOST_FIELD_VALUES];
    for (int i = 0; i < count; i++)
        numbers[i] = (double)values[i];
    const char *text = vf_text_header_get(header, name);
    bool valid = !text || parse_numbers(text, count, numbers);
    for (int i = 0; i < count && valid; i++) {
        valid = numbers[i] >= (double)least && numbers[i] <= (double)most &&
                numbers[i] == floor(numbers[i]);
        values[i] = valid ? (int64_t)numbers[i] : least;
    }
    if (valid)
        return VF_OK;
    g_autofree char *wanted = vf_format("%d whole number%s from %.0f to %.0f", count,
                                        count > 1 ? "s" : "", (double)least, (double)most);
    return vf_text_header_refuse(header, name, wanted, err);
}

void vf_append_numbers(GString *text, const double *values, int count, char separator)
{
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(text, separator);
        g_string_append(text, vf_number_text(values[i] == 0 ? 0 : values[i]).text);
    }
}
