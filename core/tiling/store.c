#include "core/tiling/store.h"

#include "core/data/metadata.h"
#include "core/tiling/spill_file.h"

#include <string.h>

struct spill {
    vf_shape shape;
    vf_spill_file file;
};

static vf_status move_region(struct spill *spill, bool writes, const vf_region *region,
                             char *voxels, vf_error **err)
{
    const int64_t *size = spill->shape.grid.size, *start = region->start;
    size_t voxel_bytes = vf_voxel_bytes(&spill->shape);
    int64_t rows_at_once = region->size[0] == size[0] ? region->size[1] : 1;
    size_t bytes = (size_t)(rows_at_once * region->size[0]) * voxel_bytes;
    for (int64_t z = start[2]; z < start[2] + region->size[2]; z++) {
        for (int64_t y = start[1]; y < start[1] + region->size[1]; y += rows_at_once) {
            size_t offset = (size_t)((z * size[1] + y) * size[0] + start[0]) * voxel_bytes;
            VF_TRY(vf_spill_file_move(&spill->file, writes, voxels, bytes, offset, err));
            voxels += bytes;
        }
    }
    return VF_OK;
}

static vf_status read_spill(void *spill, const vf_region *region, void *voxels, vf_error **err)
{
    return move_region(spill, false, region, voxels, err);
}

static void free_spill(void *data)
{
    struct spill *spill = data;
    vf_spill_file_close(&spill->file);
    g_free(spill);
}

vf_status vf_store_new(const vf_shape *shape, vf_tiling *tiling, vf_image **out, vf_error **err)
{
    VF_TRY(vf_shape_validate(shape, err));
    if (!tiling || !vf_is_large((double)vf_shape_bytes(shape), vf_tiling_stream_bytes(tiling)))
        return vf_image_new(shape, out, err);
    struct spill *spill = g_new(struct spill, 1);
    *spill = (struct spill){ *shape, VF_SPILL_FILE(vf_shape_bytes(shape)) };
    vf_lazy lazy = { .given = { .load = read_spill, .release = free_spill, .user = spill },
                     .tiling = vf_tiling_ref(tiling),
                     .bytes_per_voxel = (double)vf_voxel_bytes(shape) };
    return vf_image_adopt_lazy(shape, &lazy, out, err);
}

vf_status vf_store_paste(vf_image *store, const int64_t start[3], vf_image *part, vf_error **err)
{
    if (part == store)
        return VF_OK;
    vf_region whole = vf_region_whole(&store->shape), region = vf_region_whole(&part->shape);
    memcpy(region.start, start, sizeof region.start);
    bool is_spilled = vf_image_is_lazy(store) && store->lazy->given.load == read_spill;
    if (!vf_region_lies_in(&region, &whole) || part->shape.type != store->shape.type ||
        part->shape.components != store->shape.components ||
        (vf_image_is_lazy(store) && !is_spilled))
        return vf_fail(err, VF_EUSAGE, "the part does not fit the image that it is pasted into");
    const void *from = NULL;
    VF_TRY(vf_image_read(part, &from, err));
    if (is_spilled)
        return move_region(store->lazy->given.user, true, &region, (char *)from, err);
    void *to = NULL;
    VF_TRY(vf_image_write(store, &to, err));
    vf_region_copy(&region, from, &whole, to, vf_voxel_bytes(&store->shape));
    return VF_OK;
}

static vf_status paste_part(void *store, const vf_region *region, vf_image *part, vf_error **err)
{
    return vf_store_paste(store, region->start, part, err);
}

vf_status vf_store_copy(vf_image *image, vf_tiling *tiling, vf_image **out, vf_error **err)
{
    VF_AUTO(vf_image) store = NULL;
    VF_TRY(vf_store_new(&image->shape, tiling, &store, err));
    VF_TRY(vf_image_sweep(image, NULL, paste_part, store, err));
    vf_image_inherit_meta(store, image);
    store->contours = vf_contours_ref(image->contours);
    *out = VF_MOVE(store);
    return VF_OK;
}

vf_status vf_store_replace(vf_value *value, vf_tiling *tiling, vf_error **err)
{
    VF_AUTO(vf_image) copy = NULL;
    VF_TRY(vf_store_copy(value->image, tiling, &copy, err));
    vf_value_set(value, (vf_value){ VF_IMAGE, .image = copy });
    return VF_OK;
}
