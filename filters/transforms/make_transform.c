#include "core/base/affine.h"
#include "core/base/axial.h"
#include "filters/transforms/input.h"

struct make_transform {
    vf_numbers translate, rotate, scale, centre, matrix;
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct make_transform, translate),
      .help = "How far the anatomy moves towards L, P and S, in mm" },
    { VF_PARAM(REALS, struct make_transform, rotate),
      .help = "Degrees about L, then P, then S, by the right-hand rule; one value is about S" },
    { VF_PARAM(REALS, struct make_transform, scale),
      .help = "How much larger it becomes: one factor, or one for each of L, P and S" },
    { VF_PARAM(REALS, struct make_transform, centre),
      .help = "The point in LPS mm that rotating and scaling leave in place" },
    { VF_PARAM(REALS, struct make_transform, matrix),
      .help = "In place of the other keys: the rows of a matrix that takes a point in LPS mm to "
              "where it moves; 12 or 16 numbers, or 6 in 2D" },
    { 0 },
};

static vf_status check_matrix(vf_plan *plan, const struct make_transform *m)
{
    vf_error **err = vf_plan_error(plan);
    const double *last = m->matrix.value + 12;
    if (m->translate.count || m->rotate.count || m->scale.count || m->centre.count ||
        vf_plan_input_count(plan))
        return vf_fail(err, VF_EUSAGE, "matrix= takes no other key and no input");
    if (m->matrix.count != 6 && m->matrix.count != 12 && m->matrix.count != 16)
        return vf_fail(err, VF_EUSAGE, "matrix takes 12 or 16 numbers, or 6 in 2D, not %d",
                       m->matrix.count);
    if (m->matrix.count == 16 && (last[0] != 0 || last[1] != 0 || last[2] != 0 || last[3] != 1))
        return vf_fail(err, VF_EUSAGE, "the last row of matrix must be 0,0,0,1; is it transposed?");
    return VF_OK;
}

static bool any_has(const struct make_transform *m, int count)
{
    return m->translate.count == count || m->rotate.count == count || m->scale.count == count ||
           m->centre.count == count;
}

static vf_status check(vf_plan *plan, const void *args)
{
    const struct make_transform *m = args;
    vf_error **err = vf_plan_error(plan);
    if (m->matrix.count)
        return check_matrix(plan, m);
    if (m->translate.count == 1 || m->translate.count > 3 || m->centre.count == 1 ||
        m->centre.count > 3)
        return vf_fail(err, VF_EUSAGE, "translate and centre take 3 values, or 2 in 2D");
    if (m->rotate.count == 2 || m->rotate.count > 3 || m->scale.count > 3)
        return vf_fail(err, VF_EUSAGE, "rotate takes 1 or 3 values, and scale 1 or one per axis");
    if (any_has(m, 2) && any_has(m, 3))
        return vf_fail(err, VF_EUSAGE, "some keys have 2 values, for 2D, and others have 3");
    if ((m->rotate.count || m->scale.count) && !m->centre.count && !vf_plan_input_count(plan))
        return vf_fail(err, VF_EUSAGE,
                       "rotating and scaling need a centre: give the image as an input for its "
                       "middle, or centre=");
    return VF_OK;
}

/* Quarter turns are exact, so that they move voxels without blending them. */
static vf_affine rotation_about(int axis, double degrees)
{
    double radians = fmod(degrees, 360) * G_PI / 180, c = cos(radians), s = sin(radians);
    bool is_square = fmod(degrees, 90) == 0;
    int a = (axis + 1) % 3, b = (axis + 2) % 3;
    vf_affine turn = VF_IDENTITY;
    turn.m[a][a] = turn.m[b][b] = is_square ? round(c) : c;
    turn.m[b][a] = is_square ? round(s) : s;
    turn.m[a][b] = -turn.m[b][a];
    return turn;
}

static vf_affine motion_of_keys(const struct make_transform *m, const vf_grid *grid, int dims)
{
    double centre[3] = { 0 }, moved_centre[3];
    for (int axis = 0; axis < 3 && grid; axis++)
        centre[axis] = ((double)grid->size[axis] - 1) / 2;
    if (grid) {
        vf_affine to_world = vf_grid_index_to_world(grid);
        vf_affine_apply(&to_world, centre, centre);
    }
    for (int axis = 0; axis < m->centre.count; axis++)
        centre[axis] = m->centre.value[axis];

    vf_affine motion = VF_IDENTITY;
    for (int axis = 0; axis < dims && m->scale.count; axis++)
        motion.m[axis][axis] = m->scale.value[MIN(axis, m->scale.count - 1)];
    for (int i = 0; i < m->rotate.count; i++) {
        vf_affine turn = rotation_about(m->rotate.count == 1 ? 2 : i, m->rotate.value[i]);
        motion = vf_affine_then(&motion, &turn);
    }
    vf_affine_apply(&motion, centre, moved_centre);
    for (int axis = 0; axis < dims; axis++)
        motion.m[axis][3] =
            centre[axis] - moved_centre[axis] + (m->translate.count ? m->translate.value[axis] : 0);
    return motion;
}

static vf_affine motion_of_matrix(const vf_numbers *matrix, int dims)
{
    vf_affine motion = VF_IDENTITY;
    for (int row = 0; row < dims; row++) {
        for (int column = 0; column <= dims; column++)
            motion.m[row][column == dims ? 3 : column] = matrix->value[row * (dims + 1) + column];
    }
    return motion;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct make_transform *m = args;
    vf_error **err = vf_job_error(job);
    const vf_shape *image = vf_plan_input(vf_job_plan(job), 0);
    const vf_grid *grid = image ? &image->grid : NULL;
    bool is_slice = grid && grid->size[2] == 1;
    if (is_slice && !vf_is_axial(grid) && m->rotate.count == 1)
        return vf_fail(err, VF_EDATA,
                       "one angle turns about S, and so out of a slice that is not axial; give "
                       "three");
    bool is_flat =
        m->matrix.count == 6 || any_has(m, 2) || (is_slice && vf_is_axial(grid) && !any_has(m, 3));
    int dims = is_flat ? 2 : 3;
    vf_transform_step step = { VF_STEP_AFFINE, .inverted = true,
                               .affine = m->matrix.count ? motion_of_matrix(&m->matrix, dims)
                                                         : motion_of_keys(m, grid, dims) };
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_transform_new(dims, &step, 1, &transform, err));
    vf_job_set_output_transform(job, transform);
    return VF_OK;
}

const vf_filter vf_filter_make_transform = {
    VF_FILTER_ABI,
    .name = "make-transform",
    .summary = "Make a transform that scales, rotates and translates",
    .details = "The keys say what happens to the anatomy: it is scaled, then rotated, then "
               "translated, so translate=10,0,0 moves it 10 mm to the patient's left. ITK's "
               "parameters describe the inverse. Keys of two values, or an axial slice as input, "
               "make a 2D transform.",
    .reference = "the inverse of sitk.AffineTransform",
    .example = "make-transform scan rotate=0,0,15 translate=2,0,0",
    .inputs = VF_PORTS({ "around", VF_IMAGE, "An image whose middle is the centre",
                         .optional = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_TRANSFORM, "The transform" }),
    .params = params,
    .args_size = sizeof(struct make_transform),
    .flags = VF_ON_HOST,
    .check = check,
    .run = run,
};
