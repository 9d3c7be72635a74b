/* Opens a file of transforms, and places them between the images that were registered. */
#include "core/private/transform_file.h"

#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/field_file.h"
#include "io/formats/transform/known_inverse.h"
#include "io/formats/transform/parameter_file.h"

#include <math.h>

static vf_status read_file(const char *path, vf_convention convention, const vf_warnings *warnings,
                           vf_transform_file **out, vf_error **err)
{
    vf_transform_file *file = *out = g_new(vf_transform_file, 1);
    *file = (vf_transform_file){
        .path = g_strdup(path),
        .transforms = g_ptr_array_new_with_free_func((GDestroyNotify)vf_transform_unref),
        .parts = g_ptr_array_new_with_free_func(g_free),
    };
    return vf_is_field_name(path) ? vf_field_file_read(path, convention, warnings, file, err)
                                  : vf_parameter_file_read(convention, file, err);
}

static vf_status add_inverse(vf_transform_file *file, const char *path, vf_convention convention,
                             const vf_warnings *warnings, vf_error **err)
{
    VF_AUTO(vf_transform_file) inverse = NULL;
    VF_TRY(read_file(path, convention, warnings, &inverse, err));
    for (guint i = 0; i < inverse->parts->len; i++)
        g_ptr_array_add(file->parts, g_strdup(inverse->parts->pdata[i]));
    vf_transform *joined = NULL;
    vf_status status = file->transforms->len > 1 || inverse->transforms->len > 1
                           ? vf_fail(err, VF_EDATA, "inverse= is not for lists of transforms")
                           : vf_transform_with_inverse(file->transforms->pdata[0],
                                                       inverse->transforms->pdata[0], &joined, err);
    if (status != VF_OK) {
        vf_error_prefix(err, "%s: ", path);
        return status;
    }
    g_ptr_array_set_size(file->transforms, 0);
    g_ptr_array_add(file->transforms, joined);
    return VF_OK;
}

vf_status vf_transform_file_open(const char *path, vf_convention convention, const char *inverse,
                                 const vf_warnings *warnings, vf_transform_file **out,
                                 vf_error **err)
{
    VF_AUTO(vf_transform_file) file = NULL;
    VF_TRY(read_file(path, convention, warnings, &file, err));
    if (inverse)
        VF_TRY(add_inverse(file, inverse, convention, warnings, err));
    *out = VF_MOVE(file);
    return VF_OK;
}

void vf_transform_file_free(vf_transform_file *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_ptr_array_unref(file->transforms);
    g_ptr_array_unref(file->parts);
    g_free(file);
}

int64_t vf_transform_file_frames(const vf_transform_file *file)
{
    return file->transforms->len > 1 ? file->transforms->len : 0;
}

GPtrArray *vf_transform_file_parts(const vf_transform_file *file)
{
    return file->parts;
}

/* fnirt's coefficients suit their reference image at any resolution, but no other image. */
static vf_status check_reference(const vf_transform_file *file, const vf_transform *stored,
                                 const vf_grid *fixed, vf_error **err)
{
    const vf_image *field = vf_transform_step_at(stored, 0)->vectors;
    const vf_grid *own = field ? &vf_image_shape(field)->grid : NULL;
    for (int axis = 0; own && axis < 3; axis++) {
        double excess = (double)own->size[axis] * own->spacing[axis] -
                        (double)fixed->size[axis] * fixed->spacing[axis];
        if (fabs(excess) > fmax(own->spacing[axis], fixed->spacing[axis]))
            return vf_fail(err, VF_EDATA,
                           "%s: fnirt's reference had %.0f x %.0f x %.0f voxels of %g x %g x %g "
                           "mm, so this is not the fixed image",
                           file->path, (double)own->size[0], (double)own->size[1],
                           (double)own->size[2], own->spacing[0], own->spacing[1], own->spacing[2]);
    }
    return VF_OK;
}

static vf_status leave_fsl_coordinates(const vf_transform_file *file, const vf_transform *stored,
                                       const vf_registered images[2], vf_transform **out,
                                       vf_error **err)
{
    bool needs_fixed = file->in_fsl_coordinates[VF_FIXED];
    if (!images[VF_MOVING].grid || (needs_fixed && !images[VF_FIXED].grid))
        return vf_fail(err, VF_EDATA,
                       "%s: FSL's coordinates depend on the %s that was registered; give %s to "
                       "'transform' with path=, or %s to 'read'",
                       file->path, needs_fixed ? "pair of images" : "moving image",
                       needs_fixed ? "the moving image and then the fixed one" : "that",
                       needs_fixed ? "moving= and like=" : "moving=");
    vf_affine before, moving = vf_fsl_from_world(images[VF_MOVING]);
    vf_affine after = vf_affine_invert(&moving);
    if (needs_fixed) {
        VF_TRY(check_reference(file, stored, images[VF_FIXED].grid, err));
        before = vf_fsl_from_world(images[VF_FIXED]);
    }
    return vf_transform_between(needs_fixed ? &before : NULL, stored, &after, out, err);
}

vf_status vf_transform_file_get(const vf_transform_file *file, int64_t frame,
                                const vf_registered images[2], vf_transform **out, vf_error **err)
{
    if (file->lacks_convention)
        return vf_fail(err, VF_EFORMAT,
                       "%s: a bare matrix does not say what it means; give convention=fsl if it is "
                       "FSL's, ras if it is greedy's or NiftyReg's, or lps",
                       file->path);
    vf_transform *stored = file->transforms->pdata[vf_transform_file_frames(file) ? frame : 0];
    VF_AUTO(vf_transform) transform = NULL;
    if (file->in_fsl_coordinates[VF_MOVING])
        VF_TRY(leave_fsl_coordinates(file, stored, images, &transform, err));
    else
        transform = vf_transform_ref(stored);
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++)
        VF_TRY(vf_transform_learn(&transform, side, images[side], err));
    *out = VF_MOVE(transform);
    return VF_OK;
}
