#include "io/formats/transform/itk_entry.h"

#include "core/base/file_limits.h"

static void clear_entry(void *data)
{
    vf_itk_entry *entry = data;
    vf_number_list_clear(&entry->parameters);
    vf_number_list_clear(&entry->fixed);
}

GArray *vf_itk_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(vf_itk_entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

vf_itk_entry *vf_itk_entries_add(GArray *entries, const char *class_name, int dims)
{
    vf_itk_entry entry = { .dims = dims };
    g_strlcpy(entry.class_name, class_name, sizeof entry.class_name);
    g_array_append_val(entries, entry);
    return &g_array_index(entries, vf_itk_entry, entries->len - 1);
}

vf_status vf_itk_entries_add_named(GArray *entries, const char *type_name, vf_error **err)
{
    if (entries->len >= VF_MOST_TRANSFORMS)
        return vf_fail(err, VF_EFORMAT, "it is past the limit of %d transforms",
                       VF_MOST_TRANSFORMS);
    if (!g_regex_match_simple("^[A-Za-z0-9]{1,79}_(double|float)(_[1-9]){2,3}$", type_name,
                              G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return vf_fail(err, VF_EFORMAT, "it holds something that is no ITK transform");
    g_auto(GStrv) parts = g_strsplit(type_name, "_", -1);
    int dims = g_ascii_digit_value(parts[2][0]);
    if (dims < 2 || dims > 3 || !g_str_equal(parts[2], parts[3]))
        return vf_fail(err, VF_EFORMAT, "its %s is neither 2D nor 3D", type_name);
    /* ITK adds the order of a B-spline unless that is 3. */
    if (parts[4])
        return vf_fail(err, VF_EFORMAT,
                       "its %s is of order %s, and only cubic B-splines are read; save it as a "
                       "displacement field",
                       parts[0], parts[4]);
    vf_itk_entries_add(entries, parts[0], dims);
    return VF_OK;
}

vf_itk_entry *vf_itk_entries_last(GArray *entries)
{
    return entries->len ? &g_array_index(entries, vf_itk_entry, entries->len - 1) : NULL;
}

char *vf_itk_type_name(const vf_itk_entry *entry)
{
    return g_strdup_printf("%s_double_%d_%d", entry->class_name, entry->dims, entry->dims);
}

bool vf_itk_is_composite(const vf_itk_entry *entry)
{
    return g_str_equal(entry->class_name, VF_ITK_COMPOSITE);
}

bool vf_itk_is_field(const vf_itk_entry *entry)
{
    return g_strv_contains(VF_WORDS(VF_ITK_FIELD, VF_SLICER_INVERSE VF_ITK_FIELD,
                                    "GaussianSmoothingOnUpdate" VF_ITK_FIELD,
                                    "BSplineSmoothingOnUpdate" VF_ITK_FIELD),
                           entry->class_name);
}
