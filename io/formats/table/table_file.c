#include "io/formats/table/table_file.h"

#include "core/base/text.h"
#include "io/files/output_file.h"
#include "io/files/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_WRITE = 1 << 16 };

typedef struct vf_table_file {
    vf_output *output;
    vf_output_file *file;
    bool json;
    char *columns; /* as CSV's first line; NULL before the first table */
    size_t rows;
    GString *unwritten;
} vf_table_file;

static bool takes_name(const char *path)
{
    return vf_path_has_extension(path, ".csv") || vf_path_has_extension(path, ".json");
}

static vf_status open_file(const char *path, vf_table_file **out, vf_error **err)
{
    VF_AUTO(vf_output) output = vf_output_new();
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(output, path, &file, err));
    bool json = vf_path_has_extension(path, ".json");
    *out = g_new(vf_table_file, 1);
    **out =
        (vf_table_file){ VF_MOVE(output), file, json, .unwritten = g_string_new(json ? "[" : "") };
    return VF_OK;
}

static void close_file(void *data)
{
    vf_table_file *file = data;
    if (!file)
        return;
    vf_output_free(file->output);
    g_free(file->columns);
    g_string_free(file->unwritten, TRUE);
    g_free(file);
}

static void append_finite(GString *text, double value)
{
    if (value == trunc(value) && fabs(value) < 0x1p63)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (int64_t)value);
    else
        g_string_append(text, vf_number_text(value).text);
}

static void append_csv_text(GString *text, const char *cell)
{
    /* A spreadsheet would run such a cell as a formula; an apostrophe marks it as text. */
    bool formula = *cell && strchr("=+-@\t\r", *cell);
    bool quoted = formula || strpbrk(cell, ",;\"\r\n\t");
    g_string_append(text, quoted ? "\"" : "");
    g_string_append(text, formula ? "'" : "");
    for (; *cell; cell++)
        g_string_append_len(text, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    g_string_append(text, quoted ? "\"" : "");
}

static void append_csv_row(GString *text, const vf_table *table, size_t row)
{
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *cell = vf_table_text(table, row, column);
        double number = vf_table_number(table, row, column);
        g_string_append(text, column ? "," : "");
        if (cell)
            append_csv_text(text, cell);
        else if (isfinite(number))
            append_finite(text, number);
        else if (isnan(number))
            g_string_append(text, "NaN");
        else
            g_string_append(text, number < 0 ? "-Inf" : "Inf");
    }
    g_string_append_c(text, '\n');
}

static void append_json_text(GString *text, const char *cell)
{
    g_autofree char *valid = g_utf8_make_valid(cell, -1);
    json_auto_t *string = json_string(valid);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(text, quoted);
    free(quoted);
}

static void append_json_row(GString *text, const vf_table *table, size_t row, bool first)
{
    g_string_append(text, first ? "\n  {" : ",\n  {");
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *cell = vf_table_text(table, row, column);
        double number = vf_table_number(table, row, column);
        g_string_append(text, column ? ", " : "");
        append_json_text(text, vf_table_column_name(table, column));
        g_string_append(text, ": ");
        if (cell)
            append_json_text(text, cell);
        else if (isfinite(number))
            append_finite(text, number);
        else
            g_string_append(text, "null");
    }
    g_string_append_c(text, '}');
}

static vf_status flush(vf_table_file *file, vf_error **err)
{
    VF_TRY(vf_output_file_append(file->file, file->unwritten->str, file->unwritten->len, err));
    g_string_truncate(file->unwritten, 0);
    return VF_OK;
}

static vf_status append_table(vf_table_file *file, const vf_table *table, vf_error **err)
{
    g_autoptr(GString) columns = g_string_new(NULL);
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        g_string_append(columns, column ? "," : "");
        append_csv_text(columns, vf_table_column_name(table, column));
    }
    if (!file->columns && !file->json)
        g_string_append_printf(file->unwritten, "%s\n", columns->str);
    if (!file->columns)
        file->columns = g_strdup(columns->str);
    if (strcmp(file->columns, columns->str) != 0)
        return vf_fail(err, VF_EDATA, "the columns change between frames, from %s to %s",
                       file->columns, columns->str);

    for (size_t row = 0; row < vf_table_row_count(table); row++, file->rows++) {
        if (file->json)
            append_json_row(file->unwritten, table, row, file->rows == 0);
        else
            append_csv_row(file->unwritten, table, row);
        if (file->unwritten->len >= BYTES_PER_WRITE)
            VF_TRY(flush(file, err));
    }
    return VF_OK;
}

static vf_status write_table(vf_job *job, const vf_write_args *args)
{
    vf_plan *plan = vf_job_plan(job);
    if (vf_job_is_first_frame(job)) {
        vf_table_file *file = NULL;
        vf_status status = open_file(args->path, &file, vf_job_error(job));
        vf_plan_set_state(plan, file, close_file);
        VF_TRY(status);
    }
    return append_table(vf_plan_state(plan), vf_job_input_table(job, 0), vf_job_error(job));
}

static vf_status commit(vf_job *job, const vf_write_args *args)
{
    (void)args;
    vf_table_file *file = vf_plan_state(vf_job_plan(job));
    vf_error **err = vf_job_error(job);
    g_string_append(file->unwritten, file->json ? "\n]\n" : "");
    VF_TRY(flush(file, err));
    return vf_output_commit(file->output, err);
}

const vf_kind_files vf_table_files = {
    .kind = VF_TABLE,
    .noun = "a table",
    .maker = "stats",
    .advice = "a table is written as .csv or .json",
    .takes_name = takes_name,
    .write = write_table,
    .commit = commit,
};
