#include "filters/frames/frame_range.h"

struct frame {
    int64_t index;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct frame, index), .def = "0",
      .help = "The frame, from 0; -1 is the last" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    int64_t index = ((const struct frame *)args)->index;
    return vf_check_frame_range(plan, index, index, true);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_input(plan, 0) ? vf_plan_same(plan, args) : VF_OK;
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_job_set_output_value(job, 0, vf_job_input_value(job, 0));
    return VF_OK;
}

const vf_filter vf_filter_frame = {
    VF_FILTER_ABI,
    .name = "frame",
    .summary = "Pick one frame of 4D data, or of its tables, meshes or transforms",
    .details = "The result has no fourth axis, so it combines with every frame of another input.",
    .reference = "indexing the fourth axis",
    .example = "frame scan index=0",
    .inputs = VF_PORTS({ "in", VF_ANY_KIND, "Frames" }),
    .outputs = VF_PORTS({ "out", VF_ANY_KIND, "That frame" }),
    .params = params,
    .args_size = sizeof(struct frame),
    .flags = VF_GATHERS_FRAMES | VF_ON_HOST,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
