#include "core/base/sheet.h"

#include "core/base/byte_order_mark.h"
#include "core/base/typed_text.h"

#include <string.h>

char *vf_sheet_decode(const char *bytes, size_t length, bool *is_western)
{
    /* Excel's "Unicode text" is UTF-16, and its plain CSV in the West is Windows-1252. */
    bool is_wide = vf_is_utf16(bytes);
    const char *start = vf_after_byte_order_mark(bytes);
    *is_western = !is_wide && start == bytes && !g_utf8_validate(bytes, -1, NULL);
    const char *encoding = is_wide ? "UTF-16" : *is_western ? "WINDOWS-1252" : "UTF-8";
    g_autofree char *text =
        g_convert(start, bytes + length - start, "UTF-8", encoding, NULL, &length, NULL);
    return text && g_utf8_validate_len(text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

vf_status vf_sheet_read(const char *path, size_t most, char **text, bool *is_western,
                        vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    VF_TRY(vf_read_small_file(path, most, &bytes, &length, err));
    *text = vf_sheet_decode(bytes, length, is_western);
    if (*text)
        return VF_OK;
    vf_fail(err, VF_EFORMAT, "%s is not UTF-8 text; save it as \"CSV UTF-8\"", path);
    return VF_EFORMAT;
}

bool vf_sheet_take_declared_delimiter(vf_csv_reader *reader)
{
    if (g_ascii_strncasecmp(reader->at, "sep=", 4) != 0 ||
        !(g_ascii_ispunct(reader->at[4]) || reader->at[4] == '\t'))
        return false;
    reader->delimiter = reader->at[4];
    reader->at += 5;
    return true;
}

/* A sheet may end in a million of these, which are not worth splitting. */
void vf_sheet_skip_empty_lines(vf_csv_reader *reader)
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

void vf_sheet_skip_line(vf_csv_reader *reader)
{
    vf_sheet_skip_empty_lines(reader);
    reader->at += strcspn(reader->at, "\r\n");
    vf_sheet_skip_empty_lines(reader);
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

vf_status vf_sheet_next_row(vf_csv_reader *reader, GStrv *out, vf_error **err)
{
    vf_sheet_skip_empty_lines(reader);
    while (*reader->at && !*out) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(vf_csv_read_row(reader, &cells, err));
        bool has_quotes = false;
        for (int column = 0; cells[column]; column++) {
            if (reader->quoted && reader->quoted[column])
                has_quotes = true;
            else
                trim(cells[column]);
        }
        if (has_quotes || vf_sheet_first_text(cells))
            *out = g_steal_pointer(&cells);
        vf_sheet_skip_empty_lines(reader);
    }
    return VF_OK;
}

const char *vf_sheet_first_text(char **cells)
{
    while (*cells && !**cells)
        cells++;
    return *cells;
}
