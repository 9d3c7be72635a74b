#include "io/labels/label_output.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/data/metadata.h"
#include "io/labels/label_json.h"

#include <string.h>

static vf_status in_one_layer(const vf_label_set *set, vf_label_set **out, vf_error **err)
{
    size_t count = vf_label_set_count(set);
    g_autofree vf_label *labels = g_new(vf_label, count + 1);
    for (size_t i = 0; i < count; i++) {
        labels[i] = *vf_label_set_at(set, i);
        labels[i].layer = 0;
    }
    return vf_label_set_new(labels, count, out, err);
}

/* Within these limits, every format's header stays within those for reading it. */
static bool is_too_large(const vf_label_set *set)
{
    if (vf_label_set_count(set) > VF_MOST_FILE_LABELS)
        return true;
    g_autofree char *text = vf_label_set_json(set);
    return strlen(text) > VF_MOST_NAMES_BYTES;
}

vf_status vf_label_set_to_store(const vf_write_request *request, const vf_format_entry *format,
                                vf_label_set **out, vf_error **err)
{
    vf_label_set *set = vf_image_label_set(request->first_frame);
    if (vf_label_set_count(set) == 0)
        return VF_OK;
    if (!format->holds_names)
        vf_warn(request->warnings,
                "%s: %s gets the values of the labels, but not their names and colours; .seg.nrrd "
                "and .nii.gz keep those",
                request->path, format->name);
    else if (is_too_large(set))
        vf_warn(request->warnings,
                "%s gets the values of the labels, but not their names and colours, for which the "
                "limits are %d labels and %s",
                request->path, VF_MOST_FILE_LABELS, vf_bytes_text(VF_MOST_NAMES_BYTES).text);
    else if (request->shape.components == 1)
        return in_one_layer(set, out, err);
    else
        *out = vf_label_set_ref(set);
    return VF_OK;
}

static char *segment_text(vf_image *image, const void *value)
{
    double number = vf_type_load(vf_image_shape(image)->type, value, 0);
    const vf_label *label = vf_label_set_find(vf_image_label_set(image), (int64_t)number);
    return label && *label->name ? vf_format("'%s'", label->name) : vf_format("%.0f", number);
}

static vf_status refuse_overlap(vf_image *image, const void *first, const void *second,
                                const char *path, vf_error **err)
{
    g_autofree char *one = segment_text(image, first), *other = segment_text(image, second);
    return vf_fail(err, VF_EDATA,
                   "%s: the segments %s and %s overlap, and this format has one label for each "
                   "voxel; write .seg.nrrd, or read one segment at a time with segment=",
                   path, one, other);
}

static inline bool is_zero(const uint8_t *value, size_t bytes)
{
    uint8_t bits = value[0];
    for (size_t i = 1; i < bytes; i++)
        bits |= value[i];
    return bits == 0;
}

vf_status vf_merge_layers(vf_image *image, const char *path, vf_image **out, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(image);
    vf_shape flat = *shape;
    flat.components = 1;
    VF_AUTO(vf_image) merged = NULL;
    const uint8_t *from = NULL;
    uint8_t *to = NULL;
    VF_TRY(vf_image_read(image, (const void **)&from, err));
    VF_TRY(vf_image_new(&flat, &merged, err));
    VF_TRY(vf_image_write(merged, (void **)&to, err));
    memset(to, 0, vf_shape_bytes(&flat));
    size_t bytes = vf_type_size(shape->type);
    for (const uint8_t *end = to + vf_shape_bytes(&flat); to < end; to += bytes) {
        for (int layer = 0; layer < shape->components; layer++, from += bytes) {
            if (is_zero(from, bytes))
                continue;
            if (!is_zero(to, bytes) && memcmp(to, from, bytes) != 0)
                return refuse_overlap(image, to, from, path, err);
            memcpy(to, from, bytes);
        }
    }
    VF_AUTO(vf_label_set) set = NULL;
    VF_TRY(in_one_layer(vf_image_label_set(image), &set, err));
    vf_image_inherit_meta(merged, image);
    VF_TRY(vf_image_set_label_set(merged, set, err));
    *out = VF_MOVE(merged);
    return VF_OK;
}
