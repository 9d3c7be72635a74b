/* Rows of text, as spreadsheets save them. */
#ifndef VF_CORE_SHEET_H
#define VF_CORE_SHEET_H

#include "core/base/csv.h"

#define VF_WESTERN_WARNING "it is not UTF-8, so it is read as Windows-1252"

/*
 * The bytes, which a zero follows, as UTF-8 without a byte order mark; NULL if they are no text.
 * *is_western tells that Windows-1252 was assumed.
 */
char *vf_sheet_decode(const char *bytes, size_t length, bool *is_western);

/* The same for a file of at most so many bytes. */
vf_status vf_sheet_read(const char *path, size_t most, char **text, bool *is_western,
                        vf_error **err);

/* Takes the delimiter from a first line such as `sep=;`, and passes over it. False without one. */
bool vf_sheet_take_declared_delimiter(vf_csv_reader *reader);

/* Passes over lines that hold only spaces and delimiters. */
void vf_sheet_skip_empty_lines(vf_csv_reader *reader);

/* Passes over the next line that is not blank, whatever it holds. */
void vf_sheet_skip_line(vf_csv_reader *reader);

/*
 * The next row that is not blank, with its cells trimmed. *out stays NULL at the end. If the reader
 * records quotes, a quoted cell is not trimmed, and is never blank.
 */
vf_status vf_sheet_next_row(vf_csv_reader *reader, GStrv *out, vf_error **err);

/* NULL for a blank row. */
const char *vf_sheet_first_text(char **cells);

#endif
