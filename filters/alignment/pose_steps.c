#include "filters/alignment/pose_steps.h"

#include "core/base/parallel.h"
#include "filters/alignment/eigen.h"

/* As shares of the probe's radius. */
static const double least_reach = 1e-3, settled_step = 1e-6, outlying = 0.25;

/* Shrinking to a point or a plane would fit anything, so no direction may scale by more than this.
 */
static const double most_stretch = 2;

enum { SAMPLES_A_TASK = 512 };

struct state {
    const vf_icp *icp;
    vf_effort effort;
    vf_affine motion;
    vf_xyz centre; /* of the moved probe, like the radius */
    double radius;
    vf_nearest *nearest;
    double *sorted;
    vf_residuals residuals;
};

static void find_nearest(void *state, size_t task)
{
    const struct state *s = state;
    size_t end = MIN((task + 1) * SAMPLES_A_TASK, s->effort.samples);
    for (size_t i = task * SAMPLES_A_TASK; i < end; i++) {
        vf_xyz point = vf_xyz_moved(&s->motion, s->icp->probe->samples[i]);
        s->nearest[i] =
            vf_nearest_on_surface(s->icp->tree, point, s->effort.slack, s->nearest[i].triangle);
        s->sorted[i] = s->nearest[i].distance;
    }
}

static void measure(struct state *s)
{
    s->centre = vf_xyz_moved(&s->motion, s->icp->probe->spread.centre);
    s->radius = vf_scale_of(&s->motion) * s->icp->probe->spread.radius;
    vf_parallel_for(vf_parts(s->effort.samples, SAMPLES_A_TASK), find_nearest, s);
    s->residuals = vf_residuals_of(s->sorted, s->effort.samples);
}

/* How a sample's distance grows with a shift, and then with a matrix, or a turn and a scaling. */
static void slopes_of(const struct state *s, size_t sample, vf_fit_model model, double *slopes)
{
    vf_xyz moved = vf_xyz_moved(&s->motion, s->icp->probe->samples[sample]);
    vf_xyz arm = vf_xyz_times(vf_xyz_minus(moved, s->centre), 1 / s->radius);
    vf_xyz away = s->nearest[sample].away, torque = vf_xyz_cross(arm, away);
    for (int i = 0; i < 3; i++) {
        slopes[i] = away.v[i];
        slopes[3 + i] = torque.v[i];
    }
    slopes[6] = vf_xyz_dot(arm, away);
    for (int i = 0; model == VF_FIT_AFFINE && i < 9; i++)
        slopes[3 + i] = away.v[i / 3] * arm.v[i % 3];
}

static vf_affine motion_of(const struct state *s, vf_fit_model model, const double *change)
{
    vf_affine motion = VF_IDENTITY;
    if (model != VF_FIT_AFFINE)
        motion =
            vf_scaled_rotation((double[]){ 2, change[3], change[4], change[5] }, exp(change[6]));
    for (int i = 0; model == VF_FIT_AFFINE && i < 9; i++)
        motion.m[i / 3][i % 3] += change[3 + i];
    vf_xyz shift = { { change[0], change[1], change[2] } };
    vf_anchor(&motion, s->centre, vf_xyz_plus(s->centre, s->radius, shift));
    return motion;
}

/* Returns the step's length, as a share of the radius. */
static double step(struct state *s, vf_fit_model model, double reach)
{
    vf_symmetric curvature = { vf_unknowns_of(model) };
    double pull[VF_MOST_UNKNOWNS] = { 0 }, change[VF_MOST_UNKNOWNS] = { 0 }, weights = 0;
    for (size_t i = 0; i < s->effort.samples; i++) {
        double slopes[VF_MOST_UNKNOWNS], distance = s->nearest[i].distance / s->radius;
        double weight = 1 / (1 + distance * distance / (reach * reach));
        slopes_of(s, i, model, slopes);
        vf_add_outer(&curvature, slopes, weight);
        for (int k = 0; k < curvature.size; k++)
            pull[k] -= weight * distance * slopes[k];
        weights += weight;
    }
    /* From afar the nearest points are poor partners, so directions that they hardly fix wait. */
    double damping = weights * (1e-6 + 0.05 * s->residuals.median / s->radius), squares = 0;
    vf_eigen eigen = vf_eigen_of(curvature);
    for (int i = 0; i < curvature.size; i++) {
        double along = 0;
        for (int k = 0; k < curvature.size; k++)
            along += eigen.vectors[i][k] * pull[k] / (eigen.values[i] + damping);
        for (int k = 0; k < curvature.size; k++)
            change[k] += along * eigen.vectors[i][k];
        squares += along * along;
    }
    vf_affine more = motion_of(s, model, change);
    s->motion = vf_affine_then(&s->motion, &more);
    return sqrt(squares);
}

static double grip_of(const struct state *s, vf_fit_model model)
{
    vf_symmetric curvature = { vf_unknowns_of(model) };
    for (size_t i = 0; i < s->effort.samples; i++) {
        double slopes[VF_MOST_UNKNOWNS];
        slopes_of(s, i, model, slopes);
        vf_add_outer(&curvature, slopes, 1 / (double)s->effort.samples);
    }
    return vf_eigen_of(curvature).values[curvature.size - 1];
}

/* The least and the greatest factor by which a direction is scaled. */
static void find_stretches(const vf_affine *motion, double *least, double *greatest)
{
    vf_symmetric squares = { 3 };
    for (int row = 0; row < 3; row++)
        vf_add_outer(&squares, motion->m[row], 1);
    vf_eigen eigen = vf_eigen_of(squares);
    *least = sqrt(fmax(eigen.values[2], 0));
    *greatest = sqrt(eigen.values[0]);
}

vf_icp_pose vf_icp_improve(const vf_icp *icp, vf_affine start, vf_fit_model model, vf_effort effort)
{
    effort.samples = MIN(effort.samples, icp->probe->count);
    g_autofree vf_nearest *nearest = g_new0(vf_nearest, effort.samples);
    g_autofree double *sorted = g_new(double, effort.samples);
    struct state s = { icp, effort, start, .nearest = nearest, .sorted = sorted };
    double least_at_start = 0, greatest_at_start = 0, reach = effort.first_reach;
    find_stretches(&start, &least_at_start, &greatest_at_start);
    double least = least_at_start, greatest = 0;
    measure(&s);
    for (int i = 0; i < effort.steps; i++) {
        double usual = fmax(3 * s.residuals.median / s.radius, least_reach);
        double length = step(&s, model, fmax(usual, reach));
        find_stretches(&s.motion, &least, &greatest);
        if (!(least > least_at_start / most_stretch && greatest < greatest_at_start * most_stretch))
            return (vf_icp_pose){ start, INFINITY };
        measure(&s);
        /* Steps far under the noise of the samples improve nothing. */
        if (reach <= usual && length < fmax(settled_step, 1e-3 * s.residuals.median / s.radius))
            break;
        reach *= 0.7;
    }
    double sum = 0;
    for (size_t i = 0; i < effort.samples; i++)
        sum += fmin(sorted[i] / (least * icp->probe->spread.radius), outlying);
    return (vf_icp_pose){ s.motion, sum / (double)effort.samples, grip_of(&s, model), s.residuals };
}
