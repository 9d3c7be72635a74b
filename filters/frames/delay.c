#include "filters/frames/earlier_frame.h"

struct delay {
    int64_t frames;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct delay, frames), .def = "1", .min = 0, .max = VF_MAX_LAG,
      .slider_max = 10, .help = "How far to look back" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_history(plan, ((const struct delay *)args)->frames);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    size_t value = vf_type_size(vf_plan_input(plan, 0)->type);
    vf_plan_scratch(plan, (double)((const struct delay *)args)->frames * (double)value);
    return vf_plan_same(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *earlier = NULL, *in = vf_job_input(job, 0);
    vf_earlier_frame(job, ((const struct delay *)args)->frames, &earlier);
    /* A tracked probe moves, and the output must lie where it was planned. */
    if (!vf_grid_matches(&vf_image_shape(earlier)->grid, &vf_image_shape(in)->grid)) {
        for (int i = 0; i < vf_image_shape(in)->components; i++)
            VF_TRY(vf_job_copy_component(job, earlier, i, vf_job_output(job, 0), i));
        return vf_image_set_label_set(vf_job_output(job, 0), vf_image_label_set(earlier),
                                      vf_job_error(job));
    }
    vf_job_set_output(job, 0, earlier);
    return VF_OK;
}

const vf_filter vf_filter_delay = {
    VF_FILTER_ABI,
    .name = "delay",
    .summary = "Give an earlier frame in place of each frame",
    .details = "The first frame stands for those before it. With `math` this gives differences "
               "between frames, and with `merge` a sequence as the channels for a network.",
    .example = "delay scan frames=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Frames" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same frames, later" }),
    .params = params,
    .args_size = sizeof(struct delay),
    .flags = VF_REMEMBERS_FRAMES,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
