#include "io/formats/dicom/series/series.h"

#include "io/formats/dicom/series/copies.h"
#include "io/formats/dicom/series/remains.h"
#include "io/formats/dicom/series/tracking.h"

#include <string.h>

static void free_series(void *data)
{
    dicom_series *series = data;
    g_ptr_array_unref(series->instances);
    g_free(series);
}

bool dicom_series_is_structures(const dicom_series *series)
{
    const dicom_instance *first = series->instances->pdata[0];
    return first->is_segmentation || first->is_structure_set;
}

static int by_uid(const void *a, const void *b)
{
    const dicom_instance *left = (*(dicom_series *const *)a)->instances->pdata[0];
    const dicom_instance *right = (*(dicom_series *const *)b)->instances->pdata[0];
    const int order = strcmp(left->series_uid, right->series_uid);
    return order ? order : strcmp(left->series_key, right->series_key);
}

/* A file of the series in that folder, or NULL. */
static const dicom_instance *file_in(const dicom_series *series, const char *folder)
{
    const size_t length = strlen(folder);
    for (guint i = 0; i < series->instances->len; i++) {
        const dicom_instance *instance = series->instances->pdata[i];
        if (strncmp(instance->path, folder, length) == 0 &&
            strrchr(instance->path, '/') == instance->path + length)
            return instance;
    }
    return NULL;
}

/* A file that breaks off before it names its series could be a slice of any of its neighbours. */
static void blame_neighbours(GPtrArray *all, const dicom_instance *stray)
{
    const char *slash = strrchr(stray->path, '/');
    g_autofree char *folder = g_strndup(stray->path, slash ? slash - stray->path : 0);
    guint scans = 0;
    for (guint i = 0; i < all->len; i++)
        scans += !dicom_series_is_structures(all->pdata[i]);
    for (guint i = 0; i < all->len; i++) {
        dicom_series *series = all->pdata[i];
        if (dicom_series_is_structures(series))
            continue;
        const dicom_instance *neighbour = file_in(series, folder);
        if (!neighbour && scans == 1)
            neighbour = series->instances->pdata[0];
        if (neighbour && stray->is_image && !series->damaged)
            series->damaged = stray;
        if (neighbour && !stray->is_image && !series->lost &&
            dicom_may_be_remains(stray, neighbour))
            series->lost = stray;
    }
}

static void add_to_series(GPtrArray *all, GHashTable *known, dicom_instance *instance)
{
    dicom_series *series = g_hash_table_lookup(known, instance->series_key);
    if (!series) {
        series = g_new0(dicom_series, 1);
        series->instances = g_ptr_array_new();
        g_hash_table_insert(known, instance->series_key, series);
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
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < instances->len; i++)
        if (((dicom_instance *)instances->pdata[i])->series_uid)
            add_to_series(found, known, instances->pdata[i]);

    for (guint i = 0; i < instances->len; i++) {
        const dicom_instance *instance = instances->pdata[i];
        bool named = strcmp(instance->path, path) == 0;
        if (found->len == 0 && (named || instance->is_image))
            return dicom_instance_check(instance, err);
        if (instance->is_unknown || (instance->is_image && !instance->series_uid))
            blame_neighbours(found, instance);
    }
    if (found->len == 0)
        return vf_fail(err, VF_EFORMAT, "%s: no DICOM image among its %u files", path,
                       instances->len);
    for (guint i = 0; i < found->len; i++) {
        dicom_series *series = found->pdata[i];
        series->was_tracked = !series->damaged && dicom_undo_tracking(series->instances);
    }
    g_ptr_array_sort(found, by_uid);
    *all = g_steal_pointer(&found);
    return VF_OK;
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
        if (instance->is_structure_set || (localizers > 0 && instance->is_localizer))
            continue;
        const bool copied = dicom_is_copy(instance, seen);
        copies += copied;
        for (guint k = 0; k < instance->slices->len && !copied; k++)
            g_ptr_array_add(slices, &g_array_index(instance->slices, dicom_slice, k));
    }
    if (localizers > 0)
        vf_warn(warnings, "passed over %u localizer images within the series", localizers);
    if (series->was_tracked)
        vf_warn(warnings, "the scanner moved the planes with the head, so all volumes are given "
                          "the place of the first");
    if (copies > 0)
        vf_warn(warnings, "passed over %u files that are copies of others in the series", copies);
    return VF_OK;
}
