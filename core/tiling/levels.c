#include "core/tiling/levels.h"

#include "core/base/text.h"
#include "core/tiling/lazy.h"

#include <inttypes.h>
#include <string.h>

/* Scanners' 40x lies between 0.23 and 0.27 microns. */
static const double spacing_slack = 0.1;

static vf_status load_from(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    vf_image *image = user;
    if (vf_image_is_lazy(image) && image->lazy->given.load)
        return image->lazy->given.load(image->lazy->given.user, region, voxels, err);
    VF_AUTO(vf_image) part = NULL;
    const void *source = NULL;
    VF_TRY(vf_image_region(image, region, &part, err));
    VF_TRY(vf_image_read(part, &source, err));
    memcpy(voxels, source, vf_shape_bytes(&part->shape));
    return VF_OK;
}

vf_status vf_image_placed(vf_image *image, const vf_shape *shape, vf_image **out, vf_error **err)
{
    vf_lazy_voxels voxels = { sizeof voxels, load_from, (vf_release_fn *)vf_image_unref,
                              vf_image_ref(image) };
    if (image->lazy)
        memcpy(voxels.chunk, image->lazy->given.chunk, sizeof voxels.chunk);
    VF_AUTO(vf_image) placed = NULL;
    VF_TRY(vf_image_new_lazy(shape, &voxels, &placed, err));
    if (image->coarser) {
        vf_shape next = image->coarser->shape;
        vf_affine next_to_old = vf_grid_index_to_world(&next.grid);
        vf_affine to_old = vf_grid_index_to_world(&image->shape.grid);
        vf_affine from_old = vf_affine_invert(&to_old);
        vf_affine next_to_index = vf_affine_then(&next_to_old, &from_old);
        vf_affine to_new = vf_grid_index_to_world(&shape->grid);
        vf_affine next_to_new = vf_affine_then(&next_to_index, &to_new);
        vf_grid_place(&next.grid, &next_to_new);
        next.labels = shape->labels;
        VF_TRY(vf_image_placed(image->coarser, &next, &placed->coarser, err));
    }
    *out = VF_MOVE(placed);
    return VF_OK;
}

vf_status vf_image_level(vf_image *image, int64_t index, vf_image **out, vf_error **err)
{
    int64_t reached = 0;
    for (; reached != index && image->coarser; reached++)
        image = image->coarser;
    if (reached < index)
        return vf_fail(err, VF_EDATA, "there is no level %" PRId64 "; the coarsest is %" PRId64,
                       index, reached);
    *out = vf_image_ref(image);
    return VF_OK;
}

vf_status vf_image_at_spacing(vf_image *image, double spacing, vf_image **out, vf_error **err)
{
    double finest = image->shape.grid.spacing[0];
    vf_image *level = image;
    while (level && level->shape.grid.spacing[0] < spacing * (1 - spacing_slack))
        level = level->coarser;
    if (level && level->shape.grid.spacing[0] <= spacing * (1 + spacing_slack)) {
        *out = vf_image_ref(level);
        return VF_OK;
    }
    if (level == image)
        return vf_fail(err, VF_EDATA, "the finest level has pixels of %s mm, and %s mm is finer",
                       vf_number_text(finest).text, vf_number_text(spacing).text);
    VF_TRY(vf_image_shrunk(image, spacing / finest, out, err));
    vf_image_set_coarser(*out, level);
    return VF_OK;
}
