#include "filters/skeletons/real_type.h"
#include "filters/skeletons/shear.h"
#include "helpers.cl.h"
#include "scan_convert.cl.h"

enum { MOST_PIXELS_BY_DEFAULT = 1024 };

enum blending { AUTO, LINEAR, NEAREST };

struct scan_convert {
    vf_numbers angle, width, depth, spacing, size;
    double radius, steer, outside;
    enum blending interpolation;
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct scan_convert, angle), .min = -360, .max = 360,
      .help = "For a sector: the degrees of the first and the last beam, positive towards x, or "
              "the angle between them" },
    { VF_PARAM(REALS, struct scan_convert, width), .min = -1e6, .max = 1e6,
      .help =
          "For a linear array: the mm along x of the first and the last beam, or between them" },
    { VF_PARAM(REALS, struct scan_convert, depth), .min = 0, .max = 1e6,
      .help = "The mm from the probe of the first and the last sample, or only of the last; by "
              "default from 0 at the input's spacing" },
    { VF_PARAM(REAL, struct scan_convert, radius), .def = "0", .min = 0, .max = 1e4,
      .slider_max = 100,
      .help = "Of a convex array, in mm: the beams meet so far behind its face" },
    { VF_PARAM(REAL, struct scan_convert, steer), .def = "0", .min = -80, .max = 80,
      .help = "The degrees by which a linear array's beams lean towards x" },
    { VF_PARAM(REALS, struct scan_convert, spacing), .min = 1e-6, .max = 1e6, .slider_max = 2,
      .help = "The result's, in mm, one value or x,y; by default the samples', up to 1024 pixels" },
    { VF_PARAM(INTEGERS, struct scan_convert, size), .min = 2, .max = 65536,
      .help = "The result's size instead, one value or x,y" },
    { VF_PARAM(REAL, struct scan_convert, outside),
      .help = "The value where no beam goes; by default the floor of decibels, else 0" },
    { VF_PARAM(CHOICE, struct scan_convert, interpolation), .def = "auto",
      .choices = VF_WORDS("auto", "linear", "nearest"),
      .help = "auto is nearest for labels, marked or not, and else linear" },
    { 0 },
};

/* Beams and samples in the probe's plane, in mm or radians. The face's middle is at 0, 0. */
struct fan {
    double first_beam, last_beam, first_depth, last_depth;
    double corner[2], spacing[2]; /* of the result */
    double outside;
    bool is_nearest;
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct scan_convert *s = args;
    vf_error **err = vf_plan_error(plan);
    if ((s->angle.count > 0) == (s->width.count > 0))
        return vf_fail(err, VF_EUSAGE, "give angle= for a sector, or width= for a linear array");
    if (s->angle.count ? s->steer != 0 : s->radius != 0)
        return vf_fail(err, VF_EUSAGE, "radius= goes with angle=, and steer= with width=");
    if (s->spacing.count && s->size.count)
        return vf_fail(err, VF_EUSAGE, "give either spacing= or size=");
    if (s->angle.count > 2 || s->width.count > 2 || s->depth.count > 2 || s->spacing.count > 2 ||
        s->size.count > 2)
        return vf_fail(err, VF_EUSAGE, "each key takes one value or two");
    return VF_OK;
}

static vf_status place_beams(vf_plan *plan, const struct scan_convert *s, struct fan *fan)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    const vf_numbers *beams = s->angle.count ? &s->angle : &s->width, *depth = &s->depth;
    double unit = s->angle.count ? G_PI / 180 : 1;
    fan->first_beam = unit * (beams->count > 1 ? beams->value[0] : -beams->value[0] / 2);
    fan->last_beam = unit * (beams->count > 1 ? beams->value[1] : beams->value[0] / 2);
    fan->first_depth = depth->count > 1 ? depth->value[0] : 0;
    fan->last_depth = depth->count ? depth->value[depth->count - 1]
                                   : grid->spacing[1] * (double)(grid->size[1] - 1);
    vf_error **err = vf_plan_error(plan);
    if (grid->size[0] < 2 || grid->size[1] < 2)
        return vf_fail(err, VF_EDATA, "it takes at least 2 beams along x, of 2 samples along y");
    if (grid->size[0] * grid->size[1] > INT32_MAX)
        return vf_fail(err, VF_EDATA, "a slice may hold at most 2^31 samples");
    double span = fabs(fan->last_beam - fan->first_beam);
    if (span < 1e-6 || (s->angle.count && span > 2 * G_PI + 1e-9))
        return vf_fail(err, VF_EUSAGE, "the first and last beam must differ, by at most a circle");
    if (fan->last_depth - fan->first_depth < 1e-6)
        return vf_fail(err, VF_EUSAGE, "the last sample must lie deeper than the first");
    return VF_OK;
}

/* A sector reaches farthest at its corners, or where a beam runs along an axis. */
static void find_bounds(const struct scan_convert *s, const struct fan *fan, double low[2],
                        double high[2])
{
    double least = MIN(fan->first_beam, fan->last_beam),
           most = MAX(fan->first_beam, fan->last_beam);
    low[0] = low[1] = INFINITY;
    high[0] = high[1] = -INFINITY;
    for (int quarter = -4; quarter <= 4; quarter++) {
        double beam = s->angle.count ? CLAMP(quarter * G_PI_2, least, most)
                      : quarter      ? least
                                     : most;
        double lean = s->angle.count ? beam : s->steer * G_PI / 180;
        for (int end = 0; end < 2; end++) {
            double along = s->radius + (end ? fan->last_depth : fan->first_depth);
            double point[2] = { (s->angle.count ? 0 : beam) + along * sin(lean),
                                along * cos(lean) - s->radius };
            for (int axis = 0; axis < 2; axis++) {
                low[axis] = MIN(low[axis], point[axis]);
                high[axis] = MAX(high[axis], point[axis]);
            }
        }
    }
}

