#include "filters/registration/prepare.h"

#include "filters/transforms/chain.h"
#include "prepare.cl.h"

#include <float.h>

/* In Hounsfield units. Noise in air stays above the second. */
enum { AIR_AT_MOST = -900, PADDING_BELOW = -1450 };

static vf_program *program_for(vf_job *job, const vf_image *in)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(in)->type);
    vf_program_add(program, prepare_cl);
    return program;
}

vf_status vf_prepare_scan(vf_job *job, vf_image *scan, vf_image **out)
{
    const vf_grid *grid = &vf_image_shape(scan)->grid;
    if (vf_image_shape(scan)->components > 1)
        VF_TRY(vf_job_call(job, "grey", VF_IMAGES(scan), NULL, &scan));
    double surroundings = 0;
    VF_TRY(vf_image_surroundings(scan, &surroundings, vf_job_error(job)));
    bool is_ct = surroundings <= AIR_AT_MOST && surroundings > PADDING_BELOW;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_F32, 1 }, out));
    vf_program *program = program_for(job, scan);
    int64_t count = vf_grid_voxels(grid);
    return VF_LAUNCH(program, "prepare_scan", vf_program_spans(program, count), VF_IMAGE_IN(scan),
                     VF_IMAGE_OUT(*out), VF_LONG(count),
                     VF_FLOAT(is_ct ? (float)PADDING_BELOW : -FLT_MAX));
}

vf_status vf_prepare_mask(vf_job *job, vf_image *mask, vf_image **out)
{
    *out = NULL;
    if (!mask)
        return VF_OK;
    const vf_grid *grid = &vf_image_shape(mask)->grid;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_U8, 1 }, out));
    vf_program *program = program_for(job, mask);
    int64_t count = vf_grid_voxels(grid);
    return VF_LAUNCH(program, "prepare_mask", vf_program_spans(program, count), VF_IMAGE_IN(mask),
                     VF_IMAGE_OUT(*out), VF_LONG(count));
}

vf_status vf_pull_through(vf_job *job, const vf_transform *transform, vf_image *in, vf_image *out,
                          vf_sampling sampling)
{
    const vf_grid *from = &vf_image_shape(in)->grid, *onto = &vf_image_shape(out)->grid;
    vf_affine lift = VF_IDENTITY, to_index = vf_grid_world_to_index(from);
    if (vf_transform_dims(transform) == 2)
        lift.m[2][3] = from->origin[2] - onto->origin[2];
    vf_affine to_input = vf_affine_then(&lift, &to_index);
    vf_region all = { .size = { onto->size[0], onto->size[1], onto->size[2] } };
    vf_shifts shifts;
    VF_TRY(vf_chain_shifts(job, transform, onto, &all, false, &shifts));
    shifts = vf_shifts_then(&shifts, &to_input);
    double to_voxels[9];
    for (int i = 0; i < 9; i++)
        to_voxels[i] = shifts.per_vector.m[i / 3][i % 3];
    return vf_job_gather(job,
                         VF_GATHERING(.in = in, .out = out, .interpolation = sampling.interpolation,
                                      .outside = sampling.outside, .map = &shifts.map,
                                      .field = shifts.vectors, .field_to_voxels = to_voxels));
}

vf_status vf_pull_prepared(vf_job *job, const vf_transform *transform, vf_image *in,
                           const vf_grid *grid, vf_image **out)
{
    vf_type type = vf_image_shape(in)->type;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, type, 1 }, out));
    return vf_pull_through(job, transform, in, *out,
                           type == VF_F32 ? (vf_sampling){ VF_INTERPOLATE_LINEAR, NAN }
                                          : (vf_sampling){ VF_INTERPOLATE_NEAREST, 0 });
}
