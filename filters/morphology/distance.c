#include "core/private/callee.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/shear.h"

struct distance {
    bool is_signed;
};

static const vf_param params[] = {
    { .name = "signed",
      VF_PARAM_BOOL,
      offsetof(struct distance, is_signed),
      .def = "false",
      .help = "Negative inside, and outside the distance to the nearest inside voxel" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    vf_plan_scratch(plan,
                    VF_DISTANCE_MAP_SCRATCH + (((const struct distance *)args)->is_signed ? 4 : 0));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status distance_to(vf_job *job, bool outside, vf_image **out)
{
    vf_image *mask = vf_job_input(job, 0);
    vf_shape shape = { vf_image_shape(mask)->grid, VF_F32, 1 };
    VF_TRY(vf_job_image(job, &shape, out));
    return vf_distance_to_mask(job, mask, outside, *out);
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *result = NULL, *to_inside = NULL;
    VF_TRY(distance_to(job, true, &result));
    if (((const struct distance *)args)->is_signed) {
        VF_TRY(distance_to(job, false, &to_inside));
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(to_inside, result),
                                VF_SETTINGS({ "expr", "a - b" }), &result));
    }
    vf_job_set_output(job, 0, result);
    return VF_OK;
}

const vf_filter vf_filter_distance = {
    VF_FILTER_ABI,
    .name = "distance",
    .summary = "Measure from each inside voxel to the nearest outside one",
    .details =
        "Distances are exact, between voxel centres. What lies beyond the image does not count as "
        "outside, so a full mask gives infinity. A sheared grid is refused.",
    .reference = "scipy.ndimage.distance_transform_edt(sampling=spacing)",
    .example = "distance mask signed=true",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 millimetres" }),
    .params = params,
    .args_size = sizeof(struct distance),
    .plan = plan,
    .run = run,
};
