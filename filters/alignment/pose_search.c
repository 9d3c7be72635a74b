#include "filters/alignment/pose_search.h"

#include "core/base/parallel.h"

/* A cube has 24 turns. The centres alone make one more start, and each comes at two scales. */
enum { TURNS = 24, MOST_STARTS = 1 + 2 * (1 + TURNS), MOST_FINALISTS = 6 };

static const vf_effort heat = { .samples = 96, .steps = 12, .slack = 1.2, .first_reach = 0.5 };
static const vf_effort decider = { .samples = 400, .steps = 30, .slack = 1.02, .first_reach = 0.3 };

/* Poses count as one within this share of the radius. */
static const double same_pose = 0.1;

/* Misfits within the first count as equal, and one so many times the best will not catch up. */
static const double equal_misfit = 1e-4, far_behind = 8;

struct race {
    const vf_icp *icp;
    vf_fit_model model;
    vf_effort effort;
    size_t count;
    vf_icp_pose poses[MOST_STARTS];
};

static void improve(void *race, size_t index)
{
    struct race *r = race;
    r->poses[index] = vf_icp_improve(r->icp, r->poses[index].motion, r->model, r->effort);
}

/* The RMS distance between the places that they give the probe, as a share of its radius. */
static double apart(const vf_icp *icp, const vf_affine *a, const vf_affine *b)
{
    size_t count = MIN(heat.samples, icp->probe->count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        vf_xyz sample = icp->probe->samples[i];
        squares += pow(vf_xyz_distance(vf_xyz_moved(a, sample), vf_xyz_moved(b, sample)), 2);
    }
    return sqrt(squares / (double)count) / (vf_scale_of(a) * icp->probe->spread.radius);
}

/* The probe's first two axes go onto any two of the target's, each either way round. */
static vf_affine axes_together(const vf_icp *icp, int turn)
{
    const vf_xyz *from = icp->probe->spread.axes, *axes = icp->target->spread.axes;
    int first = turn / 8, second = (first + 1 + turn / 4 % 2) % 3;
    vf_xyz to[3] = { vf_xyz_times(axes[first], turn & 1 ? -1 : 1),
                     vf_xyz_times(axes[second], turn & 2 ? -1 : 1) };
    to[2] = vf_xyz_cross(to[0], to[1]);
    vf_affine motion = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 9; i++)
            motion.m[i / 3][i % 3] += to[axis].v[i / 3] * from[axis].v[i % 3];
    }
    return motion;
}

static void add_starts(struct race *r, double scale)
{
    for (int turn = -1; turn < TURNS; turn++) {
        vf_affine motion = turn < 0 ? VF_IDENTITY : axes_together(r->icp, turn);
        for (int i = 0; i < 9; i++)
            motion.m[i / 3][i % 3] *= scale;
        vf_anchor(&motion, r->icp->probe->spread.centre, r->icp->target->spread.centre);
        r->poses[r->count++].motion = motion;
    }
}

static int compare_misfits(const void *a, const void *b)
{
    double first = ((const vf_icp_pose *)a)->misfit, second = ((const vf_icp_pose *)b)->misfit;
    return (first > second) - (first < second);
}

/*
 * The first two starts do not turn the probe, and so go on before the best of the others. Only the
 * very first does if it is far behind, or where another finalist is.
 */
static void choose_finalists(struct race *r)
{
    qsort(r->poses + 2, r->count - 2, sizeof *r->poses, compare_misfits);
    double best = fmin(fmin(r->poses[0].misfit, r->poses[1].misfit), r->poses[2].misfit);
    size_t kept = 1;
    for (size_t i = kept; i < r->count && kept < MOST_FINALISTS; i++) {
        bool goes_on = r->poses[i].misfit < far_behind * (best + equal_misfit);
        for (size_t k = 0; k < kept; k++)
            goes_on &= apart(r->icp, &r->poses[i].motion, &r->poses[k].motion) > same_pose;
        if (goes_on)
            r->poses[kept++] = r->poses[i];
    }
    r->count = kept;
}

static vf_icp_start judge(struct race *r)
{
    qsort(r->poses, r->count, sizeof *r->poses, compare_misfits);
    vf_icp_start found = { r->poses[0], INFINITY,
                           apart(r->icp, &r->poses[0].motion, &VF_IDENTITY) };
    for (size_t i = 1; i < r->count && r->poses[i].misfit < 1.1 * r->poses[0].misfit + equal_misfit;
         i++) {
        double travel = apart(r->icp, &r->poses[i].motion, &VF_IDENTITY);
        if (travel < found.travel - same_pose)
            found = (vf_icp_start){ r->poses[i], INFINITY, travel };
    }
    for (size_t i = 0; i < r->count; i++) {
        if (apart(r->icp, &found.best.motion, &r->poses[i].motion) > same_pose)
            found.rival = fmin(found.rival, r->poses[i].misfit);
    }
    return found;
}

vf_icp_start vf_icp_search(const vf_icp *icp, vf_fit_model model)
{
    struct race r = { icp, VF_FIT_RIGID, heat, 1, { { VF_IDENTITY } } };
    double ratio = icp->target->spread.radius / icp->probe->spread.radius;
    add_starts(&r, model == VF_FIT_RIGID ? 1 : ratio);
    /* A smaller probe may be a part instead. */
    if (model != VF_FIT_RIGID && ratio > 1.1)
        add_starts(&r, 1);
    vf_parallel_for(r.count, improve, &r);
    choose_finalists(&r);
    r.model = model;
    r.effort = decider;
    vf_parallel_for(r.count, improve, &r);
    return judge(&r);
}

double vf_misfit_of_mirror_image(const vf_icp *icp, vf_fit_model model)
{
    g_autofree vf_surface *mirrored = g_memdup2(icp->probe, sizeof *mirrored);
    for (size_t i = 0; i < mirrored->count; i++)
        mirrored->samples[i].v[0] = 2 * mirrored->spread.centre.v[0] - mirrored->samples[i].v[0];
    mirrored->spread = vf_spread_of(mirrored->samples, mirrored->count);
    return vf_icp_search(&(vf_icp){ mirrored, icp->target, icp->tree }, model).best.misfit;
}

vf_icp_pose vf_icp_from(const vf_icp *icp, vf_affine start, vf_fit_model model)
{
    return vf_icp_improve(icp, vf_icp_improve(icp, start, VF_FIT_RIGID, heat).motion, model,
                          decider);
}
