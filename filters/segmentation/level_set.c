#include "core/private/builtin.h"
#include "filters/skeletons/bits.h"
#include "filters/skeletons/real_type.h"
#include "filters/skeletons/shear.h"
#include "helpers.cl.h"
#include "level_set.cl.h"
#include "level_set_start.cl.h"

#include <voxflow/call.h>

enum {
    CPU_LANES = 16,
    SLACK = 32, /* floats around each field, for loads beside its first and last voxel */
    SETTLING_PASSES = 2,
    PASSES_PER_CHECK = 32,
};

enum step { ADVANCE, REBUILD, FINISH };

struct level_set {
    double lower, upper, curvature;
    int64_t iterations;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct level_set, lower), .required = true, .min = -1e30, .max = 1e30,
      .help = "Below this value the surface retreats" },
    { VF_PARAM(REAL, struct level_set, upper), .required = true, .min = -1e30, .max = 1e30,
      .help = "Above this value the surface retreats" },
    { VF_PARAM(REAL, struct level_set, curvature), .def = "0.5", .min = 0, .max = 1000,
      .slider_max = 5,
      .help = "Stiffness in mm; it enters no tube with a radius below twice this" },
    { VF_PARAM(INTEGER, struct level_set, iterations), .def = "1000", .min = 0, .max = 1e8,
      .slider_max = 5000, .help = "The most steps to take; it stops early once at rest" },
    { 0 },
};

struct evolution {
    vf_job *job;
    vf_program *program;
    const int64_t *size;
    int64_t extent[3], tiles;
    float per_mm[4], time_step, curvature;
    vf_buffer *speed, *fields[2], *awake, *last_change;
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct level_set *l = args;
    if (l->lower >= l->upper)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "lower= must be below upper=");
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    vf_plan_scratch(plan, 3 * sizeof(float) + 0.25);
    /* A step visits only the tiles near the surface. */
    vf_plan_effort(plan, (double)((const struct level_set *)args)->iterations / 10);
    return vf_plan_mask(plan, args);
}

/* A step moves the surface by under half a voxel, and keeps the curvature term stable. */
static void choose_time_step(struct evolution *e, const vf_grid *grid)
{
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        e->per_mm[axis] = grid->size[axis] > 1 ? (float)(1 / grid->spacing[axis]) : 0;
        squares += e->per_mm[axis] * e->per_mm[axis];
    }
    e->time_step = squares > 0 ? (float)(0.5 / (sqrt(squares) + e->curvature * squares)) : 0;
}

static vf_status start(struct evolution *e, const struct level_set *l)
{
    vf_image *in = vf_job_input(e->job, 0);
    const vf_shape *shape = vf_image_shape(in);
    size_t bytes = (vf_shape_values(shape) + (int64_t)2 * SLACK) * sizeof(float);
    e->speed = vf_job_scratch(e->job, bytes);
    e->fields[0] = vf_job_scratch(e->job, bytes);
    e->fields[1] = vf_job_scratch(e->job, bytes);

    vf_bits initial;
    VF_TRY(vf_bits_pack(e->job, vf_job_input(e->job, 1), false, &initial));
    vf_type real = VF_F32;
    VF_TRY(vf_job_real_type(e->job, in, &real));
    vf_program *program = vf_bits_program(e->job);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_define(program, "SLACK", SLACK);
    vf_program_add(program, level_set_start_cl);
    return VF_LAUNCH(program, "start_level_set", vf_bits_pieces(e->job, program, &initial),
                     VF_IMAGE_IN(in), VF_IN(initial.words), VF_BITS_LAYOUT(&initial),
                     VF_TYPED(real, (l->lower + l->upper) / 2),
                     VF_TYPED(real, 2 / (l->upper - l->lower)), VF_OUT(e->speed),
                     VF_OUT(e->fields[0]), VF_OUT(e->fields[1]));
}

static vf_status run_pass(const struct evolution *e, enum step step, int64_t pass)
{
    /* On a GPU that is a group for each tile. */
    vf_range range = vf_program_spans(e->program, e->tiles * 256);
    return VF_LAUNCH(e->program, "evolve", range, VF_INT(step), VF_INT(pass), VF_INT3(e->size),
                     VF_INT3(e->extent), VF_BYTES(e->per_mm, sizeof e->per_mm),
                     VF_FLOAT(e->time_step), VF_FLOAT(e->curvature), VF_IN(e->speed),
                     VF_IN(e->fields[pass % 2]), VF_INOUT(e->fields[1 - pass % 2]),
                     VF_INOUT(e->awake), VF_INOUT(e->last_change),
                     VF_IMAGE_OUT(step == FINISH ? vf_job_output(e->job, 0) : NULL));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct level_set *l = args;
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    bool gpu = vf_job_is_gpu(job);
    struct evolution e = { job,
                           vf_job_program(job, gpu ? 1 : CPU_LANES),
                           grid->size,
                           { gpu ? 32 : CPU_LANES, gpu ? 8 : 4, 4 },
                           .curvature = (float)l->curvature };
    e.tiles = vf_tile_count(grid->size, e.extent);
    choose_time_step(&e, grid);
    VF_TRY(start(&e, l));
    e.awake = vf_job_zeros(job, 2 * e.tiles * sizeof(int32_t));
    e.last_change = vf_job_zeros(job, sizeof(int32_t));
    vf_program_define(e.program, "ADVANCE", ADVANCE);
    vf_program_define(e.program, "FINISH", FINISH);
    vf_program_define(e.program, "SLACK", SLACK);
    vf_program_define(e.program, "SETTLING_PASSES", SETTLING_PASSES);
    vf_program_add(e.program, helpers_cl);
    vf_program_add(e.program, level_set_cl);

    int64_t pass = 0, most_passes = SETTLING_PASSES + 2 * l->iterations;
    for (bool moves = true; moves && pass < most_passes;) {
        VF_TRY(run_pass(&e, pass < SETTLING_PASSES || pass % 2 ? REBUILD : ADVANCE, pass));
        if (++pass % 2 == 0)
            VF_TRY(vf_job_progress(job, (double)pass / (double)most_passes));
        if (pass % PASSES_PER_CHECK == 0) {
            const int32_t *last_change = NULL;
            VF_TRY(vf_job_read(job, e.last_change, (const void **)&last_change));
            moves = *last_change == pass - 1;
        }
    }
    return run_pass(&e, FINISH, pass);
}

const vf_filter vf_filter_level_set = {
    VF_FILTER_ABI,
    .name = "level-set",
    .summary = "Grow and shrink a smooth surface until it holds a range of values",
    .details =
        "The surface moves outwards at a speed of 1 in the middle of the range, 0 at its bounds "
        "and "
        "down to -1 beyond them and in NaN, less `curvature` times the sum of its principal "
        "curvatures. So it does not leak through narrow gaps, and a first ball with a radius below "
        "twice `curvature` vanishes. A step moves it by a fraction of a voxel. ITK does not limit "
        "the speed of retreat and takes other steps, so the two agree only at rest, and to within "
        "a voxel.",
    .reference = "sitk.ThresholdSegmentationLevelSet with propagationScaling = 2 / (upper - lower) "
                 "and curvatureScaling = curvature",
    .example = "level-set scan mask lower=60 upper=200 iterations=100",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true },
                       { "from", VF_IMAGE, "The mask to start from", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct level_set),
    .check = check,
    .plan = plan,
    .run = run,
};
