#include "io/formats/table/fcsv.h"

#include "core/base/file_limits.h"
#include "core/base/sheet.h"
#include "core/base/text.h"
#include "io/formats/table/cells.h"
#include "io/formats/table/landmarks.h"

#include <math.h>
#include <string.h>
#include <voxflow/points.h>

#define COLUMNS "id,x,y,z,ow,ox,oy,oz,vis,sel,lock,label,desc,associatedNodeID"
#define COLUMNS_OF_SLICER_3 "label,x,y,z,sel,vis"

/* Slicer 5 adds two cells without headings. The first is 2 for a point that has been placed. */
enum { STATUS_COLUMN = 14 };

/* The value of a leading remark "# key = value"; NULL without one. */
static char *remark_value(const char *text, const char *key)
{
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n")) {
        const char *at = text + 1 + strspn(text + 1, " \t");
        text += strcspn(text, "\r\n");
        if (g_ascii_strncasecmp(at, key, strlen(key)) != 0)
            continue;
        at += strlen(key);
        at += strspn(at, " \t=");
        /* A spreadsheet pads the line with delimiters. */
        while (text > at && strchr(" \t,;", text[-1]))
            text--;
        return g_strndup(at, (size_t)(text - at));
    }
    return NULL;
}

static bool has_remark(const char *text, const char *key)
{
    g_autofree char *value = remark_value(text, key);
    return value != NULL;
}

bool vf_is_fcsv(const char *text)
{
    return has_remark(text, "Markups fiducial file") || has_remark(text, "Fiducial List file") ||
           has_remark(text, "CoordinateSystem");
}

static vf_status read_system(const char *path, const char *text, bool *is_ras, vf_error **err)
{
    g_autofree char *system = remark_value(text, "CoordinateSystem");
    *is_ras = system ? g_strv_contains(VF_WORDS("RAS", "0"), system)
                     : has_remark(text, "Fiducial List file");
    if (*is_ras || (system && g_strv_contains(VF_WORDS("LPS", "1"), system)))
        return VF_OK;
    if (system)
        return vf_fail(err, VF_EFORMAT, "%s: CoordinateSystem is '%.20s', not LPS or RAS", path,
                       system);
    return vf_fail(err, VF_EFORMAT,
                   "%s does not say whether it is in LPS or RAS; start it with a line such as "
                   "'# CoordinateSystem = LPS'",
                   path);
}

/* The index of each cell that is used. One that is absent is past the end of any row. */
struct layout {
    guint axes[3], label, description, status;
};

static guint index_of(char **names, const char *name)
{
    for (guint i = 0; names[i]; i++) {
        if (g_str_equal(g_strstrip(names[i]), name))
            return i;
    }
    return VF_CSV_MOST_COLUMNS;
}

static struct layout read_layout(const char *text)
{
    g_autofree char *stated = remark_value(text, "columns");
    const char *usual = has_remark(text, "Fiducial List file") ? COLUMNS_OF_SLICER_3 : COLUMNS;
    g_auto(GStrv) names = g_strsplit(stated ? stated : usual, ",", VF_CSV_MOST_COLUMNS);
    return (struct layout){ { index_of(names, "x"), index_of(names, "y"), index_of(names, "z") },
                            index_of(names, "label"),
                            index_of(names, "desc"),
                            g_strv_length(names) == STATUS_COLUMN ? STATUS_COLUMN
                                                                  : VF_CSV_MOST_COLUMNS };
}

static const char *cell_at(char **cells, guint index)
{
    return index < g_strv_length(cells) ? cells[index] : "";
}

static vf_status read_point(const vf_csv_reader *reader, char **cells, const struct layout *layout,
                            vf_landmark *landmark, vf_error **err)
{
    for (char **cell = cells; *cell; cell++)
        vf_csv_unguard(*cell);
    landmark->label = cell_at(cells, layout->label);
    landmark->description = cell_at(cells, layout->description);
    bool is_placed = !g_strv_contains(VF_WORDS("0", "1", "3"), cell_at(cells, layout->status));
    for (int axis = 0; axis < 3; axis++) {
        const char *cell = cell_at(cells, layout->axes[axis]);
        landmark->position[axis] = NAN;
        if (is_placed && !vf_parse_number(cell, &landmark->position[axis]))
            return vf_fail(err, VF_EFORMAT,
                           "%s:%d: %c is '%.40s', which is no number; cells are split at commas, "
                           "and decimals take a point",
                           reader->path, reader->line, "xyz"[axis], cell);
    }
    return VF_OK;
}

vf_status vf_fcsv_read(const char *path, const char *text, vf_table **out, vf_error **err)
{
    vf_landmark landmark = { 0 };
    VF_TRY(read_system(path, text, &landmark.is_ras, err));
    struct layout layout = read_layout(text);
    g_autofree bool *quoted = g_new(bool, VF_CSV_MOST_COLUMNS);
    vf_csv_reader reader = { path, text, ',', .quoted = quoted };
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS(VF_LANDMARK_COLUMNS));
    for (vf_sheet_skip_empty_lines(&reader); *reader.at;) {
        if (reader.at[strspn(reader.at, " \t")] == '#') {
            vf_sheet_skip_line(&reader);
            continue;
        }
        g_auto(GStrv) cells = NULL;
        VF_TRY(vf_sheet_next_row(&reader, &cells, err));
        if (!cells)
            break;
        VF_TRY(read_point(&reader, cells, &layout, &landmark, err));
        if (vf_landmark_add(table, &landmark) >= VF_MOST_TABLE_CELLS / VF_LANDMARK_COLUMN_COUNT)
            return vf_fail(err, VF_EFORMAT, "%s: a table may have at most %d cells", path,
                           VF_MOST_TABLE_CELLS);
    }
    *out = VF_MOVE(table);
    return VF_OK;
}

vf_status vf_fcsv_write(const vf_table *table, GString *text, vf_error **err)
{
    g_autofree double *positions = NULL;
    VF_TRY(vf_table_points(table, &positions, err));
    g_string_append(text, "# Markups fiducial file version = 5.0\n# CoordinateSystem = LPS\n"
                          "# columns = " COLUMNS "\n");
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        g_autofree char *label = vf_landmark_label(table, row);
        g_autofree char *description = vf_landmark_text(table, row, "description");
        /* Many programs ignore the status, and would take a point that is not placed for zero. */
        if (isnan(positions[3 * row]) || strpbrk(label, "\r\n") || strpbrk(description, "\r\n"))
            return vf_fail(err, VF_EDATA,
                           "point %zu has no position, or a line break in its text, which .fcsv "
                           "cannot hold; write .mrk.json",
                           row + 1);
        g_string_append_printf(text, "%zu", row + 1);
        for (int axis = 0; axis < 3; axis++) {
            g_string_append_c(text, ',');
            vf_cell_append_number(text, positions[3 * row + axis]);
        }
        g_string_append(text, ",0,0,0,1,1,1,0,");
        vf_csv_append_guarded(text, label, false);
        g_string_append_c(text, ',');
        vf_csv_append_guarded(text, description, false);
        g_string_append(text, ",\n");
    }
    return VF_OK;
}
