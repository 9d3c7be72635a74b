#include "filters/alignment/pairs.h"

#include <string.h>

void vf_pairs_clear(vf_pairs *pairs)
{
    g_free(pairs->moving);
    g_free(pairs->fixed);
    g_free(pairs->rows);
    g_strfreev(pairs->names);
}

static char *cell_text(const vf_table *table, size_t row, size_t column)
{
    const char *text = vf_table_text(table, row, column);
    double number = vf_table_number(table, row, column);
    return g_strstrip(text || isnan(number) ? g_strdup(text ? text : "")
                                            : g_strdup_printf("%.15g", number));
}

/* NULL if the table lacks that column. */
static char **column_texts(const vf_table *table, const char *heading)
{
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        if (g_ascii_strcasecmp(vf_table_column_name(table, column), heading) != 0)
            continue;
        char **texts = g_new0(char *, vf_table_row_count(table) + 1);
        for (size_t row = 0; row < vf_table_row_count(table); row++)
            texts[row] = cell_text(table, row, column);
        return texts;
    }
    return NULL;
}

static const char *const name_columns[] = { "name", "label" };

/* From each name but "" to its place in the list. NULL if one repeats, for then they name nothing.
 */
static GHashTable *index_names(char **names)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = names; name && *name; name++) {
        if (**name && !g_hash_table_insert(places, *name, name))
            return NULL;
    }
    return g_steal_pointer(&places);
}

/* Sets the fixed row of each moving one that has a namesake, and returns how many have. */
static size_t match_names(char **moving, char **fixed, size_t *partners)
{
    g_autoptr(GHashTable) own = index_names(moving), places = index_names(fixed);
    size_t matches = 0;
    for (size_t row = 0; own && places && moving && moving[row]; row++) {
        char **place = g_hash_table_lookup(places, moving[row]);
        partners[row] = place ? (size_t)(place - fixed) : SIZE_MAX;
        matches += place != NULL;
    }
    return matches;
}

/* Slicer's `label` is a spreadsheet's `name`, so all four ways count. The fullest match wins. */
static bool pair_by_name(const vf_table *moving, const vf_table *fixed, size_t *partners)
{
    size_t rows = vf_table_row_count(moving), most = 0;
    g_autofree size_t *tried = g_new(size_t, MAX(rows, 1));
    for (int way = 0; way < 4; way++) {
        g_auto(GStrv) own = column_texts(moving, name_columns[way / 2]);
        g_auto(GStrv) other = column_texts(fixed, name_columns[way % 2]);
        size_t matches = match_names(own, other, tried);
        if (matches > most)
            memcpy(partners, tried, rows * sizeof *tried);
        most = MAX(most, matches);
    }
    return most > 0;
}

static vf_status find_partners(vf_job *job, bool uses_names, size_t *partners)
{
    const vf_table *moving = vf_job_input_table(job, 0), *fixed = vf_job_input_table(job, 1);
    size_t rows = vf_table_row_count(moving);
    if (uses_names && pair_by_name(moving, fixed, partners))
        return VF_OK;
    if (rows != vf_table_row_count(fixed))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "there are %zu moving points and %zu fixed ones; give each a partner in the "
                       "same row, or of the same `name` or `label`",
                       rows, vf_table_row_count(fixed));
    for (size_t row = 0; row < rows; row++)
        partners[row] = row;
    return VF_OK;
}

vf_status vf_pair_points(vf_job *job, bool uses_names, vf_pairs *out)
{
    const vf_table *table = vf_job_input_table(job, 0);
    size_t rows = vf_table_row_count(table);
    g_autofree vf_xyz *fixed = NULL;
    out->rows = g_new0(size_t, MAX(rows, 1));
    out->fixed = g_new(vf_xyz, MAX(rows, 1));
    VF_TRY(vf_fit_input_points(job, 0, &out->moving));
    VF_TRY(vf_fit_input_points(job, 1, &fixed));
    VF_TRY(find_partners(job, uses_names, out->rows));
    for (size_t row = 0; row < rows; row++) {
        size_t partner = out->rows[row];
        if (partner == SIZE_MAX || isnan(out->moving[row].v[0]) || isnan(fixed[partner].v[0]))
            continue;
        out->moving[out->count] = out->moving[row];
        out->fixed[out->count] = fixed[partner];
        out->rows[out->count++] = row;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(name_columns) && !out->names; i++)
        out->names = column_texts(table, name_columns[i]);
    size_t left_out = rows + vf_table_row_count(vf_job_input_table(job, 1)) - 2 * out->count;
    if (left_out)
        vf_plan_warn(vf_job_plan(job),
                     "%zu of the points in the two tables lack a position or a partner, and are "
                     "left out",
                     left_out);
    return VF_OK;
}
