#include "filters/bias/tissue_level.h"

#include "filters/skeletons/common.h"

enum { MOST_LOOKED_AT = 16384 };

/* As shares of the tissue's brightness: noise lies under the second, and ghosts under the first. */
static const double lowest_level = 0.15, highest_level = 0.3;

/* Interpolation leaves tiny values beside zeros, whose logarithms would stretch the histogram. */
static const double dust_level = 0.001;

/* Fewer dim values than this are fluid and bone, not a background. */
static const double least_background_share = 0.2;

/* One value of Rayleigh noise in 500 is above this many times its median. */
static const double noise_reach = 3;

static bool is_positive(float value)
{
    return value > 0 && isfinite(value);
}

/* An even choice of the positive values, sorted. Returns how many. */
static int64_t choose(const float *values, int64_t count, double *chosen)
{
    int64_t positive = 0, taken = 0;
    for (int64_t i = 0; i < count; i++)
        positive += is_positive(values[i]);
    for (int64_t i = 0, seen = 0; i < count; i++) {
        if (is_positive(values[i]) && seen++ * MOST_LOOKED_AT >= taken * positive)
            chosen[taken++] = values[i];
    }
    qsort(chosen, (size_t)taken, sizeof *chosen, vf_compare_doubles);
    return taken;
}

/* The median of the values weighted by themselves, which neither noise nor a few spikes move. */
static double brightness(const double *sorted, int64_t count)
{
    double cap = sorted[count - 1 - count / 100], total = 0;
    for (int64_t i = 0; i < count; i++)
        total += fmin(sorted[i], cap);
    int64_t middle = 0;
    double sum = sorted[0];
    while (sum < total / 2)
        sum += fmin(sorted[++middle], cap);
    return sorted[middle];
}

float vf_tissue_level(const float *values, int64_t count)
{
    g_autofree double *sorted = g_new(double, MOST_LOOKED_AT);
    int64_t taken = choose(values, count, sorted), dim = 0;
    if (taken == 0)
        return 0;
    double bright = brightness(sorted, taken);
    while (sorted[dim] < highest_level * bright)
        dim++;
    if ((double)dim < least_background_share * (double)taken)
        return (float)(dust_level * bright);
    return (float)CLAMP(noise_reach * sorted[dim / 2], lowest_level * bright,
                        highest_level * bright);
}
