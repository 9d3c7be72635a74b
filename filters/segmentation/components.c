#include "filters/skeletons/labelling.h"

struct components {
    int64_t connectivity, min_size;
};

static const vf_param params[] = {
    VF_CONNECTIVITY_PARAM(struct components),
    { VF_PARAM(INTEGER, struct components, min_size), .def = "0", .min = 0, .max = INFINITY,
      .slider_max = 1000, .help = "Drop components of fewer voxels" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct components *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, ((const struct components *)args)->connectivity));
    return vf_plan_output_like_input(plan, 0, VF_U32, true);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct components *c = args;
    vf_labelling labelling;
    vf_buffer *ranks = NULL;
    VF_TRY(vf_label_components(job, vf_job_input(job, 0), false, vf_neighbours_of(c->connectivity),
                               &labelling));
    VF_TRY(vf_labelling_ranks(job, &labelling, c->min_size, &ranks));
    return vf_labelling_paint(job, &labelling, ranks, 0, vf_job_output(job, 0));
}

const vf_filter vf_filter_components = {
    VF_FILTER_ABI,
    .name = "components",
    .summary = "Number the connected parts of a mask, the largest first",
    .details = "Parts of equal size are numbered in the order of their first voxels.",
    .reference = "scipy.ndimage.label, numbered as sitk.RelabelComponent does",
    .example = "components mask connectivity=26 min-size=10",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "uint32 labels" }),
    .params = params,
    .args_size = sizeof(struct components),
    .check = check,
    .plan = plan,
    .run = run,
};
