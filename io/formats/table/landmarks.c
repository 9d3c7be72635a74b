#include "io/formats/table/landmarks.h"

#include "io/formats/table/cells.h"

#include <math.h>
#include <voxflow/points.h>

size_t vf_landmark_add(vf_table *table, const vf_landmark *landmark)
{
    const double *at = landmark->position;
    double sign = landmark->is_ras ? -1 : 1;
    /* Adding zero turns -0 into 0. */
    double numbers[VF_LANDMARK_COLUMN_COUNT + 2] = {
        NAN, sign * at[0] + 0.0, sign * at[1] + 0.0, at[2], NAN, landmark->markup,
    };
    size_t row = vf_table_add_row(table, numbers);
    vf_table_set_text(table, row, 0, landmark->label ? landmark->label : "");
    vf_table_set_text(table, row, 4, landmark->description ? landmark->description : "");
    return row;
}

char *vf_landmark_text(const vf_table *table, size_t row, const char *name)
{
    GString *text = g_string_new("");
    for (size_t column = 0; column < vf_table_column_count(table) && !text->len; column++) {
        if (g_ascii_strcasecmp(vf_table_column_name(table, column), name) != 0)
            continue;
        if (vf_table_text(table, row, column))
            g_string_append(text, vf_table_text(table, row, column));
        else if (!isnan(vf_table_number(table, row, column)))
            vf_cell_append_number(text, vf_table_number(table, row, column));
    }
    g_autofree char *bytes = g_string_free(text, FALSE);
    return g_utf8_make_valid(bytes, -1);
}

char *vf_landmark_label(const vf_table *table, size_t row)
{
    g_autofree char *name = vf_landmark_text(table, row, "name");
    return *name ? g_steal_pointer(&name) : vf_landmark_text(table, row, "label");
}

void vf_landmarks_warn_of_rest(const vf_table *table, const char *const *kept, const char *path,
                               const vf_warnings *warnings)
{
    size_t axes[3] = { 0 };
    vf_point_columns(table, axes, NULL);
    g_autoptr(GString) rest = g_string_new("");
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *name = vf_table_column_name(table, column);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (column != axes[0] && column != axes[1] && column != axes[2] &&
            !g_strv_contains(kept, lower))
            g_string_append_printf(rest, "%s%s", rest->len ? ", " : "", name);
    }
    if (rest->len)
        vf_warn(warnings, "%s: markups have no place for these columns, which .csv would keep: %s",
                path, rest->str);
}
