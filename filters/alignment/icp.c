#include "filters/alignment/pose_search.h"

#include <voxflow/call.h>

struct icp {
    vf_fit_model model;
    double max_residual;
};

enum { IN, FIXED, INITIAL };

static const vf_effort polish = { VF_MOST_SURFACE_SAMPLES, .steps = 60, .slack = 1 };
static const vf_effort look = { VF_MOST_SURFACE_SAMPLES, .slack = 1 };

/* As shares of the radius. A misfit under `exact_enough` is not compared with a mirror image's. */
static const double exact_enough = 0.003, plain_failure = 0.1, short_travel = 0.5;

/* One misfit is clearly better than another if it is under this share of it. */
static const double clearly_better = 0.5;

/* Under this, the surface slides within itself, as a plane or a cylinder does. */
static const double least_grip = 1e-5;

static const vf_param params[] = {
    VF_FIT_MODEL_PARAM(struct icp),
    { VF_PARAM(REAL, struct icp, max_residual), .min = 0, .max = 1e12, .slider_max = 20,
      .help = "A greater median distance in mm is an error; by default a tenth of the smaller "
              "surface's RMS distance from its centre" },
    { 0 },
};

/* Whether `a`, enlarged so, can cover only a part of `b`. */
static bool is_part_of(const vf_surface *a, double scale, const vf_surface *b)
{
    double radii = a->spread.radius * scale / b->spread.radius;
    return radii < 0.85 || (radii < 1 && a->area * scale * scale < 0.7 * b->area);
}

static vf_status find_start(vf_job *job, const vf_icp *icp, vf_fit_model model, vf_icp_pose *out)
{
    vf_icp_start found = vf_icp_search(icp, model);
    double misfit = found.best.misfit;
    *out = found.best;
    VF_TRY(vf_job_progress(job, 0.4));
    if (misfit > exact_enough && vf_misfit_of_mirror_image(icp, model) < clearly_better * misfit &&
        isfinite(misfit))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the mirror image of the moving surface fits far better; are these a left "
                       "and a right, or has one coordinate the wrong sign? If they are as meant, "
                       "give `initial`");
    /* A whole surface that fits in several ways is symmetric, but a part is then likely misplaced.
     */
    bool is_part = !icp->probe->triangle_count ||
                   is_part_of(icp->probe, vf_scale_of(&out->motion), icp->target);
    if (is_part && found.travel > short_travel && misfit > clearly_better * found.rival - 1e-4)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the smaller surface fits no place of the other clearly best; if it is a "
                       "part of that, give a rough `initial` transform, as from fit-points");
    return VF_OK;
}

/* The motion of the input `initial`, or none. */
static vf_status initial_motion(vf_job *job, vf_affine *out)
{
    const vf_transform *initial = vf_job_input_value(job, INITIAL).transform;
    const vf_affine *back = initial ? vf_transform_affine(initial) : &VF_IDENTITY;
    if (!back || !vf_affine_has_inverse(back))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "`initial` must be a matrix with an inverse; apply a field or a spline to "
                       "the mesh first, with `transform`");
    *out = vf_affine_invert(back);
    return VF_OK;
}

/* `to_fixed_mm` converts the probe's distances, which are those of the target's side. */
static vf_status check_pose(vf_job *job, const struct icp *settings, const vf_icp *icp,
                            const vf_icp_pose *pose, double to_fixed_mm)
{
    vf_error **err = vf_job_error(job);
    if (!isfinite(pose->misfit))
        return vf_fail(err, VF_EDATA,
                       "the surfaces do not match: the fit shrinks or stretches one without end; "
                       "try model=rigid, or give a rough `initial` transform");
    double radius = vf_scale_of(&pose->motion) * icp->probe->spread.radius * to_fixed_mm;
    double limit = isnan(settings->max_residual) ? plain_failure * radius : settings->max_residual;
    if (pose->residuals.median * to_fixed_mm > limit)
        return vf_fail(err, VF_EDATA,
                       "the surfaces do not match: half of the distances remain over %.3g mm; "
                       "check their units, give a rough `initial` transform, or raise max-residual "
                       "from %.3g",
                       pose->residuals.median * to_fixed_mm, limit);
    if (pose->grip < least_grip)
        return vf_fail(err, VF_EDATA,
                       "the surfaces can slide on each other, as planes, cylinders and balls do, "
                       "which leaves model=%s open; use landmarks with fit-points",
                       vf_fit_model_names[settings->model]);
    return VF_OK;
}

