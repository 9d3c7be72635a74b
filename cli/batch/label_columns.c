#include "cli/batch/label_columns.h"

#include <string.h>

enum { VERTICES_COLUMN = NAME_COLUMN + 1 };

static void insert_column(GPtrArray *rows, guint column, const char *heading)
{
    for (guint row = 0; row < rows->len; row++) {
        guint count = g_strv_length(rows->pdata[row]);
        if (count < column)
            continue;
        char **cells = rows->pdata[row] = g_renew(char *, rows->pdata[row], count + 2);
        memmove((void *)&cells[column + 1], (void *)&cells[column],
                (count + 1 - column) * sizeof *cells);
        cells[column] = g_strdup(row ? "" : heading);
    }
}

static bool starts_without(const GPtrArray *rows, const char *first, const char *absent)
{
    const char *const *headings = rows->len ? rows->pdata[0] : NULL;
    return headings && g_strcmp0(headings[0], first) == 0 && !g_strv_contains(headings, absent);
}

label_columns label_columns_add(GPtrArray *rows)
{
    label_columns added = { .lacks_labels = starts_without(rows, "vertices", "label") };
    if (added.lacks_labels)
        insert_column(rows, LABEL_COLUMN, "label");
    added.lacks_names = starts_without(rows, "label", "name");
    if (added.lacks_names)
        insert_column(rows, NAME_COLUMN, "name");
    return added;
}

void label_columns_number_mask(GPtrArray *rows)
{
    for (guint row = 1; row < rows->len; row++) {
        char **cells = rows->pdata[row];
        if (g_strv_length(cells) <= VERTICES_COLUMN || g_str_equal(cells[VERTICES_COLUMN], "0"))
            continue;
        g_free(cells[LABEL_COLUMN]);
        cells[LABEL_COLUMN] = g_strdup("1");
    }
}
