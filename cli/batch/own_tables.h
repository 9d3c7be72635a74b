/* The CSV files that a batch writes, and reads again after a spreadsheet may have saved them. */
#ifndef VF_CLI_BATCH_OWN_TABLES_H
#define VF_CLI_BATCH_OWN_TABLES_H

#include "cli/cli.h"
#include "core/base/csv.h"

/* Writes cells, ended by NULL, so that a spreadsheet takes none of them for a formula. */
void own_table_write_row(FILE *stream, const char *first, const char *const *others);

/* A reader for any encoding and delimiter. It points into *text, which the caller frees. */
vf_status own_table_open(const char *path, char **text, vf_csv_reader *reader, vf_error **err);

/*
 * Appends a GStrv for each row, with the cells as they were given to own_table_write_row. Returns
 * false if the file cannot be read to its end.
 */
bool own_table_read(const char *path, GPtrArray *rows);

#endif
