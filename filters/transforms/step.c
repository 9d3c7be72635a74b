#include "filters/transforms/step.h"

#include "filters/skeletons/gather.h"
#include "step.cl.h"

#include <string.h>

enum { LATTICE_OVER_LANDMARKS = 32, SAMPLES_PER_SPLINE_CELL = 4 };

/* As step.cl writes it. */
struct report {
    int32_t strayed, failed;
    float where[3];
};

/* A step as its kernels see it. Positions are indices of its vectors, or mm for landmarks. */
struct step {
    const vf_transform_step *given;
    int dims;
    vf_affine to_position, to_world;
    vf_affine unbend; /* from its displacements to those that act before its `affine` */
    vf_affine per_mm; /* from its displacements to positions */
    int64_t size[3];
    vf_region held;
    vf_image *vectors; /* of that region */
    vf_buffer *numbers;
};

vf_grid vf_step_grid(const vf_transform_step *step, int dims)
{
    if (step->vectors)
        return vf_image_shape(step->vectors)->grid;
    vf_grid grid = vf_grid_make(dims, 1, 1, 1);
    for (int axis = 0; axis < dims; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < step->landmarks; i++) {
            low = fmin(low, step->sources[3 * i + axis]);
            high = fmax(high, step->sources[3 * i + axis]);
        }
        grid.size[axis] = LATTICE_OVER_LANDMARKS;
        grid.origin[axis] = low;
        grid.spacing[axis] = (high - low) / (LATTICE_OVER_LANDMARKS - 1);
    }
    return grid;
}

static struct step describe(const vf_transform_step *given, int dims)
{
    struct step s = { given,
                      dims,
                      VF_IDENTITY,
                      VF_IDENTITY,
                      vf_affine_invert(&given->affine),
                      .size = { (int64_t)given->landmarks, 1, 1 } };
    if (given->vectors) {
        const vf_grid *grid = &vf_image_shape(given->vectors)->grid;
        memcpy(s.size, grid->size, sizeof s.size);
        s.to_world = vf_grid_index_to_world(grid);
        s.to_position = vf_grid_world_to_index(grid);
    }
    /* A 2D step holds at any height. */
    if (dims == 2)
        memset(s.to_position.m[2], 0, sizeof s.to_position.m[2]);
    s.per_mm = vf_affine_then(&s.unbend, &s.to_position);
    memcpy(s.held.size, s.size, sizeof s.size);
    return s;
}

/* Whether each voxel of the box falls on the vector of its own index. */
static bool falls_on_vectors(const struct step *s, const vf_shifts *positions)
{
    static const double tolerance_voxels = 0.001;
    if (!vf_region_lies_in(&positions->box, &s->held))
        return false;
    for (int row = 0; row < 3; row++) {
        double off = fabs(positions->map.m[row][3]);
        for (int axis = 0; axis < 3; axis++)
            off += fabs(positions->map.m[row][axis] - (row == axis)) * (double)(s->size[axis] - 1);
        if (!(off <= tolerance_voxels))
            return false;
    }
    return true;
}

static vf_status hold(vf_job *job, struct step *s)
{
    const vf_transform_step *given = s->given;
    if (given->vectors) {
        vf_job_discard_image(job, s->vectors);
        VF_TRY(vf_job_region(job, given->vectors, &s->held, &s->vectors));
        VF_TRY(vf_make_floats(job, &s->vectors));
        s->numbers = vf_image_buffer(s->vectors);
        return VF_OK;
    }
    g_autofree double *numbers = g_new(double, 6 * given->landmarks);
    for (size_t i = 0; i < 3 * given->landmarks; i++) {
        numbers[i / 3 * 6 + i % 3] = given->sources[i];
        numbers[i / 3 * 6 + i % 3 + 3] = given->weights[i];
    }
    s->numbers = vf_job_numbers(job, VF_F32, numbers, 6 * given->landmarks);
    return VF_OK;
}

