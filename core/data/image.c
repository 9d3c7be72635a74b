#include "core/data/image.h"

#include "core/memory/buffer.h"

static vf_status adopt(const vf_shape *shape, vf_buffer *voxels, vf_image **out)
{
    *out = g_atomic_rc_box_new(vf_image);
    **out = (vf_image){ *shape, voxels,
                        g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release) };
    return VF_OK;
}

static vf_status validate_or_release(const vf_shape *shape, vf_release_fn *release, void *user,
                                     vf_error **err)
{
    vf_status status = vf_shape_validate(shape, err);
    if (status != VF_OK && release)
        release(user);
    return status;
}

vf_status vf_image_new(const vf_shape *shape, vf_image **out, vf_error **err)
{
    return vf_image_new_deferred(shape, NULL, NULL, NULL, out, err);
}

vf_status vf_image_new_deferred(const vf_shape *shape, vf_load_fn *load, vf_release_fn *release,
                                void *user, vf_image **out, vf_error **err)
{
    VF_TRY(validate_or_release(shape, release, user, err));
    return adopt(shape, vf_buffer_new_deferred(vf_shape_bytes(shape), load, release, user), out);
}

vf_status vf_image_wrap(const vf_shape *shape, const void *voxels, vf_release_fn *release,
                        void *user, vf_image **out, vf_error **err)
{
    VF_TRY(validate_or_release(shape, release, user, err));
    return adopt(shape, vf_buffer_wrap(vf_shape_bytes(shape), voxels, release, user), out);
}

vf_image *vf_image_ref(vf_image *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear_image(void *data)
{
    vf_image *image = data;
    vf_buffer_free(image->voxels);
    g_ptr_array_unref(image->metadata);
    vf_label_set_unref(image->label_set);
    vf_contours_unref(image->contours);
    vf_image_unref(image->coarser);
    if (image->lazy)
        image->free_lazy(image->lazy);
}

void vf_image_unref(vf_image *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, clear_image);
}

const vf_shape *vf_image_shape(const vf_image *image)
{
    return &image->shape;
}

vf_buffer *vf_image_buffer(vf_image *image)
{
    return image ? image->voxels : NULL;
}

vf_status vf_image_read(vf_image *image, const void **voxels, vf_error **err)
{
    return vf_buffer_on_host(image->voxels, VF_ARG_IN, (void **)voxels, err);
}

void vf_image_forget_voxels(vf_image *image)
{
    image->knows_likeness = image->knows_surroundings = false;
    if (image->contours)
        vf_contours_unref(VF_MOVE(image->contours));
}

vf_status vf_image_write(vf_image *image, void **voxels, vf_error **err)
{
    vf_image_forget_voxels(image);
    return vf_buffer_on_host(image->voxels, VF_ARG_INOUT, voxels, err);
}

vf_image *vf_image_coarser(const vf_image *image)
{
    return image->coarser;
}

void vf_image_set_coarser(vf_image *image, vf_image *coarser)
{
    vf_image *former = image->coarser;
    image->coarser = coarser ? vf_image_ref(coarser) : NULL;
    vf_image_unref(former);
}
