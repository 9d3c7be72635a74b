#include "io/formats/dicom/structures/scan_search.h"

#include "io/formats/dicom/series/catalogue.h"
#include "io/formats/dicom/series/reader.h"
#include "io/formats/dicom/series/scan.h"

/* Of several, it takes the one with the most images that are referred to. */
static const dicom_series *referenced_series(const dicom_contents *contents, const GPtrArray *all)
{
    const dicom_series *best = NULL;
    size_t most = 0;
    for (guint i = 0; i < all->len; i++) {
        const dicom_series *series = all->pdata[i];
        const dicom_instance *first = series->instances->pdata[0];
        size_t count = g_hash_table_contains(contents->scans, first->series_uid);
        for (guint k = 0; k < series->instances->len; k++) {
            const char *uid = ((dicom_instance *)series->instances->pdata[k])->uid;
            count += uid && g_hash_table_contains(contents->images, uid);
        }
        if (count > most && !dicom_series_is_structures(series)) {
            best = series;
            most = count;
        }
    }
    return best;
}

static vf_status open_among(const vf_read_request *request, const dicom_contents *contents,
                            GPtrArray *instances, vf_source *source, vf_image **out, vf_error **err)
{
    g_autoptr(GPtrArray) all = NULL;
    if (dicom_series_group(request->path, instances, &all, NULL) != VF_OK)
        return VF_OK;
    const dicom_series *series = referenced_series(contents, all);
    if (!series)
        return VF_OK;
    g_autofree char *folder =
        g_path_get_dirname(((dicom_instance *)series->instances->pdata[0])->path);
    const vf_read_request for_scan = {
        .path = folder,
        .image = request->image,
        .regrid = request->regrid,
        .accepted = request->accepted,
        .warnings = request->warnings,
    };
    json_auto_t *entry = dicom_catalogue_entry(folder, series);
    g_auto(vf_source) scan = { 0 };
    VF_TRY(dicom_open_series(&for_scan, instances, series, entry, &scan, err));
    VF_TRY(vf_image_new(&scan.shape, out, err));
    vf_image_set_metadata(*out, scan.metadata);
    for (guint i = 0; i < series->instances->len; i++)
        vf_source_add_file(source, ((dicom_instance *)series->instances->pdata[i])->path);
    return VF_OK;
}

vf_status dicom_find_scan(const vf_read_request *request, const dicom_contents *contents,
                          GPtrArray *instances, vf_source *source, vf_image **out, vf_error **err)
{
    if (g_file_test(request->path, G_FILE_TEST_IS_DIR))
        return open_among(request, contents, instances, source, out, err);
    if (g_hash_table_size(contents->scans) + g_hash_table_size(contents->images) == 0)
        return VF_OK;
    g_autofree char *folder = g_path_get_dirname(request->path);
    for (int depth = 1; depth <= 2 && !*out; depth++) {
        g_autoptr(GPtrArray) near = dicom_scan_level(folder, depth, request->path);
        VF_TRY(open_among(request, contents, near, source, out, err));
    }
    return VF_OK;
}
