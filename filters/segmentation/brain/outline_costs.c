/*
 * Muscle can be as bright as a brain, so a value alone does not tell them apart. But no way leads
 * to it from the brain's centre without passing dark bone, bright fat or an edge.
 */
#include "filters/segmentation/brain/outline_costs.h"

enum {
    STEPS = VF_RAY_STEPS,
    CORE_STEPS = 16, /* around the centre, where nothing is a barrier */
    DEEP_STEPS = 30, /* as far as ventricles may surround the centre */
    GAP_STEPS = 3,   /* how far beyond the cortex its fluid and bone are looked for */
};

/* What a mm within the outline costs. One of certain brain costs -1. */
static const float dark_cost = 1, bright_cost = 2.2F, walled_off_cost = 0.6F, scalp_cost = 0.5F,
                   unseen_cost = 0.01F;

/* What ending just before a black gap is worth, in mm of brain. */
static const float gap_reward = 8;

/* Twice the change per mm. */
static float slope_at(const float *values, int step)
{
    return fabsf(values[MIN(step + 1, STEPS - 1)] - values[MAX(step - 1, 0)]) / VF_RAY_STEP_MM;
}

/* Of noise and of the brain's own folds. */
static float usual_slope(const vf_brain_search *search)
{
    float slopes[VF_RAYS];
    size_t count = 0;
    for (int ray = 0; ray < VF_RAYS; ray++) {
        int step = vf_steps_within(search, ray, 10) - 2 - ray % 12;
        if (step > 0)
            slopes[count++] = slope_at(search->values[ray], step);
    }
    return vf_quantile(slopes, count, 0.5);
}

/* Each step's own share of a barrier, per mm. White matter has none. */
static void find_obstacles(vf_brain_search *search)
{
    float flat = 0.7F * usual_slope(search);
    for (int ray = 0; ray < VF_RAYS; ray++) {
        const float *values = search->values[ray];
        for (int step = 0; step < STEPS; step++) {
            float unlike = vf_ramp(values[step], 0.95F, 0.45F) + vf_ramp(values[step], 1.3F, 1.7F);
            float edge = vf_ramp(slope_at(values, step) - flat, 0, 1);
            search->barriers[ray][step] = step < search->seen[ray] ? unlike + 2.4F * edge : 1;
        }
    }
}

/* The cheapest way leads outwards and sideways, around ventricles, sulci and lesions. */
static void add_up_barriers(vf_brain_search *search)
{
    float total[VF_RAYS] = { 0 }, own[VF_RAYS];
    for (int step = 0; step < STEPS; step++) {
        float across_mm = (float)step * VF_RAY_STEP_MM * VF_RAY_ANGLE, least = INFINITY;
        for (int ray = 0; ray < VF_RAYS; ray++) {
            own[ray] = step > CORE_STEPS ? search->barriers[ray][step] : 0;
            total[ray] += own[ray] * VF_RAY_STEP_MM;
            least = MIN(least, total[ray]);
        }
        for (int i = 0; i < VF_RAYS; i++) {
            int ray = step % 2 ? i : VF_RAYS - 1 - i;
            float best = total[ray];
            for (int side = 0; side < 4; side++) {
                int from = search->rays.neighbours[ray][side];
                float way = total[from] + across_mm * MAX(own[ray], own[from]);
                best = MIN(best, way);
            }
            total[ray] = best;
        }
        /* What all ways must pass near the centre is a large ventricle. */
        for (int ray = 0; ray < VF_RAYS; ray++)
            search->barriers[ray][step] = total[ray] -= step < DEEP_STEPS ? least : 0;
    }
}

/* How much darker it gets just beyond a step. */
static float fall_after(const float *values, int step, int seen)
{
    float inside = (MIN(values[step], 1) + MIN(values[MAX(step - 1, 0)], 1)) / 2, gap = inside;
    for (int after = step + 1; after <= step + GAP_STEPS && after < seen; after++)
        gap = MIN(gap, values[after]);
    return inside - gap;
}

static void cost_ray(vf_brain_search *search, int ray)
{
    const float *values = search->values[ray], *barriers = search->barriers[ray];
    int seen = search->seen[ray];

    /* What has certain brain beyond it is a ventricle or a lesion, and costs nothing. */
    float enclosed[STEPS] = { 0 }, beyond = 0;
    for (int step = seen - 1; step >= 0; step--) {
        float certain = vf_ramp(barriers[step], 1.5F, 0);
        enclosed[step] = beyond = MAX(beyond, certain);
    }

    float sum = 0, skin_mm = search->has_scalp ? search->skin[ray] : INFINITY;
    for (int step = 0; step < seen; step++) {
        float dark = vf_ramp(values[step], 0.58F, 0.28F),
              bright = vf_ramp(values[step], 1.4F, 1.9F);
        float scalp = vf_ramp(skin_mm - (float)step * VF_RAY_STEP_MM, 13, 7);
        float brain = vf_ramp(barriers[step] * search->caution, 12.75F, 2.25F) * (1 - scalp);
        float cost = (dark_cost * dark + bright_cost * bright) * (1 - enclosed[step]) +
                     (1 - dark - bright) * (walled_off_cost * (1 - brain) - brain) +
                     scalp_cost * scalp;
        sum += VF_RAY_STEP_MM * cost;
        search->costs[ray][step] = sum - gap_reward * brain * fall_after(values, step, seen);
    }
    for (int step = seen; step < STEPS; step++)
        search->costs[ray][step] = sum += VF_RAY_STEP_MM * unseen_cost;
}

void vf_outline_costs(vf_brain_search *search)
{
    find_obstacles(search);
    add_up_barriers(search);
    for (int ray = 0; ray < VF_RAYS; ray++)
        cost_ray(search, ray);
}