static vf_program *step_program(vf_job *job, const struct step *s, const vf_image *earlier)
{
    vf_program *program = vf_vectors_program(job, step_cl);
    vf_program_define(program, "KIND", s->given->kind);
    vf_program_define(program, "FIELD", VF_STEP_FIELD);
    vf_program_define(program, "BSPLINE", VF_STEP_BSPLINE);
    vf_program_define(program, "THIN_PLATE", VF_STEP_THIN_PLATE);
    vf_program_define(program, "INVERTED", s->given->inverted);
    vf_program_define(program, "DIMS", s->dims);
    vf_program_define(program, "EARLIER", earlier ? vf_image_shape(earlier)->components : 0);
    return program;
}

static void expect_work(vf_program *program, const struct step *s, const int64_t size[3])
{
    double reads = s->given->kind == VF_STEP_FIELD     ? 24
                   : s->given->kind == VF_STEP_BSPLINE ? 192
                                                       : 6 * (double)s->given->landmarks;
    vf_program_expect_steps(program, reads * (s->given->inverted ? 16 : 1) *
                                         (double)(size[0] * size[1] * size[2]));
}

#define STEP_ARGUMENTS(s)                                                                          \
    VF_IN((s)->numbers), VF_INT3((s)->size), VF_INT3((s)->held.start), VF_INT3((s)->held.size),    \
        VF_COLUMNS((s)->per_mm)

static vf_status refuse(vf_job *job, const struct step *s, const struct report *report,
                        const char *fault)
{
    double at[3] = { report->where[0], report->where[1], report->where[2] };
    vf_affine_apply(&s->to_world, at, at);
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "the transform %s near %.4g,%.4g,%.4g mm, so it has no inverse; use the inverse "
                   "that its registration wrote, or register with more smoothness",
                   fault, at[0], at[1], at[2]);
}

/* The middles of equal parts of the cells that are held, or a lattice over the landmarks. */
static vf_grid lattice_of(const struct step *s)
{
    if (!s->vectors)
        return vf_step_grid(s->given, s->dims);
    bool is_spline = s->given->kind == VF_STEP_BSPLINE;
    int64_t parts = is_spline ? SAMPLES_PER_SPLINE_CELL : 1;
    vf_grid grid = vf_grid_make(s->dims, 1, 1, 1);
    for (int axis = 0; axis < s->dims; axis++) {
        grid.size[axis] = MAX(parts * (s->held.size[axis] - (is_spline ? 3 : 1)), 1);
        grid.spacing[axis] = 1 / (double)parts;
        grid.origin[axis] = (double)(s->held.start[axis] + is_spline) + grid.spacing[axis] / 2;
    }
    return grid;
}

/* Where a step folds, several points lead to one, and a search would quietly find one of them. */
static vf_status check_for_folds(vf_job *job, vf_program *program, const struct step *s)
{
    vf_grid lattice = lattice_of(s);
    vf_affine to_position = vf_grid_index_to_world(&lattice);
    const struct report *report = NULL;
    vf_buffer *buffer = vf_job_zeros(job, sizeof *report);
    expect_work(program, s, lattice.size);
    VF_TRY(VF_LAUNCH(program, "find_fold", vf_shifts_workers(job, program, lattice.size),
                     STEP_ARGUMENTS(s), VF_COLUMNS(to_position), VF_INT3(lattice.size),
                     VF_INT3(vf_shifts_tile(job)), VF_INOUT(buffer), VF_TICKET(job)));
    VF_TRY(vf_job_read(job, buffer, (const void **)&report));
    return report->failed ? refuse(job, s, report, "folds") : VF_OK;
}

/* How near an inverse must come, in mm: nearer on a microscope's scale. */
static double tolerance_of(const struct step *s)
{
    vf_grid grid = vf_step_grid(s->given, s->dims);
    return 2e-4 * fmin(fmin(grid.spacing[0], grid.spacing[1]), 1);
}

