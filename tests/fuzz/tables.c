/* CSV, JSON and Slicer's markups. A table that is read must survive being written as CSV. */
#include "io/formats/table/csv_read.h"
#include "io/formats/table/table_read.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>
#include <voxflow/io.h>
#include <voxflow/points.h>

static bool same_cell(const vf_table *a, const vf_table *b, size_t row, size_t column)
{
    double first = vf_table_number(a, row, column), second = vf_table_number(b, row, column);
    return g_strcmp0(vf_table_text(a, row, column), vf_table_text(b, row, column)) == 0 &&
           (first == second || (isnan(first) && isnan(second)));
}

/* A column without a name is renamed, and quotes mean nothing if every cell has them. */
static bool is_promised_to_read_back(const vf_table *table, const char *csv)
{
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        if (!*vf_table_column_name(table, column))
            return false;
    }
    return g_ascii_isalpha(*csv) && g_ascii_strncasecmp(csv, "sep=", 4) != 0;
}

static void check_round_trip(const vf_table *table)
{
    g_autofree char *csv = vf_table_to_csv(table, true);
    if (!is_promised_to_read_back(table, csv))
        return;
    VF_AUTO(vf_table) again = NULL;
    VF_AUTO(vf_error) error = NULL;
    if (vf_csv_table_read(&(vf_table_request){ "again.csv" }, csv, &again, &error) != VF_OK)
        g_error("%s", vf_error_message(error));
    size_t rows = vf_table_row_count(table), columns = vf_table_column_count(table);
    if (vf_table_row_count(again) != rows || vf_table_column_count(again) != columns)
        g_error("the table reads back with another size");
    for (size_t cell = 0; cell < rows * columns; cell++) {
        if (!same_cell(table, again, cell / columns, cell % columns))
            g_error("a cell reads back changed");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const vf_table_request requests[] = {
        { "a.csv" },
        { "a.json" },
        { "a.fcsv" },
        { "a.txt", .columns = "x,y,z", .decimal_mark = ',' },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        fuzz_write_file(requests[i].path, data, size);
        VF_AUTO(vf_table) table = NULL;
        vf_error *err = NULL;
        if (!fuzz_succeeded(vf_read_table(&requests[i], &table, &err), &err))
            continue;
        check_round_trip(table);
        g_autofree double *points = NULL;
        fuzz_succeeded(vf_table_points(table, &points, &err), &err);
    }
    return 0;
}
