#include "filters/alignment/least_squares.h"
#include "filters/alignment/spread.h"

struct fit_points {
    vf_fit_model model;
    int pairing;
    double max_residual;
};

enum { BY_NAME_IF_SHARED, BY_ROW };
enum { RESIDUALS = VF_FIT_QUALITY + 1 };

/* As shares of the points' radius. Residuals under `exact_enough` show no mirror image. */
static const double least_thickness = 0.01, exact_enough = 0.05, plain_failure = 0.25;

static const vf_param params[] = {
    VF_FIT_MODEL_PARAM(struct fit_points),
    { VF_PARAM(CHOICE, struct fit_points, pairing), .def = "auto",
      .choices = VF_WORDS("auto", "rows"),
      .help = "`auto` pairs by the column `name` or `label` if the tables share a value there, "
              "and else by row" },
    { VF_PARAM(REAL, struct fit_points, max_residual), .min = 0, .max = 1e12, .slider_max = 20,
      .help = "A greater RMS residual in mm is an error; by default a quarter of the fixed "
              "points' RMS distance from their centre" },
    { 0 },
};

struct problem {
    const vf_pairs *pairs;
    vf_fit_model model;
    int dims, needed_dims; /* of the space, and that the points must span */
    vf_error **err;
};

static int dims_of(const vf_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        if (pairs->moving[i].v[2] != 0 || pairs->fixed[i].v[2] != 0)
            return 3;
    }
    return pairs->count ? 2 : 3;
}

static double distance_of(const vf_pairs *pairs, const vf_affine *motion, size_t pair)
{
    return vf_xyz_distance(vf_xyz_moved(motion, pairs->moving[pair]), pairs->fixed[pair]);
}

static vf_residuals residuals_of(const vf_pairs *pairs, const vf_affine *motion)
{
    g_autofree double *distances = g_new(double, pairs->count);
    for (size_t i = 0; i < pairs->count; i++)
        distances[i] = distance_of(pairs, motion, i);
    return vf_residuals_of(distances, pairs->count);
}

/* Points that are no wider than their own errors leave the motion to chance. */
static vf_status check_span(const struct problem *p, const vf_spread *spread, const char *side,
                            double error)
{
    static const char *const places[] = { "in one place", "on one line", "in one plane" };
    for (int axis = 0; axis < p->needed_dims; axis++) {
        if (spread->deviations[axis] <= fmax(least_thickness * spread->radius, error))
            return vf_fail(p->err, VF_EDATA,
                           "the %s points lie %s, or nearly, which leaves a%s %s fit open; add "
                           "points away from there%s",
                           side, places[axis], p->model == VF_FIT_AFFINE ? "n" : "",
                           vf_fit_model_names[p->model],
                           axis == p->dims - 1 ? ", or use model=rigid" : "");
    }
    return VF_OK;
}

static bool fits_better_mirrored(const struct problem *p, double rms)
{
    vf_pairs mirrored = *p->pairs;
    g_autofree vf_xyz *points = g_memdup2(mirrored.moving, mirrored.count * sizeof *points);
    for (size_t i = 0; i < mirrored.count; i++)
        points[i].v[0] *= -1;
    mirrored.moving = points;
    vf_affine motion = vf_least_squares(&mirrored, p->model, p->dims);
    return residuals_of(&mirrored, &motion).rms < rms / 3;
}

static vf_status refuse_mirror(const struct problem *p)
{
    return vf_fail(p->err, VF_EDATA,
                   "the moving points are a mirror image of the fixed ones; are left and right "
                   "swapped, or has one coordinate the wrong sign?");
}

static vf_status refuse_residual(const struct problem *p, const vf_affine *motion, double rms,
                                 double limit)
{
    size_t worst = 0;
    for (size_t i = 0; i < p->pairs->count; i++)
        worst = distance_of(p->pairs, motion, i) > distance_of(p->pairs, motion, worst) ? i : worst;
    return vf_fail(p->err, VF_EDATA,
                   "the points do not match: %.3g mm RMS remain, and %.3g mm at moving point %zu; "
                   "check their pairing and units, or raise max-residual from %.3g",
                   rms, distance_of(p->pairs, motion, worst), p->pairs->rows[worst] + 1, limit);
}

