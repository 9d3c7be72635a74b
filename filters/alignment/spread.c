#include "filters/alignment/spread.h"

#include "filters/alignment/eigen.h"

vf_spread vf_spread_of(const vf_xyz *points, size_t count)
{
    /* Sums from the first point leave equal coordinates without any spread. */
    vf_spread spread;
    vf_xyz sum = { 0 };
    for (size_t i = 0; i < count; i++)
        sum = vf_xyz_plus(sum, 1, vf_xyz_minus(points[i], points[0]));
    spread.centre = vf_xyz_plus(points[0], 1 / (double)count, sum);
    vf_symmetric covariance = { 3 };
    for (size_t i = 0; i < count; i++) {
        vf_xyz offset = vf_xyz_minus(points[i], spread.centre);
        vf_add_outer(&covariance, offset.v, 1 / (double)count);
    }
    vf_eigen eigen = vf_eigen_of(covariance);
    for (int i = 0; i < 3; i++) {
        const double *axis = eigen.vectors[i];
        spread.axes[i] = (vf_xyz){ { axis[0], axis[1], axis[2] } };
        spread.deviations[i] = sqrt(fmax(eigen.values[i], 0));
    }
    spread.axes[2] = vf_xyz_cross(spread.axes[0], spread.axes[1]);
    spread.radius = sqrt(covariance.m[0][0] + covariance.m[1][1] + covariance.m[2][2]);
    return spread;
}
