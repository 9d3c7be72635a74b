#include "io/formats/dicom/open.h"

#include "io/formats/dicom/series/catalogue.h"
#include "io/formats/dicom/series/reader.h"
#include "io/formats/dicom/series/scan.h"
#include "io/formats/dicom/structures/structures.h"

/* Scans come before the structures that lie with them, unless the request is for structures. */
static vf_status pick(const vf_read_request *request, const GPtrArray *all, json_t *catalogue,
                      size_t *chosen, vf_error **err)
{
    const bool wants_structures = request->like || request->segment;
    json_auto_t *preferred = json_array();
    g_autofree size_t *places = g_new(size_t, all->len);
    for (guint i = 0; i < all->len; i++) {
        if (dicom_series_is_structures(all->pdata[i]) != wants_structures)
            continue;
        places[json_array_size(preferred)] = i;
        json_array_append(preferred, json_array_get(catalogue, i));
    }
    if (dicom_catalogue_pick(request->path, preferred, request->series, chosen, NULL) != VF_OK)
        return dicom_catalogue_pick(request->path, catalogue, request->series, chosen, err);
    *chosen = places[*chosen];
    return VF_OK;
}

vf_status dicom_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    g_autoptr(GPtrArray) instances = NULL, all = NULL;
    VF_TRY(dicom_scan(request->path, &instances, err));
    VF_TRY(dicom_series_group(request->path, instances, &all, err));
    json_auto_t *catalogue = json_array();
    for (guint i = 0; i < all->len; i++) {
        json_array_append_new(catalogue, dicom_catalogue_entry(request->path, all->pdata[i]));
        if (request->describing && dicom_series_is_structures(all->pdata[i]))
            dicom_describe_structures(all->pdata[i], json_array_get(catalogue, i));
    }

    size_t chosen = 0;
    const bool lists_all = request->describing && !request->series;
    const vf_status picked = pick(request, all, catalogue, &chosen, lists_all ? NULL : err);
    if (picked != VF_OK && !lists_all)
        return picked;
    json_t *entry = json_array_get(catalogue, chosen);
    const bool may_fail = lists_all && all->len > 1; /* the list is of use without it */
    if (picked == VF_OK) {
        const dicom_series *series = all->pdata[chosen];
        vf_error **fault = may_fail ? NULL : err;
        const vf_status status =
            dicom_series_is_structures(series)
                ? dicom_open_structures(request, instances, series, source, fault)
                : dicom_open_series(request, instances, series, entry, source, fault);
        VF_TRY(may_fail ? VF_OK : status);
    }
    if (!source->details)
        source->details = json_object();
    json_object_set_new(source->details, "series",
                        lists_all ? json_incref(catalogue) : json_pack("[O]", entry));
    return VF_OK;
}
