/* Columns that only some cases' tables have. `rows` are string vectors, the headings first. */
#ifndef VF_CLI_LABEL_COLUMNS_H
#define VF_CLI_LABEL_COLUMNS_H

#include <glib.h>
#include <stdbool.h>

enum { LABEL_COLUMN, NAME_COLUMN };

/* `mesh-stats` of a mask has no labels, and a table of labels has names only if they are known. */
typedef struct label_columns {
    bool lacks_labels, lacks_names;
} label_columns;

/* Adds them with empty cells, and tells which it has added. */
label_columns label_columns_add(GPtrArray *rows);

/* For a table that lacked labels, among others that have them: a mask is label 1. */
void label_columns_number_mask(GPtrArray *rows);

#endif
