/* Comma-separated values, and their relatives with other delimiters. */
#ifndef VF_CORE_CSV_H
#define VF_CORE_CSV_H

#include <glib.h>
#include <voxflow/base.h>

enum { VF_CSV_MOST_COLUMNS = 16384 }; /* as in spreadsheets */

typedef struct vf_csv_reader {
    const char *path, *at;
    char delimiter; /* 0 for a single column */
    int line;       /* where the last row began */
    int lines_read;
    bool *quoted; /* optional: gets a flag for each cell of a row, so needs room for the most */
} vf_csv_reader;

/* Takes the row at `reader->at`, which must not be the end. The caller owns *cells. */
vf_status vf_csv_read_row(vf_csv_reader *reader, GStrv *cells, vf_error **err);

/* Appends a cell, with quotes if it needs them or if `quote` is set. */
void vf_csv_append(GString *line, const char *cell, bool quote);

/* The same, with an apostrophe before what a spreadsheet would run as a formula. */
void vf_csv_append_guarded(GString *line, const char *cell, bool quote);

/* Takes that apostrophe away again. */
void vf_csv_unguard(char *cell);

#endif
