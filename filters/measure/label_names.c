#include "filters/measure/label_names.h"

#include "core/private/palette.h"

const char *vf_label_name(const vf_label_set *set, double value)
{
    const vf_label *label = vf_find_label(set, value);
    return label ? label->name : "";
}

char *vf_plain_label_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1), *lower = g_utf8_casefold(valid, -1);
    return g_strstrip(g_strdelimit(g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT), "_-", ' '));
}

GArray *vf_label_array_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(vf_label));
}

vf_label_set *vf_label_set_of_array(const GArray *labels)
{
    vf_label_set *set = NULL;
    vf_label_set_new((const vf_label *)(void *)labels->data, labels->len, &set, NULL);
    return set;
}

vf_label_set *vf_label_set_from_run(const vf_plan *plan G_GNUC_UNUSED,
                                    const void *args G_GNUC_UNUSED,
                                    vf_label_set *const *inputs G_GNUC_UNUSED)
{
    return NULL;
}

void vf_forget_label_names(vf_image *image)
{
    VF_AUTO(vf_label_set) empty = NULL;
    if (vf_image_label_set(image) && vf_label_set_new(NULL, 0, &empty, NULL) == VF_OK)
        vf_image_set_label_set(image, empty, NULL);
}

static bool has_names(const vf_label_set *set)
{
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        if (*vf_label_set_at(set, i)->name)
            return true;
    }
    return false;
}

void vf_job_set_table_of_labels(vf_job *job, vf_table *table, const vf_label_set *set)
{
    vf_job_set_output_table(job, 0, table);
    if (!set || !(vf_plan_frames(vf_job_plan(job)).count || has_names(set)))
        return;
    size_t columns = vf_table_column_count(table);
    g_autofree const char **headings = g_new0(const char *, columns + 2);
    g_autofree double *cells = g_new0(double, columns + 1);
    for (size_t column = 0; column < columns; column++)
        headings[column + (column > 0)] = vf_table_column_name(table, column);
    headings[1] = "name";
    VF_AUTO(vf_table) named = vf_table_new(headings);
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        for (size_t column = 0; column < columns; column++)
            cells[column + (column > 0)] = vf_table_number(table, row, column);
        vf_table_set_text(named, vf_table_add_row(named, cells), 1, vf_label_name(set, cells[0]));
    }
    vf_job_set_output_table(job, 0, named);
}
