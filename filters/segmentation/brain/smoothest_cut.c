/* Sequential tree-reweighted message passing (Kolmogorov 2006), for a cost of absolute differences.
 */
#include "filters/segmentation/brain/smoothest_cut.h"

enum { SWEEPS = 6, STEPS = VF_RAY_STEPS };

/* For each step of a ray: what it costs the rays behind each of its four neighbours. */
typedef float four __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));

static inline four lesser(four a, four b)
{
    four least;
    for (int i = 0; i < 4; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

/* Makes a ray's messages to its neighbours from those that it has, and gives its best step. */
static int weigh(const float costs[STEPS], const four got[STEPS], float slope, four sent[STEPS])
{
    int best = 0;
    float least = INFINITY;
    four lowest = { INFINITY, INFINITY, INFINITY, INFINITY }, running = lowest;
    for (int step = 0; step < STEPS; step++) {
        float belief = costs[step] + got[step][0] + got[step][1] + got[step][2] + got[step][3];
        best = belief < least ? step : best;
        least = belief < least ? belief : least;
        sent[step] = running = lesser(belief / 2 - got[step], running + slope);
        lowest = lesser(lowest, running);
    }
    for (int step = STEPS - 1; step >= 0; step--) {
        running = lesser(sent[step], running + slope);
        sent[step] = running - lowest;
    }
    return best;
}

static void send(const vf_rays *rays, int ray, int side, const four sent[STEPS], four *messages)
{
    int to = rays->neighbours[ray][side], back = 0;
    while (rays->neighbours[to][back] != ray)
        back++;
    for (int step = 0; step < STEPS; step++)
        messages[to * STEPS + step][back] = sent[step][side];
}

vf_status vf_smoothest_cut(const vf_rays *rays, const float *costs, float stiffness,
                           float radii[VF_RAYS], vf_error **err)
{
    VF_AUTO(vf_volume) memory = NULL;
    VF_TRY(vf_volume_new(
        (int[]) {
            STEPS
            , VF_RAYS, 1
        },
        4, &memory, err));
    four *messages = (four *)memory->values, sent[STEPS];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        bool is_backward = sweep % 2;
        for (int i = 0; i < VF_RAYS; i++) {
            int ray = is_backward ? VF_RAYS - 1 - i : i, first = ray * STEPS;
            int best = weigh(costs + first, messages + first, stiffness * VF_RAY_STEP_MM, sent);
            radii[ray] = ((float)best + 0.5F) * VF_RAY_STEP_MM;
            for (int side = 0; side < 4; side++) {
                int to = rays->neighbours[ray][side];
                if (is_backward ? to < ray : to > ray)
                    send(rays, ray, side, sent, messages);
            }
        }
    }
    return VF_OK;
}
