#include "filters/dose/structures.h"

#include "filters/dose/stack.h"
#include "filters/skeletons/common.h"

#include <string.h>

static void clear_structure(void *structure)
{
    g_array_unref(((vf_structure *)structure)->runs);
}

/* Adds it in its place if it is new. */
static vf_status find(GArray *all, double label, vf_structure **out, vf_error **err)
{
    guint low = 0, high = all->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (g_array_index(all, vf_structure, middle).label < label)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == all->len || g_array_index(all, vf_structure, low).label != label) {
        if (label != trunc(label) || isinf(label))
            return vf_fail(err, VF_EDATA,
                           "the structures hold %g, which is no label; give the dose first, and "
                           "`threshold` a map of probabilities",
                           label);
        if (all->len == VF_MOST_STRUCTURES)
            return vf_fail(err, VF_EDATA, "there are more than %d structures", VF_MOST_STRUCTURES);
        vf_structure added = { label, .runs = g_array_new(FALSE, FALSE, sizeof(vf_voxel_run)) };
        g_array_insert_val(all, low, added);
    }
    *out = &g_array_index(all, vf_structure, low);
    return VF_OK;
}

/* How many voxels from the first on have its bits in one component. */
static inline int64_t count_alike(const uint8_t *first, size_t bytes, size_t stride, int64_t most)
{
    int64_t count = 1;
    while (count < most && memcmp(first, first + count * stride, bytes) == 0)
        count++;
    return count;
}

static vf_status add_run(GArray *all, double label, int layer, vf_voxel_run run, vf_error **err)
{
    vf_structure *structure = NULL;
    VF_TRY(find(all, label, &structure, err));
    if (structure->slabs)
        return VF_OK;
    if (structure->runs->len > 0 && structure->layer != layer)
        return vf_fail(err, VF_EDATA,
                       "label %.17g lies in layers %d and %d, so it stands for two segments; take "
                       "one layer with `split`",
                       label, structure->layer, layer);
    structure->layer = layer;
    g_array_append_val(structure->runs, run);
    return VF_OK;
}

static vf_status add_runs(void *all, const vf_region *region, vf_image *part, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(part);
    const size_t bytes = vf_type_size(shape->type), stride = bytes * shape->components;
    const int64_t *size = region->size, *start = region->start;
    const uint8_t *voxels = NULL;
    VF_TRY(vf_image_read(part, (const void **)&voxels, err));
    for (int64_t line = 0; line < size[1] * size[2] * shape->components; line++) {
        const int64_t row = line / shape->components, layer = line % shape->components;
        for (int64_t x = 0, length = 0; x < size[0]; x += length) {
            const uint8_t *at = voxels + (row * size[0] + x) * stride + layer * bytes;
            /* A constant size turns the comparison into one instruction. */
            length = bytes == 1   ? count_alike(at, 1, stride, size[0] - x)
                     : bytes == 2 ? count_alike(at, 2, stride, size[0] - x)
                     : bytes == 4 ? count_alike(at, 4, stride, size[0] - x)
                                  : count_alike(at, 8, stride, size[0] - x);
            const double label = vf_type_load(shape->type, at, 0);
            const vf_voxel_run run = { { (int32_t)(start[0] + x),
                                         (int32_t)(start[1] + row % size[1]),
                                         (int32_t)(start[2] + row / size[1]) },
                                       (int32_t)length };
            if (vf_is_in_mask(label))
                VF_TRY(add_run(all, label, (int)layer, run, err));
        }
    }
    return VF_OK;
}

/* Returns how many structures got slabs. */
static guint attach_slabs(GArray *all, const vf_contours *contours)
{
    guint attached = 0;
    for (size_t first = 0, end = 0; first < contours->count; first = end) {
        const vf_slab *slabs = &contours->slabs[first];
        while (end < contours->count && contours->slabs[end].label == slabs->label)
            end++;
        guint at = 0;
        if (!g_array_binary_search(all, &(double){ (double)slabs->label }, vf_compare_doubles,
                                   &at) ||
            !vf_slabs_are_parallel(slabs, end - first))
            continue;
        vf_structure *structure = &g_array_index(all, vf_structure, at);
        structure->slabs = slabs;
        structure->slab_count = end - first;
        structure->is_cut = false;
        attached++;
    }
    return attached;
}

vf_status vf_list_structures(vf_image *labels, GArray **out, vf_error **err)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(vf_structure));
    g_array_set_clear_func(all, clear_structure);
    const vf_label_set *set = vf_image_label_set(labels);
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        vf_structure *structure = NULL;
        VF_TRY(find(all, (double)vf_label_set_at(set, i)->value, &structure, err));
        g_autofree char *key = g_strconcat(VF_CUT_SEGMENT_KEY, vf_label_set_at(set, i)->name, NULL);
        structure->is_cut = vf_image_meta(labels, key) != NULL;
    }
    const vf_contours *contours = vf_image_contours(labels);
    if (!contours || all->len == 0 || attach_slabs(all, contours) < all->len)
        VF_TRY(vf_image_sweep(labels, NULL, add_runs, all, err));
    *out = g_steal_pointer(&all);
    return VF_OK;
}
