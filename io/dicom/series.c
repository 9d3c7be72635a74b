#include "io/dicom/series.h"

#include "core/base/text.h"

#include <string.h>

static void free_series(void *data)
{
    dicom_series *series = data;
    g_ptr_array_unref(series->instances);
    g_free(series);
}

static int by_uid(const void *a, const void *b)
{
    const dicom_instance *left = (*(dicom_series *const *)a)->instances->pdata[0];
    const dicom_instance *right = (*(dicom_series *const *)b)->instances->pdata[0];
    return strcmp(left->series_uid, right->series_uid);
}

static bool has_file_in(const dicom_series *series, const char *folder)
{
    for (guint i = 0; i < series->instances->len; i++) {
        const dicom_instance *instance = series->instances->pdata[i];
        g_autofree char *own = g_path_get_dirname(instance->path);
        if (strcmp(own, folder) == 0)
            return true;
    }
    return false;
}

/* A file that breaks off before it names its series could be a slice of any of its neighbours. */
static void blame_neighbours(GPtrArray *all, const dicom_instance *stray)
{
    g_autofree char *folder = g_path_get_dirname(stray->path);
    for (guint i = 0; i < all->len; i++) {
        dicom_series *series = all->pdata[i];
        if (!series->damaged && (all->len == 1 || has_file_in(series, folder)))
            series->damaged = stray;
    }
}

static void add_to_series(GPtrArray *all, GHashTable *known, dicom_instance *instance)
{
    /* Where an anonymizer has removed the UID, the number still tells series apart. */
    g_autofree char *key = *instance->series_uid ? g_strdup(instance->series_uid)
                                                 : vf_format("number %.0f", instance->label.number);
    dicom_series *series = g_hash_table_lookup(known, key);
    if (!series) {
        series = g_new0(dicom_series, 1);
        series->instances = g_ptr_array_new();
        g_hash_table_insert(known, g_steal_pointer(&key), series);
        g_ptr_array_add(all, series);
    }
    g_ptr_array_add(series->instances, instance);
    if (instance->status != VF_OK && !series->damaged)
        series->damaged = instance;
}

vf_status dicom_series_group(const char *path, const GPtrArray *instances, GPtrArray **all,
                             vf_error **err)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_series);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < instances->len; i++)
        if (((dicom_instance *)instances->pdata[i])->series_uid)
            add_to_series(found, known, instances->pdata[i]);

    for (guint i = 0; i < instances->len; i++) {
        const dicom_instance *instance = instances->pdata[i];
        bool named = strcmp(instance->path, path) == 0;
        if (found->len == 0 && (named || instance->is_image))
            return dicom_instance_check(instance, err);
        if (instance->is_image && !instance->series_uid)
            blame_neighbours(found, instance);
    }
    if (found->len == 0)
        return vf_fail(err, VF_EFORMAT, "%s: no DICOM image among its %u files", path,
                       instances->len);
    g_ptr_array_sort(found, by_uid);
    *all = g_steal_pointer(&found);
    return VF_OK;
}

/* Some anonymizers give every file the same UID, so that alone does not make a copy. */
static char *identity_of(const dicom_instance *instance)
{
    const dicom_slice *first = &g_array_index(instance->slices, dicom_slice, 0);
    const double *values = first->acquisition.values;
    return vf_format("%s %a %a %a %a %a %a", instance->uid ? instance->uid : instance->path,
                     instance->number, first->position.x, first->position.y, first->position.z,
                     values[DICOM_ECHO_TIME], values[DICOM_ACQUISITION_TIME]);
}

vf_status dicom_series_slices(const dicom_series *series, const vf_warnings *warnings,
                              GPtrArray *slices, vf_error **err)
{
    if (series->damaged)
        return dicom_instance_check(series->damaged, err);
    const GPtrArray *instances = series->instances;
    guint localizers = 0, copies = 0;
    for (guint i = 0; i < instances->len; i++)
        localizers += ((dicom_instance *)instances->pdata[i])->is_localizer;
    if (localizers == instances->len)
        localizers = 0;

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < instances->len; i++) {
        const dicom_instance *instance = instances->pdata[i];
        if (localizers > 0 && instance->is_localizer)
            continue;
        bool is_copy = !g_hash_table_add(seen, identity_of(instance));
        copies += is_copy;
        for (guint k = 0; k < instance->slices->len && !is_copy; k++)
            g_ptr_array_add(slices, &g_array_index(instance->slices, dicom_slice, k));
    }
    if (localizers > 0)
        vf_warn(warnings, "passed over %u localizer images within the series", localizers);
    if (copies > 0)
        vf_warn(warnings, "passed over %u files that are copies of others in the series", copies);
    return VF_OK;
}
