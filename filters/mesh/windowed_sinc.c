#include "filters/mesh/windowed_sinc.h"

#include <math.h>

/* What VTK asks for at the end of the pass band. */
#define LEAST_GAIN 0.999

static double nuttall_window(double phase)
{
    return 0.355768 + 0.487396 * cos(phase) + 0.144232 * cos(2 * phase) + 0.012604 * cos(3 * phase);
}

static void design(int degree, double cut_off, double *weights)
{
    weights[0] = cut_off / M_PI;
    for (int i = 1; i <= degree; i++)
        weights[i] = nuttall_window(i * M_PI / (degree + 1)) * 2 * sin(i * cut_off) / (i * M_PI);
}

static double gain_at(int degree, const double *weights, double angle)
{
    double gain = 0;
    for (int i = 0; i <= degree; i++)
        gain += weights[i] * cos(i * angle);
    return gain;
}

void vf_windowed_sinc(int degree, double pass_band, double *weights)
{
    /* The window blurs the cut, which must therefore lie some way beyond the pass band. */
    double angle = acos(1 - pass_band / 2), low = angle, high = M_PI;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        design(degree, middle, weights);
        *(gain_at(degree, weights, angle) < LEAST_GAIN ? &low : &high) = middle;
    }
    design(degree, high, weights);
    double total = gain_at(degree, weights, 0);
    for (int i = 0; i <= degree; i++)
        weights[i] /= total;
}
