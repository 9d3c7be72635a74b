#include "io/formats/nrrd/segmentation.h"

#include "core/base/file_limits.h"
#include "core/private/palette.h"
#include "io/files/paths.h"

#include <math.h>
#include <string.h>

typedef struct census {
    const char *path;
    const vf_label_set *set;
    GArray *labels;
    GHashTable *listed; /* their values */
} census;

static vf_status add_label(census *c, vf_label label, vf_error **err)
{
    if (c->labels->len == VF_MOST_FILE_LABELS)
        return vf_fail(err, VF_EDATA,
                       "%s: a segmentation holds at most %d labels; write a plain .nrrd", c->path,
                       VF_MOST_FILE_LABELS);
    if (!label.has_colour)
        memcpy(label.colour, vf_label_colour((double)label.value), sizeof label.colour);
    label.has_colour = true;
    g_hash_table_add(c->listed, g_memdup2(&label.value, sizeof label.value));
    g_array_append_val(c->labels, label);
    return VF_OK;
}

/* Runs of equal voxels are passed over in blocks, since labels are mostly such runs. */
static size_t next_change(const uint8_t *voxels, size_t at, size_t count, size_t bytes)
{
    enum { BLOCK = 16 };
    const uint8_t *run = voxels + at * bytes;
    for (size_t step = BLOCK; step > 0; step /= BLOCK)
        for (; at + step < count && memcmp(run, run + bytes, step * bytes) == 0; at += step)
            run += step * bytes;
    return at + 1;
}

static vf_status count_part(void *user, const vf_region *region G_GNUC_UNUSED, vf_image *part,
                            vf_error **err)
{
    census *c = user;
    const vf_shape *shape = vf_image_shape(part);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(part, &voxels, err));
    size_t count = (size_t)vf_grid_voxels(&shape->grid), layers = (size_t)shape->components;
    for (size_t at = 0; at < count;
         at = next_change(voxels, at, count, layers * vf_type_size(shape->type))) {
        for (size_t layer = 0; layer < layers; layer++) {
            double number = vf_type_load(shape->type, voxels, at * layers + layer);
            int64_t value = fabs(number) < 0x1p63 ? (int64_t)number : 0;
            if (value == 0 || g_hash_table_contains(c->listed, &value))
                continue;
            const vf_label *known = vf_label_set_find(c->set, value);
            vf_label label = known ? *known : (vf_label){ .value = value, .layer = (int)layer };
            VF_TRY(add_label(c, label, err));
        }
    }
    return VF_OK;
}

vf_status vf_nrrd_segments_of(const vf_write_request *request, vf_label_set **out, vf_error **err)
{
    bool is_segmentation = vf_path_has_extension(request->path, ".seg.nrrd") ||
                           vf_path_has_extension(request->path, ".seg.nhdr");
    bool holds_segments = request->shape.components == 1
                              ? request->shape.labels
                              : vf_image_has_layers(request->first_frame);
    if (!is_segmentation || !holds_segments || request->frames.count > 0) {
        *out = vf_label_set_ref(request->label_set);
        return VF_OK;
    }
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(vf_label));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    census c = { request->path, request->label_set, labels, listed };
    const vf_label *label;
    /* A palette has a colour for every value, and most of those would be empty segments. */
    for (size_t i = 0; (label = vf_label_set_at(request->label_set, i)); i++)
        if (*label->name)
            VF_TRY(add_label(&c, *label, err));
    VF_TRY(vf_image_sweep((vf_image *)request->first_frame, NULL, count_part, &c, err));
    return vf_label_set_new((const vf_label *)labels->data, labels->len, out, err);
}
