#include "colormap.cl.h"
#include "core/private/callee.h"
#include "filters/intensity/planes.h"
#include "filters/skeletons/real_type.h"

struct colormap {
    int map;
    double lower, upper;
};

/* A channel is the lesser of two lines over 0 to 1: the slope and intercept of each. */
#define RAMP(slope, intercept)                                                                     \
    {                                                                                              \
        slope, intercept, 0, 1                                                                     \
    }
#define PEAK(at)                                                                                   \
    {                                                                                              \
        3.95F, 1.5F - 3.95F * (at), -3.95F, 1.5F + 3.95F * (at)                                    \
    }

static const char *const names[] = { "grey", "red",    "green", "blue", "hot",
                                     "cool", "copper", "jet",   NULL };

static const float channels[][3][4] = {
    { RAMP(1, 0), RAMP(1, 0), RAMP(1, 0) },
    { RAMP(1, 0), RAMP(0, 0), RAMP(0, 0) },
    { RAMP(0, 0), RAMP(1, 0), RAMP(0, 0) },
    { RAMP(0, 0), RAMP(0, 0), RAMP(1, 0) },
    { RAMP(63.0F / 26, -1.0F / 13), RAMP(63.0F / 26, -11.0F / 13), RAMP(4.5F, -3.5F) },
    { RAMP(1, 0), RAMP(-1, 1), RAMP(0, 1) },
    { RAMP(1.2F, 0), RAMP(0.8F, 0), RAMP(0.5F, 0) },
    { PEAK(0.746F), PEAK(0.492F), PEAK(0.2385F) },
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct colormap, map), .def = "hot", .choices = names,
      .help = "The colours" },
    { VF_PARAM(REAL, struct colormap, lower),
      .help = "The value that gets the first colour; by default the least" },
    { VF_PARAM(REAL, struct colormap, upper),
      .help = "The value that gets the last colour; by default the greatest" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct colormap *c = args;
    return isnan(c->lower) ? VF_OK : vf_check_bounds(plan, "lower", c->lower, "upper", c->upper);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct colormap *c = args;
    if (!isnan(c->lower) && !isnan(c->upper))
        vf_plan_halo(plan, (int64_t[3]){ 0 });
    return vf_plan_output(plan, 0, &(vf_shape){ vf_plan_input(plan, 0)->grid, VF_U8, 3 });
}

static vf_status run_with_measured_ends(vf_job *job, const struct colormap *c)
{
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range_or_zero(job, in, &least, &greatest));
    double lower = isnan(c->lower) ? fmin(least, c->upper) : c->lower,
           upper = isnan(c->upper) ? fmax(greatest, lower) : c->upper;
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(colormap), VF_IMAGES(in),
                            VF_SETTINGS({ "map", names[c->map] }, { "lower", .number = lower },
                                        { "upper", .number = upper }),
                            &out));
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct colormap *c = args;
    if (isnan(c->lower) || isnan(c->upper))
        return run_with_measured_ends(job, c);

    vf_image *in = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    vf_type real;
    VF_TRY(vf_job_real_type(job, in, &real));
    vf_program *program = vf_planes_program(job, VF_U8, 3);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_add(program, colormap_cl);
    const float(*lines)[4] = channels[c->map];
    return VF_LAUNCH(program, "colormap", vf_program_spans(program, vf_shape_values(shape)),
                     VF_IMAGE_IN(in), VF_IMAGE_OUT(vf_job_output(job, 0)),
                     VF_LONG(vf_shape_values(shape)), VF_TYPED(real, c->lower),
                     VF_TYPED(real, 1 / (c->upper - c->lower)), VF_BYTES(lines[0], sizeof lines[0]),
                     VF_BYTES(lines[1], sizeof lines[1]), VF_BYTES(lines[2], sizeof lines[2]));
}

const vf_filter vf_filter_colormap = {
    VF_FILTER_ABI,
    .name = "colormap",
    .summary = "Show values as colours",
    .details = "Values beyond lower and upper get the colour of that end. NaN and a constant image "
               "get the first colour. Channels are rounded, where ITK truncates. "
               "What it measures, it measures in each frame of 4D data alone.",
    .reference = "sitk.ScalarToRGBColormap",
    .example = "colormap scan map=jet lower=0 upper=200",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "uint8 red, green and blue" }),
    .params = params,
    .args_size = sizeof(struct colormap),
    .check = check,
    .plan = plan,
    .run = run,
};
