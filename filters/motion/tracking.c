#include "filters/motion/tracking.h"

#define LEAST_OVERLAP 0.25
#define SURE_SIMILARITY 0.99

/* A misfit this many times another's is taken to be worse, and not just noisier. */
#define CLEARLY_WORSE 1.5

/* The search's lattice of starts. */
#define SEARCH_TURN (35 * G_PI / 180)
#define SEARCH_SHIFT 0.4 /* times the reference's radius */
enum { MOST_STARTS = 2 * 27 };

/* 0 for a perfect match, and at least 1 for none. */
static double misfit(const vf_motion_fit *fit)
{
    return fit->overlap >= LEAST_OVERLAP && fit->similarity > 0 ? 1 - fit->similarity : 1;
}

static bool is_acceptable(const vf_motion_fit *fit, double least_similarity)
{
    return misfit(fit) < 1 && fit->similarity >= least_similarity;
}

static vf_motion_fit start_at(vf_pose pose)
{
    return (vf_motion_fit){ pose, .gain = 1 };
}

/* A turn by a rotation vector, which takes the reference's centroid to the frame's. */
static vf_pose turn_onto(const double vector[3], const double from[3], const double to[3], int axes)
{
    double angle = hypot(hypot(vector[0], vector[1]), vector[2]), turned[3];
    vf_pose pose = { .turn[3] = (float)cos(angle / 2) };
    for (int i = 0; i < 3 && angle > 0; i++)
        pose.turn[i] = (float)(vector[i] / angle * sin(angle / 2));
    vf_affine matrix = vf_pose_matrix(&pose);
    vf_affine_apply(&matrix, from, turned);
    for (int i = 0; i < axes; i++)
        pose.shift[i] = (float)(to[i] - turned[i]);
    return pose;
}

/* Turns about the centroid suit a body in the air, and shifts a scene that fills the field. */
static int list_starts(const vf_motion_reference *r, const double centroid[3],
                       vf_motion_fit starts[MOST_STARTS])
{
    int axes = vf_long_axes(&r->grid), side = axes == 3 ? 3 : 5, count = 0;
    for (int i = 0; i < (axes == 3 ? 27 : 25); i++) {
        const int node[3] = { i % side - side / 2, i / side % side - side / 2,
                              axes == 3 ? i / 9 - 1 : 0 };
        double turn[3] = { 0, 0, (i - 12) * 2 * G_PI / 25 };
        vf_pose shifted = VF_AT_REST;
        for (int axis = 0; axis < axes; axis++) {
            shifted.shift[axis] = (float)(node[axis] * SEARCH_SHIFT * r->radius);
            if (axes == 3)
                turn[axis] = node[axis] * SEARCH_TURN;
        }
        starts[count++] = start_at(shifted);
        starts[count++] = start_at(turn_onto(turn, r->centroid, centroid, axes));
    }
    return count;
}

static vf_status search(vf_job *job, const vf_motion_frame *frame, const double centroid[3],
                        vf_motion_fit *best)
{
    vf_motion_fit fits[MOST_STARTS];
    int count = list_starts(frame->reference, centroid, fits), chosen = 0;
    VF_TRY(vf_motion_descend(job, frame, frame->pyramid.count - 1, fits, count));
    for (int i = 1; i < count; i++)
        chosen = misfit(&fits[i]) < misfit(&fits[chosen]) ? i : chosen;
    *best = start_at(fits[chosen].pose);
    return vf_motion_descend(job, frame, 0, best, 1);
}

static vf_status judge(vf_job *job, const vf_motion_fit *fit, const char *name,
                       double least_similarity)
{
    if (is_acceptable(fit, least_similarity))
        return VF_OK;
    if (!(fit->overlap >= LEAST_OVERLAP))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "%s could not be aligned: it shows too little of what the reference does",
                       name);
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "%s could not be aligned: its similarity to the reference is at best %.2f, "
                   "and least-similarity is %g. It may be damaged, or show something else. For "
                   "another contrast, as in diffusion scans, use `register`",
                   name, 1 - misfit(fit), least_similarity);
}

vf_status vf_track_frame(vf_job *job, const vf_motion_reference *reference,
                         const vf_affine *body_to_world, vf_image *image, const char *name,
                         double least_similarity, vf_motion_fit *fit)
{
    vf_motion_frame frame = { reference, *body_to_world };
    VF_TRY(vf_motion_pyramid_make(job, image, &reference->grid, &frame.pyramid));
    double expected = fmax(CLEARLY_WORSE * misfit(fit), 1 - SURE_SIMILARITY);
    *fit = start_at(fit->pose);
    VF_TRY(vf_motion_descend(job, &frame, 0, fit, 1));
    if (is_acceptable(fit, least_similarity) && misfit(fit) <= expected)
        return VF_OK;

    double centroid[3];
    VF_TRY(vf_motion_centroid(job, &frame.pyramid.levels[frame.pyramid.count - 1], body_to_world,
                              centroid));
    if (isnan(centroid[0]))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "%s is blank, so it cannot be aligned; `read` can leave frames out, with "
                       "start= and count=",
                       name);
    vf_motion_fit found;
    VF_TRY(search(job, &frame, centroid, &found));
    /* A symmetrical body matches in several poses, and should not jump between them. */
    if (misfit(&found) * (is_acceptable(fit, least_similarity) ? CLEARLY_WORSE : 1) < misfit(fit))
        *fit = found;
    return judge(job, fit, name, least_similarity);
}
