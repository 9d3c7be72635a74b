/* Some outline is found in any image, so it is judged by what all brains share. */
#include "filters/segmentation/brain/plausibility.h"

/* The logarithm of the radius towards u is about size + shift . u + u . stretch . u */
struct ovoid {
    double size, shift[3], stretch[3][3];
};

struct shape {
    double usual_misfit, elongation, asymmetry;
};

static bool ends_in_scan(const vf_brain_search *search, int ray)
{
    return vf_steps_within(search, ray, 0) + 2 <= search->seen[ray];
}

static double misfit(const struct ovoid *ovoid, const float towards[3], double log_radius)
{
    double fitted = ovoid->size;
    for (int i = 0; i < 3; i++) {
        fitted += ovoid->shift[i] * towards[i];
        for (int j = 0; j < 3; j++)
            fitted += ovoid->stretch[i][j] * towards[i] * towards[j];
    }
    return log_radius - fitted;
}

/* The terms are orthogonal on the sphere, so each takes its own part of a ray's misfit. */
static void move_ovoid(struct ovoid *ovoid, const float towards[3], double by)
{
    ovoid->size += by;
    for (int i = 0; i < 3; i++) {
        ovoid->shift[i] += 3 * by * towards[i];
        for (int j = 0; j < 3; j++)
            ovoid->stretch[i][j] += 7.5 * by * (towards[i] * towards[j] - (i == j) / 3.);
    }
}

/* The mean difference from the mirror image. It is infinite if the scan shows too little of that.
 */
static double asymmetry(const vf_rays *rays, const float log_radii[VF_RAYS], const float normal[3])
{
    enum { EVERY = 11 };
    float sum = 0;
    int pairs = 0, known = 0;
    for (int ray = 0; ray < VF_RAYS; ray += EVERY) {
        if (isnan(log_radii[ray]))
            continue;
        const float *towards = rays->direction[ray];
        float along = towards[0] * normal[0] + towards[1] * normal[1] + towards[2] * normal[2];
        float mirrored[3];
        for (int i = 0; i < 3; i++)
            mirrored[i] = towards[i] - 2 * along * normal[i];
        float difference = fabsf(log_radii[ray] - log_radii[vf_ray_towards(mirrored)]);
        known++;
        pairs += !isnan(difference);
        sum += isnan(difference) ? 0 : difference;
    }
    return 2 * pairs > known ? sum / (float)pairs : INFINITY;
}

/* Over all mirror planes. The ovoid's shift is taken off, as the rays' centre may be off the plane.
 */
static double least_asymmetry(const vf_brain_search *search, const struct ovoid *ovoid)
{
    const vf_rays *rays = &search->rays;
    float centred[VF_RAYS];
    for (int ray = 0; ray < VF_RAYS; ray++) {
        centred[ray] = ends_in_scan(search, ray) ? logf(search->radii[ray]) : NAN;
        for (int i = 0; i < 3; i++)
            centred[ray] -= (float)ovoid->shift[i] * rays->direction[ray][i];
    }
    double least = INFINITY;
    for (int ray = 0; ray < VF_RAYS / 2; ray++) /* the other half are their opposites */
        least = fmin(least, asymmetry(rays, centred, rays->direction[ray]));
    return least;
}

/* Misfits pull only so hard, so that the ovoid follows the vault and not the skull's base. */
static struct shape measure_shape(const vf_brain_search *search, const int *ends, int count)
{
    enum { ROUNDS = 60 };
    static const double most_pull = 0.04;
    float log_radii[VF_RAYS], misfits[VF_RAYS];
    for (int i = 0; i < count; i++)
        misfits[i] = log_radii[i] = logf(search->radii[ends[i]]);
    struct ovoid ovoid = { vf_quantile(misfits, count, 0.5) };
    for (int round = 0; round < ROUNDS; round++) {
        struct ovoid before = ovoid;
        for (int i = 0; i < count; i++) {
            const float *towards = search->rays.direction[ends[i]];
            double off = misfit(&before, towards, log_radii[i]);
            move_ovoid(&ovoid, towards, CLAMP(off, -most_pull, most_pull) / VF_RAYS);
            misfits[i] = (float)fabs(off);
        }
    }
    struct shape shape = { vf_quantile(misfits, count, 0.5) };
    shape.asymmetry = least_asymmetry(search, &ovoid);
    for (int i = 0; i < 9; i++)
        shape.elongation = hypot(shape.elongation, ovoid.stretch[i / 3][i % 3]);
    return shape;
}

/* The share of the outline that has fluid, bone, marrow or contrast agent next to it. */
static double bordered_share(const vf_brain_search *search, const int *ends, int count)
{
    int bordered = 0;
    for (int i = 0; i < count; i++) {
        const float *values = search->values[ends[i]];
        int end = vf_steps_within(search, ends[i], 0);
        bool has_border = false;
        for (int step = MAX(end - 1, 0); step < MIN(end + 3, search->seen[ends[i]]); step++)
            has_border |= values[step] < 0.6F || values[step] > 1.5F;
        bordered += has_border;
    }
    return (double)bordered / count;
}

/* The share of the volume that is dark and lies deep, as ventricles and sulci do. */
static double fluid_share(const vf_brain_search *search)
{
    double fluid = 0, all = 0;
    for (int ray = 0; ray < VF_RAYS; ray++) {
        for (int step = vf_steps_within(search, ray, 6) - 1; step >= 0; step--) {
            double volume = vf_step_volume(search, ray, step);
            all += volume;
            fluid += search->values[ray][step] < 0.7F ? volume : 0;
        }
    }
    return fluid / all;
}

/* The comments give the range of real brains. A measure that is NaN fails. */
const char *vf_doubt_about_brain(const vf_brain_search *search)
{
    int ends[VF_RAYS], count = 0;
    for (int ray = 0; ray < VF_RAYS; ray++)
        if (ends_in_scan(search, ray))
            ends[count++] = ray;
    if (count < VF_RAYS / 4)
        return "lies mostly at the edge of the scan";
    if (!(bordered_share(search, ends, count) > 0.78)) /* 0.85 to 1 */
        return "has no skull around it";
    double fluid = fluid_share(search);
    if (!(fluid > 0.005)) /* 0.03 to 0.25 */
        return "has no ventricles or sulci";
    if (fluid > 0.5)
        return "is mostly dark";
    struct shape shape = measure_shape(search, ends, count);
    bool is_ovoid = shape.usual_misfit < 0.062; /* up to 0.05 */
    /* From 0.12 to 0.31. A longer one may have run into the neck, unless the search was cautious.
     */
    bool is_oblong =
        shape.elongation > 0.08 && shape.elongation < (search->caution > 1 ? 0.42 : 0.32);
    bool is_symmetric = shape.asymmetry < 0.07; /* up to 0.035, or 0.065 with a large lesion */
    return is_ovoid && is_oblong && is_symmetric ? NULL : "does not have the shape of a brain";
}
