#include "io/formats/dicom/structures/labels.h"

#include "core/data/metadata.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/series/metadata.h"

#include <inttypes.h>

char *dicom_segment_text(const dicom_contents *contents, int64_t label)
{
    const vf_label *known = vf_label_set_find(contents->labels, label);
    return known && *known->name ? g_strdup_printf("'%s'", known->name)
                                 : g_strdup_printf("%" PRId64, label);
}

static vf_status read_frame(void *painting, int64_t frame G_GNUC_UNUSED, void *voxels,
                            vf_error **err G_GNUC_UNUSED)
{
    dicom_paint(painting, voxels);
    return VF_OK;
}

static void close_painting(void *painting)
{
    dicom_painting_free(painting);
}

static vf_type type_for(const dicom_painting *painting)
{
    int32_t low = 0, high = 0;
    for (size_t i = 0; i < painting->count; i++) {
        for (size_t k = 0; k < painting->patches[i].count; k++) {
            low = MIN(low, painting->patches[i].runs[k].value);
            high = MAX(high, painting->patches[i].runs[k].value);
        }
    }
    return low < 0 || high > UINT16_MAX ? VF_I32 : high > UINT8_MAX ? VF_U16 : VF_U8;
}

static void warn_of_labels(const vf_read_request *request, const dicom_contents *contents,
                           const GArray *labels, const char *fate)
{
    if (labels->len == 0)
        return;
    const int64_t first = g_array_index(labels, int64_t, 0);
    g_autofree char *name = first ? dicom_segment_text(contents, first) : g_strdup("a segment");
    g_autofree char *more = g_strdup_printf(" (and %u more)", labels->len - 1);
    vf_warn(request->warnings, "%s: %s%s %s", contents->first->path, name,
            labels->len > 1 ? more : "", fate);
}

static void note_cut(const dicom_contents *contents, const GArray *cut, json_t *metadata)
{
    for (guint i = 0; i < cut->len; i++) {
        const vf_label *known = vf_label_set_find(contents->labels, g_array_index(cut, int64_t, i));
        g_autofree char *key = g_strconcat(VF_CUT_SEGMENT_KEY, known ? known->name : "", NULL);
        if (known && *known->name)
            json_object_set_new(metadata, key, json_string("true"));
    }
}

static vf_status check_coverage(const vf_read_request *request, const dicom_contents *contents,
                                const dicom_painting *painting, json_t *metadata, vf_error **err)
{
    g_autoptr(GArray) cut = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autoptr(GArray) missed = g_array_new(FALSE, FALSE, sizeof(int64_t));
    bool any_inside = false;
    const dicom_patch *patch = painting->patches, *end = patch + painting->count;
    while (patch < end) {
        const int64_t label = patch->label;
        bool is_cut = false, has_voxels = false;
        for (; patch < end && patch->label == label; patch++) {
            if (patch->lacks_memory)
                return vf_fail(err, VF_ENOMEM, "out of memory for its voxels");
            is_cut |= patch->is_cut;
            has_voxels |= patch->count > 0;
        }
        any_inside |= has_voxels;
        if (is_cut)
            g_array_append_val(cut, label);
        else if (!has_voxels && contents->first->is_structure_set)
            g_array_append_val(missed, label);
    }
    if (!any_inside && cut->len > 0 && !contents->chosen)
        return VF_DOUBT(request, GEOMETRY, err,
                        "all its segments lie outside the image, so it belongs to another scan");
    note_cut(contents, cut, metadata);
    warn_of_labels(request, contents, cut, "reaches beyond the image, and its voxels end there");
    warn_of_labels(request, contents, missed,
                   "lies between the centres of voxels, and so gets none");
    return VF_OK;
}

/* Our segmentations fill the gaps between their numbers with segments that are nameless and empty.
 */
static vf_status make_label_set(const dicom_contents *contents, const dicom_painting *painting,
                                vf_label_set **out, vf_error **err)
{
    const vf_label_set *all = contents->labels;
    const size_t count = vf_label_set_count(all);
    g_autofree vf_label *labels = g_new(vf_label, count + 1);
    g_autoptr(GHashTable) patches = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (dicom_patch *patch = painting->patches; patch < painting->patches + painting->count;
         patch++)
        g_hash_table_insert(patches, &patch->label, patch);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        vf_label label = *vf_label_set_at(all, i);
        const dicom_patch *patch = g_hash_table_lookup(patches, &label.value);
        label.layer = patch ? patch->layer : 0;
        const bool fills_gap =
            contents->first->is_own && !patch && !*label.name && !label.has_colour;
        if (contents->chosen ? label.value == contents->chosen : !fills_gap)
            labels[kept++] = label;
    }
    /* Only a set makes components layers. */
    return kept > 0 || painting->shape.components > 1 ? vf_label_set_new(labels, kept, out, err)
                                                      : VF_OK;
}

vf_status dicom_source_take_painting(const vf_read_request *request, const dicom_contents *contents,
                                     dicom_painting *painting, vf_source *source, vf_error **err)
{
    source->reader = painting;
    source->close = close_painting;
    source->read_frame = read_frame;
    VF_TRY(check_coverage(request, contents, painting, source->metadata, err));
    painting->shape.type = type_for(painting);
    if (painting->shape.labels) {
        VF_TRY(dicom_painting_stack(painting, err));
        VF_TRY(make_label_set(contents, painting, &source->label_set, err));
    }
    source->shape = painting->shape;
    return VF_OK;
}

void dicom_source_take_metadata(const dicom_contents *contents, const vf_image *scan,
                                vf_source *source)
{
    json_t *metadata = source->metadata;
    json_object_update(metadata, contents->roi_types);
    dicom_metadata_of_series(contents->dataset, metadata);
    g_autofree char *study = scan ? dicom_inherited_value(scan, TAG_STUDY_INSTANCE_UID) : NULL;
    if (!study) {
        dicom_inherited_store(contents->dataset, metadata);
        dicom_origin_store(contents->dataset, metadata);
    }
    const char *key = NULL;
    for (size_t i = 0; scan && (key = vf_image_meta_key(scan, i)); i++)
        if ((study && g_str_has_prefix(key, VF_PRIVATE_KEY_PREFIX) &&
             !g_str_has_prefix(key, DICOM_ROI_TYPE_KEY) &&
             !g_str_has_prefix(key, VF_CUT_SEGMENT_KEY)) ||
            g_str_equal(key, VF_SPACE_KEY))
            json_object_set_new(metadata, key, json_string(vf_image_meta(scan, key)));
}
