/* Rows of text, as spreadsheets save them. */
#ifndef VF_CLI_BATCH_SHEET_H
#define VF_CLI_BATCH_SHEET_H

#include "cli/batch/csv.h"

/* The file as UTF-8, without a byte order mark. *is_western tells that Windows-1252 was assumed. */
vf_status sheet_read(const char *path, char **text, bool *is_western, vf_error **err);

/* Takes the delimiter from a first line such as `sep=;`, and passes over that. False without one.
 */
bool sheet_take_declared_delimiter(csv_reader *reader);

/*
 * For a table that voxflow wrote and a spreadsheet may have saved again: a reader of the bytes, in
 * whatever encoding and with whatever delimiter. It points into *text, which the caller frees.
 */
vf_status sheet_open_own_file(const char *path, char **text, csv_reader *reader, vf_error **err);

/*
 * Appends a GStrv for each row of such a file, with the cells as they were given to csv_write_row.
 * Returns false if it cannot be read to its end.
 */
bool sheet_read_own_file(const char *path, GPtrArray *rows);

/* The next row that is not blank, with its cells trimmed. *out stays NULL at the end. */
vf_status sheet_next_row(csv_reader *reader, GStrv *out, vf_error **err);

/* Passes over the next line that is not blank, whatever it holds. */
void sheet_skip_line(csv_reader *reader);

/* Whether more than so many lines ahead hold anything but delimiters. */
bool sheet_has_more_rows(const csv_reader *reader, size_t most);

/* NULL for a blank row. */
const char *sheet_first_text(char **cells);

#endif
