/* Comma-separated values, and their relatives with other delimiters. */
#ifndef VF_CLI_BATCH_CSV_H
#define VF_CLI_BATCH_CSV_H

#include "cli/cli.h"

enum { CSV_MOST_COLUMNS = 16384 }; /* as in spreadsheets */

typedef struct csv_reader {
    const char *path, *at;
    char delimiter; /* 0 for a single column */
    int line;       /* where the last row began */
    int lines_read;
} csv_reader;

/* Takes the row at `reader->at`, which must not be the end. The caller owns *cells. */
vf_status csv_read_row(csv_reader *reader, GStrv *cells, vf_error **err);

/*
 * Appends a GStrv for each row of a file that csv_write_row has made, with the cells as they were
 * given. Returns false if the file cannot be read to its end, or is not UTF-8.
 */
bool csv_read_own_file(const char *path, GPtrArray *rows);

/* Writes cells, ended by NULL, so that a spreadsheet takes none of them for a formula. */
void csv_write_row(FILE *stream, const char *first, const char *const *others);

#endif
