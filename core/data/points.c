#include "core/base/text.h"

#include <math.h>
#include <string.h>
#include <voxflow/points.h>

struct convention {
    const char *names[3]; /* as plain_name gives them */
    double to_lps[3];
    bool is_fallback;
};

static const struct convention conventions[] = {
    { { "x", "y", "z" }, { 1, 1, 1 } },
    { { "l", "p", "s" }, { 1, 1, 1 } },
    { { "r", "a", "s" }, { -1, -1, 1 } },
    { { "centroidx", "centroidy", "centroidz" }, { 1, 1, 1 }, .is_fallback = true },
};

struct layout {
    const struct convention *convention;
    size_t columns[3];
};

/* "X [mm]" becomes "x". */
static char *plain_name(const char *heading)
{
    GString *name = g_string_new("");
    for (; *heading; heading++) {
        if (!strchr(" _()[]", *heading))
            g_string_append_c(name, g_ascii_tolower(*heading));
    }
    if (g_str_has_suffix(name->str, "mm"))
        g_string_truncate(name, name->len - 2);
    return g_string_free(name, FALSE);
}

/* How many columns have that name. *column is the last of them. */
static int find_columns(const vf_table *table, const char *wanted, size_t *column)
{
    int count = 0;
    for (size_t i = 0; i < vf_table_column_count(table); i++) {
        g_autofree char *name = plain_name(vf_table_column_name(table, i));
        if (g_str_equal(name, wanted)) {
            *column = i;
            count++;
        }
    }
    return count;
}

static vf_status find_layout(const vf_table *table, struct layout *out, vf_error **err)
{
    int sets = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++) {
        struct layout layout = { &conventions[i] };
        int ways = sets > 0 && layout.convention->is_fallback ? 0 : 1;
        for (int axis = 0; axis < 3; axis++)
            ways *=
                MIN(find_columns(table, layout.convention->names[axis], &layout.columns[axis]), 2);
        sets += ways;
        if (ways)
            *out = layout;
    }
    if (sets == 1)
        return VF_OK;
    bool is_flat = find_columns(table, "x", &(size_t){ 0 }) && !sets;
    vf_fail(err, VF_EDATA, "%s x,y,z or l,p,s in LPS mm, or r,a,s in RAS mm%s",
            sets ? "the table has several sets of coordinates; keep only one of"
                 : "the table holds no points, which need the columns",
            is_flat ? "; for 2D points, add a column z of zeros" : "");
    return VF_EDATA;
}

vf_status vf_point_columns(const vf_table *table, size_t columns[3], vf_error **err)
{
    struct layout layout;
    VF_TRY(find_layout(table, &layout, err));
    if (columns)
        memcpy(columns, layout.columns, sizeof layout.columns);
    return VF_OK;
}

static vf_status read_coordinate(const vf_table *table, size_t row, size_t column, double *value,
                                 vf_error **err)
{
    const char *text = vf_table_text(table, row, column);
    *value = vf_table_number(table, row, column);
    if (!text || !*text || vf_parse_number(text, value))
        return VF_OK;
    g_autofree char *hint = vf_lookalike_hint(text);
    return vf_fail(
        err, VF_EDATA, "%s of point %zu is '%s', which is no number%s%s",
        vf_table_column_name(table, column), row + 1, text, hint,
        strchr(text, ',')
            ? "; write decimals with a point, or give `read` the key decimal=comma or decimal=point"
            : "");
}

vf_status vf_table_points(const vf_table *table, double **points, vf_error **err)
{
    struct layout layout;
    VF_TRY(find_layout(table, &layout, err));
    size_t rows = vf_table_row_count(table), flag = 0;
    bool has_flag = find_columns(table, "defined", &flag);
    g_autofree double *values = g_new(double, 3 * MAX(rows, 1));
    for (size_t row = 0; row < rows; row++) {
        double *point = &values[3 * row];
        bool is_set = !has_flag || vf_table_number(table, row, flag) != 0;
        for (int axis = 0; axis < 3; axis++) {
            VF_TRY(read_coordinate(table, row, layout.columns[axis], &point[axis], err));
            is_set &= isfinite(point[axis]) != 0;
        }
        for (int axis = 0; axis < 3; axis++)
            point[axis] = is_set ? point[axis] * layout.convention->to_lps[axis] + 0.0 : NAN;
    }
    *points = g_steal_pointer(&values);
    return VF_OK;
}

vf_status vf_table_with_points(const vf_table *table, const double *points, int64_t frame,
                               vf_table **out, vf_error **err)
{
    struct layout layout;
    VF_TRY(find_layout(table, &layout, err));
    size_t columns = vf_table_column_count(table);
    g_autofree const char **names = g_new0(const char *, columns + 2);
    for (size_t column = 0; column < columns; column++)
        names[column] = vf_table_column_name(table, column);
    if (frame >= 0 && !g_strv_contains(names, "frame"))
        names[columns] = "frame";

    *out = vf_table_new(names);
    g_autofree double *numbers = g_new(double, columns + 1);
    g_autofree const char **texts = g_new(const char *, columns + 1);
    numbers[columns] = (double)frame;
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            numbers[column] = vf_table_number(table, row, column);
            texts[column] = vf_table_text(table, row, column);
        }
        for (int axis = 0; axis < 3; axis++) {
            numbers[layout.columns[axis]] =
                points[3 * row + axis] * layout.convention->to_lps[axis] + 0.0;
            texts[layout.columns[axis]] = NULL;
        }
        vf_table_add_row(*out, numbers);
        for (size_t column = 0; column < columns; column++) {
            if (texts[column])
                vf_table_set_text(*out, row, column, texts[column]);
        }
    }
    return VF_OK;
}
