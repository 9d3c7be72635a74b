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

/* Takes away the apostrophe that csv_write_row puts before a formula. */
void csv_unmark(char *cell);

/* Writes cells, ended by NULL, so that a spreadsheet takes none of them for a formula. */
void csv_write_row(FILE *stream, const char *first, const char *const *others);

#endif
