#include "io/formats/transform/fields.h"

#include "core/base/affine.h"
#include "core/base/vector_convention.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/positions.h"

static vf_status check_components(const vf_shape *shape, vf_error **err)
{
    if (shape->components == 3 || (shape->components == 2 && shape->grid.size[2] == 1))
        return VF_OK;
    return vf_fail(err, VF_EDATA, "a field has 3 components, or 2 in 2D, but this has %d",
                   shape->components);
}

vf_status vf_gather_vectors(vf_image *const *images, int count, vf_image **out, vf_error **err)
{
    const vf_shape *given = vf_image_shape(images[0]);
    vf_shape shape = { given->grid, VF_F32, given->components * count };
    VF_TRY(check_components(&shape, err));
    VF_AUTO(vf_image) gathered = NULL;
    float *vectors = NULL;
    VF_TRY(vf_image_new(&shape, &gathered, err));
    VF_TRY(vf_image_write(gathered, (void **)&vectors, err));
    size_t length = (size_t)(vf_grid_voxels(&shape.grid) * given->components);
    for (int part = 0; part < count; part++) {
        const void *values = NULL;
        VF_TRY(vf_image_read(images[part], &values, err));
        for (size_t i = 0; i < length; i++)
            vectors[i * (size_t)count + (size_t)part] = (float)vf_type_load(given->type, values, i);
    }
    vf_space space = vf_image_space(images[0]);
    vf_image_set_space(gathered, &space);
    *out = VF_MOVE(gathered);
    return VF_OK;
}

static vf_status on_own_grid(const vf_transform *transform, const vf_image *field,
                             vf_transform **out, vf_error **err)
{
    vf_space space = vf_image_space(field);
    return vf_transform_with_grid(transform, VF_FIXED, &vf_image_shape(field)->grid, &space, out,
                                  err);
}

static vf_status lps_transform(vf_image *field, vf_transform **out, vf_error **err)
{
    VF_TRY(check_components(vf_image_shape(field), err));
    vf_transform_step step = { VF_STEP_FIELD, .vectors = field };
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_transform_new(vf_image_shape(field)->components, &step, 1, &transform, err));
    return on_own_grid(transform, field, out, err);
}

vf_status vf_displacement_transform(vf_image *vectors, const double signs[3], vf_transform **out,
                                    vf_error **err)
{
    const vf_shape *shape = vf_image_shape(vectors);
    float *values = NULL;
    VF_TRY(vf_image_write(vectors, (void **)&values, err));
    for (int64_t i = 0, voxels = vf_grid_voxels(&shape->grid); i < voxels; i++)
        for (int c = 0; c < shape->components; c++)
            *values++ *= (float)signs[c];
    return lps_transform(vectors, out, err);
}

static vf_status position_transform(const vf_positions *positions, vf_transform **out,
                                    vf_error **err)
{
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_positions_to_transform(positions, VF_STEP_FIELD, &transform, err));
    return on_own_grid(transform, positions->vectors, out, err);
}

vf_status vf_ras_position_transform(vf_image *vectors, vf_transform **out, vf_error **err)
{
    return position_transform(&(vf_positions){ vectors, VF_RAS_TO_LPS }, out, err);
}

vf_status vf_look_like_positions(vf_image *vectors, bool *are_positions, vf_error **err)
{
    double distortion = 0;
    VF_TRY(vf_positions_distortion(&(vf_positions){ vectors, VF_IDENTITY }, &distortion, err));
    const int64_t *size = vf_image_shape(vectors)->grid.size;
    *are_positions = distortion < VF_USUAL_DISTORTION && size[0] > 1 && size[1] > 1;
    return VF_OK;
}

/*
 * No header says which it is. But offsets that are taken for positions flatten the image, and
 * positions that are taken for offsets double its size.
 */
static vf_status choose_reading(const vf_positions *relative, const vf_positions *absolute,
                                vf_convention *convention, vf_error **err)
{
    double as_relative = 0, as_absolute = 0;
    VF_TRY(vf_positions_distortion(relative, &as_relative, err));
    VF_TRY(vf_positions_distortion(absolute, &as_absolute, err));
    if (as_relative < as_absolute)
        *convention = VF_CONVENTION_FSL_RELATIVE;
    else if (as_absolute < VF_USUAL_DISTORTION)
        *convention = VF_CONVENTION_FSL_ABSOLUTE;
    else
        return vf_fail(err, VF_EDATA,
                       "its values do not show whether FSL's field holds offsets or positions; "
                       "give convention=fsl-relative or fsl-absolute");
    return VF_OK;
}

vf_status vf_fsl_field_transform(vf_image *vectors, vf_convention convention, vf_transform **out,
                                 vf_error **err)
{
    const vf_shape *shape = vf_image_shape(vectors);
    if (shape->components != 3)
        return vf_fail(err, VF_EDATA, "FSL's fields have 3 components");
    vf_space space = vf_image_space(vectors);
    vf_positions absolute = { vectors, VF_IDENTITY }, relative = absolute;
    relative.from_place = vf_fsl_from_world((vf_registered){ &shape->grid, &space });
    if (convention == VF_CONVENTION_FSL)
        VF_TRY(choose_reading(&relative, &absolute, &convention, err));
    return position_transform(convention == VF_CONVENTION_FSL_RELATIVE ? &relative : &absolute, out,
                              err);
}

static vf_status fsl_transform(vf_image *vectors, vf_registered moving, vf_transform **out,
                               vf_error **err)
{
    if (!moving.grid)
        return vf_fail(err, VF_EDATA, "FSL's field means nothing without the moving image");
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_fsl_field_transform(vectors, VF_CONVENTION_FSL, &transform, err));
    vf_affine from_world = vf_fsl_from_world(moving), to_world = vf_affine_invert(&from_world);
    return vf_transform_between(NULL, transform, &to_world, out, err);
}

vf_status vf_transform_of_field(vf_image *field, vf_registered moving, vf_transform **out,
                                vf_error **err)
{
    const char *convention = vf_image_meta(field, VF_VECTORS_KEY);
    if (!convention || g_str_equal(convention, "LPS"))
        return lps_transform(field, out, err);
    double signs[3];
    bool is_turned = vf_vector_signs(convention, signs);
    if (vf_image_shape(field)->components == 1 ||
        !(is_turned || g_strv_contains(VF_WORDS("FSL", "SPM"), convention)))
        return vf_fail(err, VF_EDATA,
                       "the field's convention is '%s', and an image holds too little to convert "
                       "that; give its file as path=, or read it as a transform with convention=",
                       convention);
    VF_AUTO(vf_image) vectors = NULL;
    VF_TRY(vf_gather_vectors(&field, 1, &vectors, err));
    if (is_turned)
        return vf_displacement_transform(vectors, signs, out, err);
    return g_str_equal(convention, "SPM") ? vf_ras_position_transform(vectors, out, err)
                                          : fsl_transform(vectors, moving, out, err);
}