static vf_status inspect(vf_job *job, const void *args)
{
    struct fan *fan = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    const struct scan_convert *s = args;
    fan->outside = s->outside;
    if (!vf_real_is_given(fan->outside))
        VF_TRY(vf_image_surroundings(in, &fan->outside, vf_job_error(job)));
    fan->is_nearest = s->interpolation == NEAREST;
    if (s->interpolation != AUTO)
        return VF_OK;
    VF_TRY(vf_image_holds_labels(in, &fan->is_nearest, vf_job_error(job)));
    if (fan->is_nearest && !vf_image_shape(in)->labels)
        vf_plan_warn(vf_job_plan(job), "the voxels look like labels, so they are not blended; if "
                                       "this is a scan, add interpolation=linear");
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct scan_convert *s = args;
    struct fan *fan = vf_plan_new_state(plan, sizeof *fan);
    vf_plan_inspection(plan, inspect);
    VF_TRY(vf_check_right_angles_in_slices(plan));
    VF_TRY(place_beams(plan, s, fan));
    double low[2], high[2];
    find_bounds(s, fan, low, high);

    vf_shape shape = *vf_plan_input(plan, 0);
    shape.labels &= s->interpolation != LINEAR;
    vf_grid *grid = &shape.grid;
    double usual = MAX((fan->last_depth - fan->first_depth) / (double)(grid->size[1] - 1),
                       MAX(high[0] - low[0], high[1] - low[1]) / (MOST_PIXELS_BY_DEFAULT - 1));
    for (int axis = 0; axis < 2; axis++) {
        double extent = high[axis] - low[axis];
        double spacing = s->size.count ? extent / (s->size.value[MIN(axis, s->size.count - 1)] - 1)
                         : s->spacing.count ? s->spacing.value[MIN(axis, s->spacing.count - 1)]
                                            : usual;
        double steps = ceil(extent / spacing - VF_LENGTH_SLACK);
        grid->size[axis] = (int64_t)steps + 1;
        grid->spacing[axis] = fan->spacing[axis] = spacing;
        /* Centred across the beams, and from the top in depth. */
        fan->corner[axis] = axis ? low[axis] : (low[axis] + high[axis] - steps * spacing) / 2;
        for (int i = 0; i < 3; i++)
            grid->origin[i] += grid->direction[3 * i + axis] * fan->corner[axis];
    }
    return vf_plan_output(plan, 0, &shape);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct scan_convert *s = args;
    const struct fan *fan = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    const int64_t *size = vf_image_shape(out)->grid.size;
    double middle = (fan->first_beam + fan->last_beam) / 2;
    double lean = s->angle.count ? middle : s->steer * G_PI / 180;
    /* As `fan` of scan_convert.cl. */
    double numbers[] = {
        fan->corner[0] - (s->angle.count ? 0 : middle),
        fan->corner[1] + s->radius,
        fan->spacing[0],
        fan->spacing[1],
        sin(lean),
        cos(lean),
        (double)(shape->grid.size[0] - 1) / (fan->last_beam - fan->first_beam),
        (double)(shape->grid.size[1] - 1) / (fan->last_depth - fan->first_depth),
        fan->first_depth + s->radius,
    };

    vf_type real = VF_F32;
    VF_TRY(vf_job_real_type(job, in, &real));
    bool gpu = vf_job_is_gpu(job);
    const int64_t extent[3] = { gpu ? 32 : 128, gpu ? 16 : 32, 1 };
    vf_program *program = vf_job_program(job, gpu ? 1 : 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_define(program, "IS_SECTOR", s->angle.count > 0);
    vf_program_define(program, "IS_NEAREST", fan->is_nearest);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, scan_convert_cl);
    return VF_LAUNCH(program, "scan_convert",
                     vf_program_workers(program, vf_tile_count(size, extent)), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(out), VF_TICKET(job),
                     VF_IN(vf_job_numbers(job, VF_F32, numbers, G_N_ELEMENTS(numbers))),
                     VF_INT3(shape->grid.size), VF_INT3(size), VF_INT3(extent),
                     VF_TYPED(shape->type, fan->outside));
}

const vf_filter vf_filter_scan_convert = {
    VF_FILTER_ABI,
    .name = "scan-convert",
    .summary = "Lay ultrasound beams out as a sector or a rectangle, true to scale",
    .details = "Each column of the input is a beam, with depth along y; `permute` turns rows into "
               "columns. In the world, the middle of the probe's face is at the input's origin, "
               "and it looks along the input's y. Values are interpolated linearly, labels by the "
               "nearest, and rounded to the input's type. A volume is converted slice by slice.",
    .reference = "scipy.ndimage.map_coordinates(order=1, mode=\"nearest\") at each pixel's beam "
                 "and depth, up to half a step beyond the outer ones",
    .example = "scan-convert scan angle=75 depth=5,120 spacing=0.5",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Beams along x, and their samples along y" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The image on a grid in mm" }),
    .params = params,
    .args_size = sizeof(struct scan_convert),
    .flags = VF_EACH_COMPONENT,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
