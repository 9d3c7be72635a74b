#include "core/tiling/lazy.h"

#include "core/base/sized.h"
#include "core/base/text.h"
#include "core/data/metadata.h"
#include "core/tiling/tiling.h"

struct filling {
    vf_region whole;
    void *voxels;
};

static vf_status fill_in(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    const struct filling *filling = user;
    const void *from = NULL;
    VF_TRY(vf_image_read(part, &from, err));
    vf_region_copy(region, from, &filling->whole, filling->voxels, vf_voxel_bytes(&part->shape));
    return VF_OK;
}

static vf_status load_whole(void *user, void *voxels, vf_error **err)
{
    vf_image *image = user;
    const vf_lazy *lazy = image->lazy;
    double bytes = (double)vf_shape_bytes(&image->shape);
    if (lazy->tiling && bytes > vf_tiling_setup_of(lazy->tiling)->host_bytes)
        return vf_fail(err, VF_ENOMEM, "it needs the whole image, %s, but the memory limit is %s",
                       vf_bytes_text(bytes).text,
                       vf_bytes_text(vf_tiling_setup_of(lazy->tiling)->host_bytes).text);
    struct filling filling = { vf_region_whole(&image->shape), voxels };
    if (lazy->make)
        return vf_image_sweep(image, NULL, fill_in, &filling, err);
    return lazy->given.load(lazy->given.user, &filling.whole, voxels, err);
}

static void free_lazy(vf_lazy *lazy)
{
    if (lazy->window)
        lazy->window_calls->free(lazy->window);
    if (lazy->given.release)
        lazy->given.release(lazy->given.user);
    vf_image_unref(lazy->original);
    vf_tiling_unref(lazy->tiling);
    g_free(lazy);
}

vf_status vf_image_adopt_lazy(const vf_shape *shape, const vf_lazy *lazy, vf_image **out,
                              vf_error **err)
{
    vf_lazy *own = g_memdup2(lazy, sizeof *lazy);
    vf_status status = vf_image_new(shape, out, err);
    if (status != VF_OK) {
        free_lazy(own);
        return status;
    }
    (*out)->lazy = own;
    (*out)->free_lazy = free_lazy;
    vf_buffer_free((*out)->voxels);
    (*out)->voxels = vf_buffer_new_deferred(vf_shape_bytes(shape), load_whole, NULL, *out);
    return VF_OK;
}

vf_status vf_image_new_lazy(const vf_shape *shape, const vf_lazy_voxels *voxels, vf_image **out,
                            vf_error **err)
{
    vf_lazy lazy = { 0 };
    VF_TRY(vf_sized_copy(&lazy.given, sizeof lazy.given, voxels, "VF_LAZY_VOXELS", err));
    if (!lazy.given.load) {
        if (lazy.given.release)
            lazy.given.release(lazy.given.user);
        return vf_fail(err, VF_EUSAGE, "a lazy image needs `load`");
    }
    return vf_image_adopt_lazy(shape, &lazy, out, err);
}