static vf_status solve(const struct problem *p, double max_residual, vf_affine *motion)
{
    const vf_pairs *pairs = p->pairs;
    if (pairs->count <= (size_t)p->needed_dims)
        return vf_fail(p->err, VF_EDATA, "model=%s needs at least %d pairs of points, not %zu",
                       vf_fit_model_names[p->model], p->needed_dims + 1, pairs->count);
    vf_spread moving = vf_spread_of(pairs->moving, pairs->count);
    vf_spread fixed = vf_spread_of(pairs->fixed, pairs->count);
    VF_TRY(check_span(p, &moving, "moving", 0));
    VF_TRY(check_span(p, &fixed, "fixed", 0));
    *motion = vf_least_squares(pairs, p->model, p->dims);

    double rms = residuals_of(pairs, motion).rms;
    double limit = isnan(max_residual) ? plain_failure * fixed.radius : max_residual;
    if (p->model != VF_FIT_AFFINE && rms > exact_enough * fixed.radius &&
        fits_better_mirrored(p, rms))
        return refuse_mirror(p);
    if (rms > limit)
        return refuse_residual(p, motion, rms, limit);
    VF_TRY(check_span(p, &fixed, "fixed", isnan(max_residual) ? rms : 0));
    return vf_affine_determinant(motion) < 0 ? refuse_mirror(p) : VF_OK;
}

static void give_residuals(vf_job *job, const vf_pairs *pairs, const vf_affine *motion)
{
    const char *columns[5] = { "point", "residual_mm" };
    int count = 2;
    if (pairs->names)
        columns[count++] = "name";
    if (vf_plan_frames(vf_job_plan(job)).count)
        columns[count] = "frame";
    VF_AUTO(vf_table) table = vf_table_new(columns);
    double frame = (double)vf_job_frame(job);
    for (size_t i = 0; i < pairs->count; i++) {
        size_t row = pairs->rows[i];
        vf_table_add_row(
            table, (double[]){ (double)row + 1, distance_of(pairs, motion, i), frame, frame });
        if (pairs->names)
            vf_table_set_text(table, i, 2, pairs->names[row]);
    }
    vf_job_set_output_table(job, RESIDUALS, table);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct fit_points *f = args;
    g_auto(vf_pairs) pairs = { 0 };
    VF_TRY(vf_pair_points(job, f->pairing == BY_NAME_IF_SHARED, &pairs));
    int dims = dims_of(&pairs);
    struct problem problem = { &pairs, f->model, dims, f->model == VF_FIT_AFFINE ? dims : dims - 1,
                               vf_job_error(job) };
    vf_affine motion = VF_IDENTITY;
    VF_TRY(solve(&problem, f->max_residual, &motion));
    give_residuals(job, &pairs, &motion);
    return vf_give_fit(job, dims, &motion, residuals_of(&pairs, &VF_IDENTITY).rms,
                       residuals_of(&pairs, &motion));
}

const vf_filter vf_filter_fit_points = {
    VF_FILTER_ABI,
    .name = "fit-points",
    .summary = "Find the transform that moves points onto their partners",
    .details = "It leaves the least sum of squared distances. If every z is 0, the transform is "
               "2D. Too few points, points on a line or in a plane that leave the model open, "
               "mirror images and plain mismatches are refused.",
    .reference = "scipy's Rotation.align_vectors, and numpy.linalg.lstsq",
    .example = "fit-points points targets model=rigid",
    .inputs = VF_PORTS({ "in", VF_TABLE, "The points that move" },
                       { "fixed", VF_TABLE, "Where they belong" }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "The moved points" },
                        { "transform", VF_TRANSFORM, "What moves them, and their image" },
                        { "quality", VF_TABLE,
                          "One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`" },
                        { "residuals", VF_TABLE,
                          "For each pair: `point`, its row of `in` from 1, `residual_mm`, and any "
                          "`name`" }),
    .params = params,
    .args_size = sizeof(struct fit_points),
    .flags = VF_ON_HOST,
    .run = run,
};
