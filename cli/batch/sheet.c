#include "cli/batch/sheet.h"

#include "core/base/byte_order_mark.h"
#include "core/base/typed_text.h"

#include <string.h>

enum { MOST_BYTES = 64 << 20 };

/* NULL if the bytes are no text. */
static char *decode(const char *bytes, size_t length, bool *is_western)
{
    /* The first is what Excel calls Unicode text, and the second its plain CSV in the West. */
    bool is_wide = vf_is_utf16(bytes);
    const char *start = vf_after_byte_order_mark(bytes);
    *is_western = !is_wide && start == bytes && !g_utf8_validate(bytes, -1, NULL);
    const char *encoding = is_wide ? "UTF-16" : *is_western ? "WINDOWS-1252" : "UTF-8";
    g_autofree char *text =
        g_convert(start, bytes + length - start, "UTF-8", encoding, NULL, &length, NULL);
    return text && g_utf8_validate_len(text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

vf_status sheet_read(const char *path, char **text, bool *is_western, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (vf_read_small_file(path, MOST_BYTES, &bytes, &length, err) != VF_OK)
        return VF_EUSAGE;
    *text = decode(bytes, length, is_western);
    if (!*text)
        return vf_fail(err, VF_EUSAGE, "%s is not UTF-8 text; save it as \"CSV UTF-8\"", path);
    return VF_OK;
}

bool sheet_take_declared_delimiter(csv_reader *reader)
{
    if (g_ascii_strncasecmp(reader->at, "sep=", 4) != 0 ||
        !(g_ascii_ispunct(reader->at[4]) || reader->at[4] == '\t'))
        return false;
    reader->delimiter = reader->at[4];
    reader->at += 5;
    return true;
}

/* The first one outside quotes in the headings. */
static char delimiter_of(const char *text)
{
    for (bool is_quoted = false; *text && (is_quoted || !strchr("\r\n", *text)); text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted && strchr(",;\t", *text))
            return *text;
    }
    return ',';
}

vf_status sheet_open_own_file(const char *path, char **text, csv_reader *reader, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    VF_TRY(vf_read_small_file(path, G_MAXSIZE, &bytes, &length, err));
    *text = decode(bytes, length, &(bool){ false });
    if (!*text)
        *text = g_utf8_make_valid(bytes, -1);
    *reader = (csv_reader){ path, *text, delimiter_of(*text) };
    if (sheet_take_declared_delimiter(reader))
        reader->at += strspn(reader->at, "\r\n");
    return VF_OK;
}

bool sheet_read_own_file(const char *path, GPtrArray *rows)
{
    g_autofree char *text = NULL;
    csv_reader reader;
    if (sheet_open_own_file(path, &text, &reader, NULL) != VF_OK)
        return false;
    while (*reader.at) {
        g_auto(GStrv) cells = NULL;
        if (csv_read_row(&reader, &cells, NULL) != VF_OK)
            return false;
        for (char **cell = cells; *cell; cell++)
            csv_unmark(*cell);
        if (sheet_first_text(cells))
            g_ptr_array_add(rows, g_steal_pointer(&cells));
    }
    return true;
}

static void trim(char *cell)
{
    char *start = cell, *end = cell + strlen(cell);
    while (vf_blank_length(start))
        start += vf_blank_length(start);
    while (start < end && vf_blank_length(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    memmove(cell, start, (size_t)(end - start));
    cell[end - start] = '\0';
}

const char *sheet_first_text(char **cells)
{
    while (*cells && !**cells)
        cells++;
    return *cells;
}

/* A sheet may end in a million of these, which are not worth splitting. */
static void skip_empty_lines(csv_reader *reader)
{
    for (const char *at = reader->at; *at; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            reader->at = at + 1;
            reader->lines_read++;
        } else if (*at != ' ' && *at != '\r' && *at != reader->delimiter) {
            return;
        }
    }
    reader->at = strchr(reader->at, '\0');
}

vf_status sheet_next_row(csv_reader *reader, GStrv *out, vf_error **err)
{
    for (skip_empty_lines(reader); *reader->at && !*out; skip_empty_lines(reader)) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(csv_read_row(reader, &cells, err));
        for (char **cell = cells; *cell; cell++)
            trim(*cell);
        if (sheet_first_text(cells))
            *out = g_steal_pointer(&cells);
    }
    return VF_OK;
}

void sheet_skip_line(csv_reader *reader)
{
    skip_empty_lines(reader);
    reader->at += strcspn(reader->at, "\r\n");
    skip_empty_lines(reader);
}

bool sheet_has_more_rows(const csv_reader *reader, size_t most)
{
    csv_reader ahead = *reader;
    for (skip_empty_lines(&ahead); *ahead.at && most > 0; most--)
        sheet_skip_line(&ahead);
    return *ahead.at;
}
