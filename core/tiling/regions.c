#include "core/tiling/regions.h"

#include "core/data/metadata.h"
#include "core/memory/transfer.h"

bool vf_image_is_lazy(vf_image *image)
{
    return image->lazy && vf_buffer_is_deferred(image->voxels);
}

bool vf_image_is_computed(vf_image *image)
{
    return vf_image_is_lazy(image) && image->lazy->make;
}

static vf_status load_region(vf_image *image, const vf_region *region, bool through_window,
                             vf_image **out, vf_error **err)
{
    vf_shape shape = vf_region_shape(region, &image->shape);
    VF_AUTO(vf_image) part = NULL;
    void *voxels = NULL;
    VF_TRY(vf_image_new(&shape, &part, err));
    VF_TRY(vf_image_write(part, &voxels, err));
    VF_TRY(through_window ? image->lazy->window_calls->load(image, region, voxels, err)
                          : image->lazy->given.load(image->lazy->given.user, region, voxels, err));
    *out = VF_MOVE(part);
    return VF_OK;
}

vf_status vf_image_load_region(vf_image *image, const vf_region *region, vf_image **out,
                               vf_error **err)
{
    return load_region(image, region, false, out, err);
}

static bool is_contiguous(const vf_region *region, const int64_t size[3])
{
    return (region->size[1] == 1 || region->size[0] == size[0]) &&
           (region->size[2] == 1 || (region->size[0] == size[0] && region->size[1] == size[1]));
}

/* In a device's own memory. */
static vf_status copy_box(vf_device *device, vf_image *from, const vf_region *box, vf_image *to,
                          vf_error **err)
{
    vf_site site = { device };
    VF_AUTO(vf_cl_memory) source = NULL;
    VF_AUTO(vf_cl_memory) target = NULL;
    VF_TRY(vf_buffer_on_device(from->voxels, VF_ARG_IN, &site, &source, err));
    VF_TRY(vf_buffer_on_device(to->voxels, VF_ARG_OUT, &site, &target, err));
    return vf_copy_box(device, source, from->shape.grid.size, box, vf_voxel_bytes(&from->shape),
                       target, err);
}

static vf_status cut_out(vf_image *image, const vf_region *region, vf_image **out, vf_error **err)
{
    const int64_t *size = image->shape.grid.size, *start = region->start;
    size_t voxel_bytes = vf_voxel_bytes(&image->shape);
    vf_shape shape = vf_region_shape(region, &image->shape);
    vf_region whole = vf_region_whole(&image->shape);
    vf_device *device = vf_buffer_only_device(image->voxels);
    const char *from = NULL;
    if (!device)
        VF_TRY(vf_image_read(image, (const void **)&from, err));
    if (!device && is_contiguous(region, size))
        return vf_image_wrap(
            &shape, from + ((start[2] * size[1] + start[1]) * size[0] + start[0]) * voxel_bytes,
            (vf_release_fn *)vf_image_unref, vf_image_ref(image), out, err);

    VF_TRY(vf_image_new(&shape, out, err));
    if (device)
        return copy_box(device, image, region, *out, err);
    void *to = NULL;
    VF_TRY(vf_image_write(*out, &to, err));
    vf_region_copy(&whole, from, region, to, voxel_bytes);
    return VF_OK;
}

vf_status vf_image_region(vf_image *image, const vf_region *region, vf_image **out, vf_error **err)
{
    vf_region whole = vf_region_whole(&image->shape);
    if (!vf_region_lies_in(region, &whole))
        return vf_fail(err, VF_EUSAGE, "the region is empty or reaches outside the image");
    if (vf_image_is_computed(image))
        return image->lazy->make(image->lazy->given.user, region, out, err);
    if (!vf_image_is_lazy(image) && vf_region_lies_in(&whole, region)) {
        *out = vf_image_ref(image);
        return VF_OK;
    }
    VF_AUTO(vf_image) part = NULL;
    VF_TRY(vf_image_is_lazy(image) ? load_region(image, region, image->lazy->window, &part, err)
                                   : cut_out(image, region, &part, err));
    vf_image_inherit_meta(part, image);
    *out = VF_MOVE(part);
    return VF_OK;
}

vf_status vf_image_verify_streams(vf_image *image, vf_error **err)
{
    if (!vf_image_is_lazy(image))
        return VF_OK;
    for (vf_image *const *source = image->lazy->sources; source && *source; source++)
        VF_TRY(vf_image_verify_streams(*source, err));
    return image->lazy->window ? image->lazy->window_calls->verify(image, err) : VF_OK;
}
