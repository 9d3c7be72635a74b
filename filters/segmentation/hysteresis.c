#include "core/private/callee.h"
#include "filters/skeletons/labelling.h"

struct hysteresis {
    double lower, upper;
    int64_t connectivity;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct hysteresis, lower), .required = true, .min = -INFINITY, .max = INFINITY,
      .help = "The least value that a part may hold" },
    { VF_PARAM(REAL, struct hysteresis, upper), .required = true, .min = -INFINITY, .max = INFINITY,
      .help = "The value that a part must reach somewhere" },
    VF_CONNECTIVITY_PARAM(struct hysteresis),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct hysteresis *h = args;
    VF_TRY(vf_check_connectivity(plan, h->connectivity));
    return vf_check_bounds(plan, "lower", h->lower, "upper", h->upper);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, ((const struct hysteresis *)args)->connectivity));
    vf_plan_scratch(plan, 1.125);
    return vf_plan_mask(plan, args);
}

static vf_status at_least(vf_job *job, double level, vf_image **mask)
{
    return vf_job_call_once(job, VF_BUILTIN(threshold), VF_IMAGES(vf_job_input(job, 0)),
                            VF_SETTINGS({ "lower", .number = level }), mask);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct hysteresis *h = args;
    vf_image *strong = NULL, *weak = NULL;
    VF_TRY(at_least(job, h->upper, &strong));
    if (vf_job_is_in_parts(job)) {
        VF_TRY(at_least(job, h->lower, &weak));
        return vf_keep_seeded_in_slabs(job, weak, strong, vf_neighbours_of(h->connectivity),
                                       vf_job_output(job, 0));
    }
    vf_bits seeds;
    VF_TRY(vf_bits_pack(job, strong, false, &seeds));
    vf_job_discard_image(job, strong);
    VF_TRY(at_least(job, h->lower, &weak));
    return vf_keep_seeded(job, weak, &seeds, vf_neighbours_of(h->connectivity),
                          vf_job_output(job, 0));
}

const vf_filter vf_filter_hysteresis = {
    VF_FILTER_ABI,
    .name = "hysteresis",
    .summary = "Mark the values from one level up that connect to a value at a higher level",
    .details = "Both levels are inclusive, as in `threshold`; scikit-image leaves out values that "
               "equal them. NaN is outside.",
    .reference = "scipy.ndimage.binary_propagation(a >= upper, mask=a >= lower)",
    .example = "hysteresis scan lower=60 upper=120",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct hysteresis),
    .check = check,
    .plan = plan,
    .run = run,
};