/* *strayed tells that an inverse was sought beyond the vectors that are held. */
static vf_status launch(vf_job *job, const struct step *s, const vf_shifts *shifts, vf_image *out,
                        bool *strayed)
{
    bool inverted = s->given->inverted;
    vf_shifts positions = vf_shifts_then(shifts, &s->to_position);
    vf_program *program = step_program(job, s, shifts->vectors);
    if (inverted)
        VF_TRY(check_for_folds(job, program, s));
    const struct report *report = NULL;
    vf_buffer *buffer = inverted ? vf_job_zeros(job, sizeof *report) : NULL;
    const vf_affine *gain = inverted ? &s->to_world : &s->unbend;
    expect_work(program, s, shifts->box.size);
    VF_TRY(VF_LAUNCH(
        program, "advance", vf_shifts_workers(job, program, shifts->box.size), STEP_ARGUMENTS(s),
        VF_IMAGE_IN(shifts->vectors), VF_IMAGE_OUT(out), VF_INT3(shifts->box.start),
        VF_INT3(shifts->box.size), VF_INT3(vf_shifts_tile(job)), VF_COLUMNS(positions.map),
        VF_COLUMNS(positions.per_vector), VF_COLUMNS(shifts->per_vector), VF_COLUMNS(*gain),
        VF_FLOAT(tolerance_of(s)), VF_INOUT(buffer), VF_TICKET(job)));
    if (!inverted)
        return VF_OK;
    VF_TRY(vf_job_read(job, buffer, (const void **)&report));
    *strayed = report->strayed;
    return report->failed && !*strayed ? refuse(job, s, report, "tears or nearly folds") : VF_OK;
}

/* The gather skeleton is faster than step.cl, and serves where the positions are affine. */
static vf_status resample(vf_job *job, const struct step *s, const vf_shifts *positions,
                          vf_image *out)
{
    vf_affine map = positions->map;
    vf_snap_to_centres(&map, s->size);
    /* In the skeleton's fixed point these sums are exact, so a tile gets the bits of the whole. */
    for (int row = 0; row < 3; row++) {
        double *m = map.m[row];
        for (int column = 0; column < 4; column++)
            m[column] = ldexp(round(ldexp(m[column], 32)), -32);
        for (int axis = 0; axis < 3; axis++)
            m[3] += m[axis] * (double)positions->box.start[axis];
        m[3] -= (double)s->held.start[row];
    }
    return vf_job_gather(job, VF_GATHERING(.in = s->vectors, .out = out, .map = &map,
                                           .interpolation = VF_INTERPOLATE_LINEAR));
}

vf_status vf_step_advance(vf_job *job, const vf_transform_step *step, int dims, bool by_region,
                          vf_shifts *shifts)
{
    struct step s = describe(step, dims);
    vf_shifts positions = vf_shifts_then(shifts, &s.to_position);
    bool is_first_field = step->kind == VF_STEP_FIELD && !step->inverted && !shifts->vectors;
    if (is_first_field && falls_on_vectors(&s, &positions)) {
        shifts->per_vector = VF_IDENTITY;
        return vf_job_region(job, step->vectors, &shifts->box, &shifts->vectors);
    }
    const int64_t *size = shifts->box.size;
    vf_shape shape = { vf_grid_make(3, size[0], size[1], size[2]), VF_F32, dims };
    vf_image *out = NULL;
    VF_TRY(vf_job_image(job, &shape, &out));
    VF_TRY(vf_make_floats(job, &shifts->vectors));
    positions.vectors = shifts->vectors;

    int64_t low[3] = { 0 }, high[3] = { s.size[0], s.size[1], s.size[2] };
    if (by_region && step->vectors && vf_region_voxels(&s.held) > vf_region_voxels(&shifts->box))
        VF_TRY(vf_shifts_bounds(job, &positions, low, high));
    bool strayed = true;
    /* A position reads up to two vectors further on, and its rounding may add one. */
    for (int64_t margin = 3; strayed; margin *= 2) {
        s.held = vf_region_around(low, high, margin, 4, s.size);
        VF_TRY(hold(job, &s));
        strayed = false;
        VF_TRY(is_first_field ? resample(job, &s, &positions, out)
                              : launch(job, &s, shifts, out, &strayed));
    }
    vf_job_discard_image(job, s.vectors);
    vf_job_discard_image(job, shifts->vectors);
    shifts->vectors = out;
    shifts->per_vector = VF_IDENTITY;
    return VF_OK;
}
