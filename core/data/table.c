#include "core/base/misuse.h"

#include <glib.h>
#include <math.h>
#include <voxflow/table.h>

struct cell {
    double number;
    const char *text;
};

struct vf_table {
    char **columns;
    size_t column_count, row_count;
    GArray *cells;
    GStringChunk *texts;
};

vf_table *vf_table_new(const char *const *columns)
{
    vf_table *table = g_atomic_rc_box_new0(vf_table);
    table->columns = g_strdupv((char **)columns);
    table->column_count = g_strv_length(table->columns);
    table->cells = g_array_new(FALSE, FALSE, sizeof(struct cell));
    table->texts = g_string_chunk_new(256);
    return table;
}

vf_table *vf_table_ref(vf_table *table)
{
    return g_atomic_rc_box_acquire(table);
}

static void clear_table(void *data)
{
    vf_table *table = data;
    g_strfreev(table->columns);
    g_array_unref(table->cells);
    g_string_chunk_free(table->texts);
}

void vf_table_unref(vf_table *table)
{
    if (table)
        g_atomic_rc_box_release_full(table, clear_table);
}

size_t vf_table_column_count(const vf_table *table)
{
    return table->column_count;
}

size_t vf_table_row_count(const vf_table *table)
{
    return table->row_count;
}

const char *vf_table_column_name(const vf_table *table, size_t column)
{
    return column < table->column_count ? table->columns[column] : NULL;
}

size_t vf_table_add_row(vf_table *table, const double *numbers)
{
    for (size_t column = 0; column < table->column_count; column++) {
        struct cell cell = { .number = numbers ? numbers[column] : NAN };
        g_array_append_val(table->cells, cell);
    }
    return table->row_count++;
}

static struct cell *cell_at(const vf_table *table, size_t row, size_t column)
{
    static _Thread_local struct cell outside;
    if (row < table->row_count && column < table->column_count)
        return &g_array_index(table->cells, struct cell, row * table->column_count + column);
    vf_misuse_swap("used a cell outside its table");
    outside = (struct cell){ NAN };
    return &outside;
}

void vf_table_set_text(vf_table *table, size_t row, size_t column, const char *text)
{
    *cell_at(table, row, column) =
        (struct cell){ NAN, g_string_chunk_insert_const(table->texts, text) };
}

double vf_table_number(const vf_table *table, size_t row, size_t column)
{
    return cell_at(table, row, column)->number;
}

const char *vf_table_text(const vf_table *table, size_t row, size_t column)
{
    return cell_at(table, row, column)->text;
}
