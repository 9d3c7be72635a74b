#include "filters/skeletons/common.h"

struct require {
    double value, min, max;
    const char *otherwise;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct require, value), .required = true,
      .help = "The number to judge, such as @size.volume_ml" },
    { VF_PARAM(REAL, struct require, min), .help = "The least that is plausible" },
    { VF_PARAM(REAL, struct require, max), .help = "The most that is plausible" },
    { VF_PARAM(TEXT, struct require, otherwise), .def = "the result is not plausible",
      .help = "What the error says: the likely cause, and the remedy" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct require *r = args;
    return vf_check_bounds(plan, "min", r->min, "max", r->max);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct require *r = args;
    bool is_low = r->value < r->min;
    if (is_low || r->value > r->max)
        return vf_fail(vf_job_error(job), VF_EDATA, "%s (%.4g is %s than %.4g)", r->otherwise,
                       r->value, is_low ? "less" : "more", is_low ? r->min : r->max);
    vf_job_set_output(job, 0, vf_job_input(job, 0));
    return VF_OK;
}

const vf_filter vf_filter_require = {
    VF_FILTER_ABI,
    .name = "require",
    .summary = "Pass an image on if a measure is plausible, and otherwise fail",
    .details = "Nothing that follows it runs after a failure, so no implausible result is written, "
               "and a batch lists the case as failed.",
    .reference = "the input",
    .example = "require scan value=2 min=1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same image" }),
    .params = params,
    .args_size = sizeof(struct require),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = vf_plan_same,
    .run = run,
};
