/* Robust local linear regression of the values' logarithms, on a lattice around the centre. */
#include "filters/segmentation/brain/shading.h"

enum { NODES = 19, ROUNDS = 4, EVERY_STEP = 3, CROWDED_STEPS = 24 };
static const float node_mm = 13, sigma_mm = 14, rim_mm = 6, reach_mm = 36;

/* Weighted sums: of 1, the position, its products, the residual, and that times the position. */
enum { WEIGHT, PLACE, PRODUCTS = PLACE + 3, RESIDUAL = PRODUCTS + 6, TREND, SUMS = TREND + 3 };
static const int product_of[3][3] = { { 0, 1, 2 }, { 1, 3, 4 }, { 2, 4, 5 } };

struct sample {
    float place[3]; /* in nodes, from the centre */
    float volume, log_value;
};

struct samples {
    size_t count;
    struct sample each[VF_RAYS * (VF_RAY_STEPS / EVERY_STEP + 1)];
    float spare[VF_RAYS * (VF_RAY_STEPS / EVERY_STEP + 1)];
};

static float level_at(const vf_volume *levels, const float place[3])
{
    float middle = (NODES - 1) / 2.F;
    return vf_volume_sample(levels,
                            (float[]){ place[0] + middle, place[1] + middle, place[2] + middle });
}

static void place_of(const vf_rays *rays, int ray, int step, float place[3])
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = rays->direction[ray][axis] * (float)step * (VF_RAY_STEP_MM / node_mm);
}

/* The rim is left out, as it may be no brain. So are most steps near the centre, where rays crowd.
 */
static void collect(const vf_brain_search *search, struct samples *samples)
{
    for (int ray = 0; ray < VF_RAYS; ray++) {
        int end = vf_steps_within(search, ray, rim_mm);
        for (int step = 6 + ray % 5, stride = 0; step < end; step += stride) {
            stride = step < CROWDED_STEPS ? 3 * EVERY_STEP : EVERY_STEP;
            struct sample *sample = &samples->each[samples->count];
            place_of(&search->rays, ray, step, sample->place);
            sample->volume = vf_step_volume(search, ray, step) * (float)stride;
            sample->log_value = logf(MAX(search->values[ray][step], 1e-3F));
            samples->count++;
        }
    }
}

/* Tukey's weights leave out what is farther than `tolerance` from the level, such as fluid. */
static void add_sample(const struct sample *sample, const vf_volume *levels, float tolerance,
                       vf_volume *sums)
{
    float residual = sample->log_value - level_at(levels, sample->place);
    float nearness = 1 - residual * residual / (tolerance * tolerance);
    if (nearness <= 0)
        return;
    int node[3];
    for (int axis = 0; axis < 3; axis++)
        node[axis] = CLAMP((int)(sample->place[axis] + NODES / 2.F), 0, NODES - 1);
    float *sum = sums->values + vf_volume_offset(sums, node[0], node[1], node[2]);
    float weight = sample->volume * nearness * nearness;
    sum[WEIGHT] += weight;
    sum[RESIDUAL] += weight * residual;
    for (int i = 0; i < 3; i++) {
        sum[PLACE + i] += weight * sample->place[i];
        sum[TREND + i] += weight * sample->place[i] * residual;
        for (int j = i; j < 3; j++)
            sum[PRODUCTS + product_of[i][j]] += weight * sample->place[i] * sample->place[j];
    }
}

/* The plane through the residuals near a node, at that node. Far from them it levels off. */
static double fitted(const float sum[SUMS], const int node[3], double sigma, double reach)
{
    if (!(sum[WEIGHT] > 1e-20F))
        return 0;
    double weight = sum[WEIGHT], mean = sum[RESIDUAL] / weight, trend[3], away[3], slope[3];
    vf_affine covariance = { 0 };
    for (int i = 0; i < 3; i++) {
        double middle = sum[PLACE + i] / weight;
        for (int j = 0; j < 3; j++)
            covariance.m[i][j] =
                (sum[PRODUCTS + product_of[i][j]] - middle * sum[PLACE + j]) / weight;
        covariance.m[i][i] += 0.05 * sigma * sigma; /* damps the slope across thin data */
        trend[i] = sum[TREND + i] / weight - middle * mean;
        away[i] = node[i] - (NODES - 1) / 2. - middle;
    }
    vf_affine inverse = vf_affine_invert(&covariance);
    vf_affine_apply(&inverse, trend, slope);
    double distance = sqrt(away[0] * away[0] + away[1] * away[1] + away[2] * away[2]);
    double rise = slope[0] * away[0] + slope[1] * away[1] + slope[2] * away[2];
    return mean + rise * reach / MAX(distance, reach);
}

static vf_status refine(const struct samples *samples, float tolerance, vf_volume *levels,
                        vf_error **err)
{
    double sigma = sigma_mm / node_mm, reach = reach_mm / node_mm;
    VF_AUTO(vf_volume) sums = NULL;
    VF_TRY(vf_volume_new(levels->size, SUMS, &sums, err));
    for (size_t i = 0; i < samples->count; i++)
        add_sample(&samples->each[i], levels, tolerance, sums);
    VF_TRY(vf_volume_blur(sums, (double[]){ sigma, sigma, sigma }, err));
    for (int i = 0; i < NODES * NODES * NODES; i++) {
        int node[3] = { i % NODES, i / NODES % NODES, i / (NODES * NODES) };
        levels->values[i] += (float)fitted(sums->values + (size_t)i * SUMS, node, sigma, reach);
    }
    return VF_OK;
}

vf_status vf_remove_shading(vf_brain_search *search, vf_error **err)
{
    static const float tolerances[ROUNDS] = { 1.5F, 0.8F, 0.6F, 0.5F };
    g_autofree struct samples *samples = g_try_new0(struct samples, 1);
    if (!samples)
        return vf_fail(err, VF_ENOMEM, "there is no memory for the samples");
    VF_AUTO(vf_volume) levels = NULL;
    VF_TRY(vf_volume_new((int[]){ NODES, NODES, NODES }, 1, &levels, err));
    collect(search, samples);

    for (size_t i = 0; i < samples->count; i++)
        samples->spare[i] = samples->each[i].log_value;
    float typical = vf_quantile(samples->spare, samples->count, 0.6);
    for (size_t i = 0; i < vf_volume_voxels(levels); i++)
        levels->values[i] = typical;
    for (int round = 0; round < ROUNDS; round++)
        VF_TRY(refine(samples, tolerances[round], levels, err));

    for (size_t i = 0; i < samples->count; i++) {
        const struct sample *sample = &samples->each[i];
        samples->spare[i] = fabsf(sample->log_value - level_at(levels, sample->place));
    }
    search->spread = vf_quantile(samples->spare, samples->count, 0.5);

    /* The level is smooth, so every few steps are enough. */
    enum { STRIDE = 4 };
    for (int ray = 0; ray < VF_RAYS; ray++) {
        float before = 0;
        for (int step = 0; step <= VF_RAY_STEPS; step += STRIDE) {
            float place[3];
            place_of(&search->rays, ray, step, place);
            float gain = expf(-level_at(levels, place));
            for (int i = 0; i < STRIDE && step > 0; i++)
                search->values[ray][step - STRIDE + i] *=
                    before + (gain - before) * (float)i / STRIDE;
            before = gain;
        }
    }
    return VF_OK;
}
