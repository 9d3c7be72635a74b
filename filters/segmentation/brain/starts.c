#include "filters/segmentation/brain/starts.h"

#include <string.h>

static const double cell_mm = 8, mass_sigma_mm = 26;
static const float least_share = 0.3F; /* of the largest mass, for another to be tried */

/* From 0 to 1. Slopes count relative to the value, so that a coil's shading matters little. */
static float smooth_tissue(const vf_coarse_scan *scan, const int at[3])
{
    const vf_volume *voxels = scan->voxels;
    const float *value = voxels->values + vf_volume_offset(voxels, at[0], at[1], at[2]);
    float tissue = vf_ramp(*value, 0.08F, 0.3F), squares = 0;
    if (tissue == 0)
        return 0;
    for (size_t axis = 0, stride = 1; axis < 3; stride *= voxels->size[axis++]) {
        float before = at[axis] > 0 ? *(value - stride) : *value;
        float slope = (*value - before) / (float)scan->spacing[axis];
        squares += slope * slope;
    }
    float relative = squares / (*value * *value), half_at = 0.12F * 0.12F; /* per mm, squared */
    return tissue * half_at / (half_at + relative);
}

/* Of equal neighbours only the first counts, so that a flat top has few peaks. */
static bool is_peak(const vf_volume *cells, const int at[3])
{
    size_t own = vf_volume_offset(cells, at[0], at[1], at[2]);
    for (int i = 0; i < 27; i++) {
        int next[3] = { at[0] + i % 3 - 1, at[1] + i / 3 % 3 - 1, at[2] + i / 9 - 1 };
        for (int axis = 0; axis < 3; axis++)
            next[axis] = CLAMP(next[axis], 0, cells->size[axis] - 1);
        size_t other = vf_volume_offset(cells, next[0], next[1], next[2]);
        float rise = cells->values[other] - cells->values[own];
        if (rise > 0 || (rise == 0 && other < own))
            return false;
    }
    return true;
}

/* The highest peak below `ceiling`: its height, or 0 if there is none, and its cell. */
static float next_peak(const vf_volume *cells, float ceiling, int best[3])
{
    float most = 0;
    const int *size = cells->size;
    for (int i = 0; i < (int)vf_volume_voxels(cells); i++) {
        int at[3] = { i % size[0], i / size[0] % size[1], i / size[0] / size[1] };
        if (cells->values[i] > most && cells->values[i] < ceiling && is_peak(cells, at)) {
            most = cells->values[i];
            memcpy(best, at, sizeof at);
        }
    }
    return most;
}

vf_status vf_brain_starts(const vf_coarse_scan *scan, double starts[VF_BRAIN_STARTS][3], int *count,
                          vf_error **err)
{
    const int *fine = scan->voxels->size;
    int factor[3], size[3];
    double sigma[3];
    for (int axis = 0; axis < 3; axis++) {
        factor[axis] = (int)MAX(round(cell_mm / scan->spacing[axis]), 1);
        size[axis] = (int)vf_divide_up(fine[axis], factor[axis]);
        sigma[axis] = mass_sigma_mm / (factor[axis] * scan->spacing[axis]);
    }
    VF_AUTO(vf_volume) cells = NULL;
    VF_TRY(vf_volume_new(size, 1, &cells, err));
    for (int z = 0; z < fine[2]; z++) {
        for (int y = 0; y < fine[1]; y++) {
            float *row = cells->values + vf_volume_offset(cells, 0, y / factor[1], z / factor[2]);
            for (int x = 0; x < fine[0]; x++)
                row[x / factor[0]] += smooth_tissue(scan, (int[]){ x, y, z });
        }
    }
    VF_TRY(vf_volume_blur(cells, sigma, err));

    int best[3] = { 0 };
    float height = INFINITY, highest = 0;
    for (*count = 0; *count < VF_BRAIN_STARTS; ++*count) {
        height = next_peak(cells, height, best);
        highest = MAX(highest, height);
        if (height <= least_share * highest)
            break;
        double index[3];
        for (int axis = 0; axis < 3; axis++)
            index[axis] = MIN((best[axis] + 0.5) * factor[axis] - 0.5, fine[axis] - 1);
        vf_affine_apply(&scan->to_world, index, starts[*count]);
    }
    return VF_OK;
}
