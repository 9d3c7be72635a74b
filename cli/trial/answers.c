#include "cli/trial/answers.h"

#include "cli/trial/phantoms.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define INDEX(point) (int)(point)[0], (int)(point)[1], (int)(point)[2]

/* Visits the steps within a cube. */
#define FOR_EACH_IN_BLOCK(dx, dy, dz, least, most)                                                 \
    for (int dz = (least); dz <= (most); dz++)                                                     \
        for (int dy = (least); dy <= (most); dy++)                                                 \
            for (int dx = (least); dx <= (most); dx++)

static double scan_beside(const double point[3], int dx, int dy, int dz)
{
    return scan_at((int)floor(point[0]) + dx, (int)floor(point[1]) + dy, (int)floor(point[2]) + dz);
}

static double scaled(const double point[3])
{
    return scan_at(INDEX(point)) * 3 - 7;
}

static double blurred(const double point[3])
{
    double sum = 0, weights = 0;
    FOR_EACH_IN_BLOCK(dx, dy, dz, -2, 2) {
        double weight = exp(-(dx * dx + dy * dy + dz * dz) / 2.0);
        sum += weight * scan_beside(point, dx, dy, dz);
        weights += weight;
    }
    return sum / weights;
}

static int rising(const void *a, const void *b)
{
    return (int)(*(const double *)a - *(const double *)b);
}

static double median(const double point[3])
{
    double values[27];
    size_t count = 0;
    FOR_EACH_IN_BLOCK(dx, dy, dz, -1, 1)
        values[count++] = scan_beside(point, dx, dy, dz);
    qsort(values, count, sizeof *values, rising);
    return values[count / 2];
}

static double linear_weight(double place, int step)
{
    return 1 - fabs(floor(place) + step - place);
}

static double interpolated(const double point[3])
{
    double sum = 0;
    FOR_EACH_IN_BLOCK(dx, dy, dz, 0, 1)
        sum += linear_weight(point[0], dx) * linear_weight(point[1], dy) *
               linear_weight(point[2], dz) * scan_beside(point, dx, dy, dz);
    return sum;
}

static double scaled_by_totals(const double point[3])
{
    static double greatest = -INFINITY, sum;
    for (int i = isinf(greatest) ? 0 : VOXELS; i < VOXELS; i++) {
        double value = scan_at(i % WIDTH, i / WIDTH % HEIGHT, i / WIDTH / HEIGHT);
        greatest = fmax(greatest, value);
        sum += value;
    }
    return scan_at(INDEX(point)) * greatest + sum;
}

static double dilated(const double point[3])
{
    FOR_EACH_IN_BLOCK(dx, dy, dz, -2, 2) {
        if (dx * dx + dy * dy + dz * dz <= 4 &&
            part_at((int)point[0] + dx, (int)point[1] + dy, (int)point[2] + dz))
            return 1;
    }
    return 0;
}

static double numbered(const double point[3])
{
    return part_at(INDEX(point));
}

static double depth_in_mask(const double point[3])
{
    double least = part_at(INDEX(point)) ? INFINITY : 0;
    for (int i = 0; i < VOXELS && least > 0; i++) {
        int x = i % WIDTH, y = i / WIDTH % HEIGHT, z = i / WIDTH / HEIGHT;
        double dx = x - point[0], dy = y - point[1], dz = z - point[2];
        double squared = dx * dx + dy * dy + dz * dz;
        if (squared < least && !part_at(x, y, z))
            least = squared;
    }
    return sqrt(least);
}

static double depth_in_rod(const double point[3])
{
    return point[1];
}

const trial_case trial_cases[] = {
    { "per-voxel arithmetic", "out = math scan expr=a*k+m k=3 m=-7", scaled },
    { "distance maps", "out = distance mask", depth_in_mask, 1e-4 },
    { "long loops", "out = distance rod", depth_in_rod, 0.1 },
    { "binary morphology", "out = dilate mask radius=2vox", dilated },
    { "connected components", "out = components mask", numbered },
    { "separable filters", "out = gaussian scan sigma=1vox radius=2vox", blurred, 0.01 },
    { "neighbourhood filters", "out = median scan radius=1vox", median },
    { "resampling", "out = resample scan size=90,25,12 interpolation=linear", interpolated, 0.51 },
    { "oblique resampling", "out = resample scan turned interpolation=linear", interpolated, 0.51 },
    { "reductions", "all = stats scan\nout = math scan expr=a*k+m k=@all.max m=@all.sum",
      scaled_by_totals },
    { 0 },
};
