#include "filters/registration/linear/climb.h"

#include <voxflow/call.h>

/* Bounds the memory of a launch. */
enum { MOST_AT_ONCE = 4096 };

double vf_poses_apart(const vf_subject *source, const vf_affine *a, const vf_affine *b)
{
    double squares = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            double apart =
                (a->m[row][column] - b->m[row][column]) * (column < 3 ? source->spread[column] : 1);
            squares += apart * apart;
        }
    return sqrt(squares);
}

double vf_turn_cosine(const vf_affine *a, const vf_affine *b)
{
    double product = 0, squares[2] = { 0 };
    for (int i = 0; i < 9; i++) {
        double x = a->m[i / 3][i % 3], y = b->m[i / 3][i % 3];
        product += x * y;
        squares[0] += x * x;
        squares[1] += y * y;
    }
    return (3 * product / sqrt(squares[0] * squares[1]) - 1) / 2;
}

static void rate(vf_candidate *candidate, const vf_match *match)
{
    /* About what patches of unrelated anatomy score. */
    const double chance = 0.04;
    bool meets = match->weight > 0 && match->score > 0;
    candidate->merit = meets ? (match->score - chance * match->weight) / match->possible : -1;
    candidate->similarity = meets ? match->score / match->weight : 0;
    candidate->overlap = match->weight > 0 ? match->weight / match->possible : 0;
    candidate->agreement = meets ? match->agreement / match->score : 0;
}

static vf_status climb_together(const vf_patches *patches, vf_climb climb, vf_candidate *candidates,
                                int count)
{
    vf_motions motions = vf_motions_of(patches->source, climb.freedom);
    g_autofree vf_ascent *ascents = g_new0(vf_ascent, count);
    g_autofree vf_affine *poses = g_new(vf_affine, count);
    g_autofree vf_match *matches = g_new(vf_match, count);
    g_autofree int *climbing = g_new(int, count);
    for (int i = 0; i < count; i++) {
        ascents[i].reach = patches->spacing;
        climbing[i] = i;
    }
    for (int step = 0; count && step < MAX(climb.steps, 1); step++) {
        for (int i = 0; i < count; i++)
            poses[i] = candidates[climbing[i]].pose;
        VF_TRY(vf_match_patches(patches, poses, count, matches));
        int left = 0;
        for (int i = 0; i < count; i++) {
            int c = climbing[i];
            rate(&candidates[c], &matches[i]);
            if (climb.steps && vf_ascend(&ascents[c], &motions, &matches[i], &candidates[c].pose) >
                                   climb.tolerance * patches->spacing)
                climbing[left++] = c;
        }
        count = left;
    }
    return vf_job_progress(patches->job, 0);
}

vf_status vf_climb_all(const vf_patches *patches, vf_climb climb, vf_candidate *candidates,
                       int count)
{
    for (int first = 0; first < count; first += MOST_AT_ONCE)
        VF_TRY(
            climb_together(patches, climb, candidates + first, MIN(count - first, MOST_AT_ONCE)));
    return VF_OK;
}
