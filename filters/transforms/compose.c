#include "filters/transforms/input.h"

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    VF_AUTO(vf_transform) all = NULL;
    VF_TRY(vf_job_input_transform(job, 0, NULL, &all));
    for (int input = 1; input < vf_plan_input_count(vf_job_plan(job)); input++) {
        VF_AUTO(vf_transform) earlier = VF_MOVE(all);
        VF_AUTO(vf_transform) next = NULL;
        VF_TRY(vf_job_input_transform(job, input, NULL, &next));
        VF_TRY(vf_transform_then(earlier, next, &all, vf_job_error(job)));
    }
    vf_job_set_output_transform(job, all);
    return VF_OK;
}

const vf_filter vf_filter_compose = {
    VF_FILTER_ABI,
    .name = "compose",
    .summary = "Join transforms in the order that the image moves",
    .details = "The result moves an image by the first, then by the second, and so on, and "
               "`transform` applies it with one interpolation. From ANTs, give the affine and "
               "then the warp. An order is refused if the grids show that it is wrong.",
    .reference = "sitk.CompositeTransform, in the same order",
    .example = "compose motion field",
    .inputs = VF_PORTS({ "first", VF_TRANSFORM_OR_FIELD, "A transform, or a displacement field",
                         .any_grid = true, .by_region = true },
                       { "then", VF_TRANSFORM_OR_FIELD, "Those that follow", .repeats = true,
                         .any_grid = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_TRANSFORM, "The chain" }),
    .flags = VF_ON_HOST,
    .run = run,
};
