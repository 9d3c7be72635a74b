#include "filters/skeletons/labelling.h"

struct largest {
    int64_t count, connectivity;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct largest, count), .def = "1", .min = 1, .max = INFINITY,
      .slider_max = 10, .help = "How many parts to keep" },
    VF_CONNECTIVITY_PARAM(struct largest),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct largest *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, ((const struct largest *)args)->connectivity));
    return vf_plan_mask(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct largest *l = args;
    vf_labelling labelling;
    vf_buffer *ranks = NULL;
    uint32_t *rank = NULL;
    VF_TRY(vf_label_components(job, vf_job_input(job, 0), false, vf_neighbours_of(l->connectivity),
                               &labelling));
    VF_TRY(vf_labelling_ranks(job, &labelling, 0, &ranks));
    VF_TRY(vf_job_write(job, ranks, (void **)&rank));
    for (int64_t i = 0; i < labelling.count; i++)
        rank[i] = rank[i] <= l->count;
    return vf_labelling_paint(job, &labelling, ranks, 0, vf_job_output(job, 0));
}

const vf_filter vf_filter_largest = {
    VF_FILTER_ABI,
    .name = "largest",
    .summary = "Keep the largest connected parts of a mask",
    .reference = "the first `count` labels of `components`",
    .example = "largest mask count=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct largest),
    .check = check,
    .plan = plan,
    .run = run,
};
