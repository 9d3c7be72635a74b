#include "io/text_header.h"

#include "core/base/text.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 4096, MOST_HEADER_BYTES = 16 << 20, MOST_DATA_FILES = 1 << 20 };

struct vf_text_header {
    vf_input_file *file;
    GString *text; /* the start of the file */
    size_t position;
    char *line;
    GHashTable *fields;
};

vf_status vf_text_header_open(const char *path, vf_text_header **out, vf_error **err)
{
    vf_input_file *file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    *out = g_new(vf_text_header, 1);
    **out = (vf_text_header){
        .file = file,
        .text = g_string_new(NULL),
        .position = vf_input_file_has(file, 0, "\xef\xbb\xbf", 3) ? 3 : 0,
        .fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return VF_OK;
}

void vf_text_header_free(vf_text_header *header)
{
    vf_input_file_free(header->file);
    g_string_free(header->text, TRUE);
    g_free(header->line);
    g_hash_table_unref(header->fields);
    g_free(header);
}

static vf_status read_more(vf_text_header *header, vf_error **err)
{
    size_t known = header->text->len;
    if (known >= MOST_HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: the header is longer than the limit of %s",
                       header->file->path, vf_bytes_text(MOST_HEADER_BYTES).text);
    size_t count = MIN(MAX(known, BLOCK_BYTES), header->file->size - known);
    g_string_set_size(header->text, known + count);
    return vf_input_file_read(header->file, known, header->text->str + known, count, err);
}

vf_status vf_text_header_line(vf_text_header *header, char **line, vf_error **err)
{
    *line = NULL;
    size_t start = header->position, end = start;
    for (; end < header->file->size; end++) {
        if (end >= header->text->len)
            VF_TRY(read_more(header, err));
        if (header->text->str[end] == '\0')
            return vf_fail(err, VF_EFORMAT, "%s: the header is not plain text (ASCII or UTF-8)",
                           header->file->path);
        if (header->text->str[end] == '\n')
            break;
    }
    if (start == header->file->size)
        return VF_OK;
    header->position = MIN(end + 1, header->file->size);
    g_free(header->line);
    header->line = g_strndup(header->text->str + start, end - start);
    *line = g_strstrip(header->line);
    if (strchr(*line, '\r') && end == header->file->size)
        return vf_fail(err, VF_EFORMAT,
                       "%s: lines end with CR alone; save the header with LF or CRLF",
                       header->file->path);
    return VF_OK;
}

uint64_t vf_text_header_position(const vf_text_header *header)
{
    return header->position;
}

static char *plain_name(const char *name)
{
    GString *plain = g_string_new(NULL);
    for (; *name; name++)
        if (!g_ascii_isspace(*name))
            g_string_append_c(plain, g_ascii_tolower(*name));
    return g_string_free(plain, FALSE);
}

void vf_text_header_set(vf_text_header *header, const char *name, const char *value)
{
    char *copy = g_strdup(value);
    g_hash_table_insert(header->fields, plain_name(name), g_strstrip(copy));
}

const char *vf_text_header_get(const vf_text_header *header, const char *name)
{
    g_autofree char *plain = plain_name(name);
    return g_hash_table_lookup(header->fields, plain);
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

static void add_path(const vf_text_header *header, const char *name, GPtrArray *paths)
{
    g_autofree char *folder = g_path_get_dirname(header->file->path);
    g_ptr_array_add(paths, g_path_is_absolute(name) ? g_strdup(name)
                                                    : g_build_filename(folder, name, NULL));
}

static vf_status add_listed(vf_text_header *header, GPtrArray *paths, vf_error **err)
{
    while (paths->len < MOST_DATA_FILES) {
        char *line = NULL;
        VF_TRY(vf_text_header_line(header, &line, err));
        if (!line)
            return VF_OK;
        if (*line)
            add_path(header, line, paths);
    }
    return vf_fail(err, VF_EFORMAT, "%s: too many data files", header->file->path);
}

/* The pattern is taken apart, since text from a file must never reach printf as a format. */
static vf_status add_numbered(const vf_text_header *header, const char *field,
                              const GMatchInfo *match, GPtrArray *paths, vf_error **err)
{
    enum { BEFORE = 1, ZEROS, WIDTH, AFTER, FIRST, LAST, STEP };
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int width = (int)g_ascii_strtoll(parts[WIDTH], NULL, 10);
    int64_t first = g_ascii_strtoll(parts[FIRST], NULL, 10);
    int64_t last = g_ascii_strtoll(parts[LAST], NULL, 10);
    int64_t step = parts[STEP] ? g_ascii_strtoll(parts[STEP], NULL, 10) : 1;
    int64_t count = step ? (last - first) / step + 1 : 0;
    if (count < 1 || count > MOST_DATA_FILES)
        return vf_text_header_refuse(header, field, "a pattern with its first, last and step", err);
    for (int64_t i = 0; i < count; i++) {
        g_autofree char *name = vf_format(*parts[ZEROS] ? "%s%0*d%s" : "%s%*d%s", parts[BEFORE],
                                          width, (int)(first + i * step), parts[AFTER]);
        add_path(header, name, paths);
        if (!g_file_test(paths->pdata[paths->len - 1], G_FILE_TEST_EXISTS))
            return vf_fail(err, VF_EIO, "%s: its data file %s is missing", header->file->path,
                           name);
    }
    return VF_OK;
}

vf_status vf_text_header_data_files(vf_text_header *header, const char *name, GPtrArray *paths,
                                    vf_error **err)
{
    const char *value = vf_text_header_get(header, name);
    if (!value || !*value)
        return vf_text_header_refuse(header, name, "the name of a file", err);
    if (g_regex_match_simple("^LIST(\\s+\\dD?)?$", value, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return add_listed(header, paths, err);

    g_autoptr(GRegex) numbered = g_regex_new("^([^%]*)%([0.]?)(\\d{0,2})[diu](\\S*)\\s+(-?\\d{1,9})"
                                             "\\s+(-?\\d{1,9})(?:\\s+(-?\\d{1,9}))?(?:\\s+\\d)?$",
                                             G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(numbered, value, 0, &match))
        return add_numbered(header, name, match, paths, err);
    add_path(header, value, paths);
    return VF_OK;
}

vf_status vf_data_file_name(const char *data_path, char **name, vf_error **err)
{
    g_autofree char *base = g_path_get_basename(data_path);
    if (strpbrk(base, "%\r\n"))
        return vf_fail(err, VF_EUSAGE,
                       "%s: a header cannot name a file with %% or a line break in its name; "
                       "choose another name",
                       data_path);
    bool misleads = g_ascii_isspace(*base) || g_str_has_prefix(base, "LIST");
    *name = g_strconcat(misleads ? "./" : "", base, NULL);
    return VF_OK;
}

void vf_append_numbers(GString *text, const double *values, int count, char separator)
{
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(text, separator);
        g_string_append(text, vf_number_text(values[i] == 0 ? 0 : values[i]).text);
    }
}

vf_status vf_skip_lines(const vf_input_file *file, int64_t count, uint64_t *position,
                        vf_error **err)
{
    while (count > 0) {
        if (*position >= file->size)
            return vf_fail_truncated(file->path, err);
        char block[BLOCK_BYTES];
        size_t length = MIN(sizeof block, file->size - *position), used = 0;
        VF_TRY(vf_input_file_read(file, *position, block, length, err));
        while (used < length && count > 0)
            count -= block[used++] == '\n';
        *position += used;
    }
    return VF_OK;
}