static vf_status fit(vf_job *job, const struct icp *settings, const vf_surface *moving,
                     const vf_surface *fixed)
{
    vf_affine start = VF_IDENTITY;
    VF_TRY(initial_motion(job, &start));
    /* Only the smaller surface has a partner for each of its points. */
    bool is_reversed = moving->triangle_count && is_part_of(fixed, 1 / vf_scale_of(&start), moving);
    const vf_surface *target = is_reversed ? moving : fixed;
    VF_AUTO(vf_triangle_tree) tree = NULL;
    VF_TRY(vf_triangle_tree_new(target, &tree, vf_job_error(job)));
    vf_icp icp = { is_reversed ? fixed : moving, target, tree };
    VF_TRY(vf_job_progress(job, 0.1));

    vf_icp_pose pose;
    if (vf_job_input_value(job, INITIAL).transform)
        pose = vf_icp_from(&icp, is_reversed ? vf_affine_invert(&start) : start, settings->model);
    else
        VF_TRY(find_start(job, &icp, settings->model, &pose));
    VF_TRY(vf_job_progress(job, 0.7));
    if (isfinite(pose.misfit))
        pose = vf_icp_improve(&icp, pose.motion, settings->model, polish);
    vf_affine motion = is_reversed ? vf_affine_invert(&pose.motion) : pose.motion;
    double to_fixed_mm = is_reversed ? vf_scale_of(&motion) : 1;
    VF_TRY(check_pose(job, settings, &icp, &pose, to_fixed_mm));

    vf_residuals after = pose.residuals;
    after.rms *= to_fixed_mm;
    after.median *= to_fixed_mm;
    after.greatest *= to_fixed_mm;
    double before = vf_icp_improve(&icp, VF_IDENTITY, VF_FIT_RIGID, look).residuals.rms;
    return vf_give_fit(job, 3, &motion, before, after);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct icp *settings = args;
    g_autofree vf_surface *moving = g_new0(vf_surface, 1), *fixed = g_new0(vf_surface, 1);
    VF_TRY(vf_sample_surface(job, IN, moving));
    VF_TRY(vf_sample_surface(job, FIXED, fixed));
    /* Twice the unknowns, since as many points as those fit almost any surface exactly. */
    size_t needed = 2 * (size_t)vf_unknowns_of(settings->model);
    if (moving->count < needed)
        return vf_fail(vf_job_error(job), VF_EDATA, "model=%s needs at least %zu points, not %zu",
                       vf_fit_model_names[settings->model], needed, moving->count);
    return fit(job, settings, moving, fixed);
}

const vf_filter vf_filter_icp = {
    VF_FILTER_ABI,
    .name = "icp",
    .summary = "Move a mesh or points onto a surface, by iterative closest points",
    .details = "It needs no pairs, and finds its own start from any orientation. Distances go from "
               "up to 5,000 points of the smaller surface to the triangles of the other, and far "
               "ones count little. Empty meshes, surfaces that slide on each other, mirror "
               "images, a part without a clear place, and plain mismatches are refused.",
    .reference = "the minimum that vtkIterativeClosestPointTransform approaches from nearby",
    .example = "icp mesh target model=rigid",
    .inputs = VF_PORTS({ "in", VF_MESH | VF_TABLE, "The mesh or the points that move" },
                       { "fixed", VF_MESH, "The surface on which they belong" },
                       { "initial", VF_TRANSFORM, "A matrix to start from, in place of a search",
                         .optional = true }),
    .outputs = VF_PORTS({ "out", VF_MESH | VF_TABLE, "The same kind, moved" },
                        { "transform", VF_TRANSFORM, "What moves it, `initial` included" },
                        { "quality", VF_TABLE,
                          "One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`" }),
    .params = params,
    .args_size = sizeof(struct icp),
    .flags = VF_ON_HOST,
    .run = run,
};
