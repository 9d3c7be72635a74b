/* A table's rows as CSV, TSV or the members of a JSON array. */
#ifndef VF_IO_TABLE_TEXT_H
#define VF_IO_TABLE_TEXT_H

#include <glib.h>
#include <voxflow/table.h>

/* These two append a line without its end. */
void vf_table_append_headings(GString *text, const vf_table *table, char delimiter);
void vf_table_append_row(GString *text, const vf_table *table, size_t row, char delimiter);

void vf_table_append_object(GString *text, const vf_table *table, size_t row);

#endif
