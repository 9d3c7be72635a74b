#include "filters/segmentation/brain/coarse_scan.h"

static const double coarse_mm = 2, least_extent_mm = 30, most_extent_mm = 2500;

enum { EVERY = 7 }; /* of the voxels, for a quantile */

struct binning {
    int64_t factor[3];
    vf_volume *sums;
};

vf_status vf_coarse_scan_check(const vf_grid *grid, vf_error **err)
{
    for (int axis = 0; axis < 3; axis++) {
        double extent = (double)grid->size[axis] * grid->spacing[axis];
        if (grid->size[axis] == 1)
            return vf_fail(err, VF_EDATA, "a brain is found in a volume, but this is one slice");
        if (extent < least_extent_mm || extent > most_extent_mm)
            return vf_fail(err, VF_EDATA,
                           "the image spans %.4g mm along %c, which is no scan of a head; is its "
                           "spacing right, and in mm?",
                           extent, 'x' + axis);
    }
    return VF_OK;
}

/* What is not a finite float32 counts as 0. */
static inline __attribute__((always_inline)) void
add_row(vf_type type, const void *row, int64_t start, int64_t count, int64_t factor, float *sums)
{
    for (int64_t x = 0, bin = start / factor; x < count; bin++) {
        float sum = sums[bin];
        for (int64_t end = MIN((bin + 1) * factor - start, count); x < end; x++) {
            double value = type == VF_U8    ? ((const uint8_t *)row)[x]
                           : type == VF_I16 ? ((const int16_t *)row)[x]
                                            : vf_type_load(type, row, x);
            sum += fabs(value) < 1e30 ? (float)value : 0;
        }
        sums[bin] = sum;
    }
}

static vf_status add_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    const struct binning *b = user;
    vf_type type = vf_image_shape(part)->type;
    const char *row = NULL;
    VF_TRY(vf_image_read(part, (const void **)&row, err));
    const int64_t *start = region->start, *size = region->size;
    for (int64_t z = start[2]; z < start[2] + size[2]; z++) {
        for (int64_t y = start[1]; y < start[1] + size[1]; y++) {
            float *sums = b->sums->values + vf_volume_offset(b->sums, 0, (int)(y / b->factor[1]),
                                                             (int)(z / b->factor[2]));
            /* The usual types get loops of their own. */
            if (type == VF_U8)
                add_row(VF_U8, row, start[0], size[0], b->factor[0], sums);
            else if (type == VF_I16)
                add_row(VF_I16, row, start[0], size[0], b->factor[0], sums);
            else
                add_row(type, row, start[0], size[0], b->factor[0], sums);
            row += size[0] * vf_type_size(type);
        }
    }
    return VF_OK;
}

/* The last bin of an axis may hold fewer voxels. */
static void divide_by_counts(const struct binning *b, const vf_grid *grid)
{
    float *value = b->sums->values;
    const int64_t *factor = b->factor;
    for (int z = 0; z < b->sums->size[2]; z++) {
        for (int y = 0; y < b->sums->size[1]; y++) {
            int64_t rows = MIN(factor[2], grid->size[2] - z * factor[2]) *
                           MIN(factor[1], grid->size[1] - y * factor[1]);
            for (int x = 0; x < b->sums->size[0]; x++)
                *value++ /= (float)(rows * MIN(factor[0], grid->size[0] - x * factor[0]));
        }
    }
}

static size_t sample(const vf_volume *voxels, float *some)
{
    size_t count = 0;
    for (size_t i = 0; i < vf_volume_voxels(voxels); i += EVERY)
        some[count++] = voxels->values[i];
    return count;
}

/*
 * Noise takes single voxels far below the air, so means of runs are used. Those are too high where
 * there is little air or it is full of bright noise, as in MP2RAGE.
 */
static float level_of_air(const vf_volume *voxels, float *spare)
{
    enum { RUN = 24 };
    size_t runs = vf_volume_voxels(voxels) / RUN;
    for (size_t run = 0; run < runs; run++) {
        double sum = 0;
        for (size_t i = run * RUN; i < (run + 1) * RUN; i++)
            sum += voxels->values[i];
        spare[run] = (float)(sum / RUN);
    }
    float of_runs = vf_quantile(spare, runs, 0.05);
    float of_voxels = vf_quantile(spare, sample(voxels, spare), 0.02);
    return fminf(of_runs, fmaxf(of_voxels, 0));
}

/* How much air there is must not matter, and a few wild values must not either. */
static float level_of_tissue(const vf_volume *voxels, float *spare)
{
    size_t count = sample(voxels, spare), above = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += spare[i];
    float middle = fminf((float)(sum / (double)count), vf_quantile(spare, count, 0.97));
    for (size_t i = 0; i < count; i++)
        if (spare[i] > middle)
            spare[above++] = spare[i];
    return above ? vf_quantile(spare, above, 0.75) : -INFINITY;
}

static vf_status normalize(vf_volume *voxels, vf_error **err)
{
    size_t count = vf_volume_voxels(voxels);
    VF_AUTO(vf_volume) spare = NULL;
    VF_TRY(vf_volume_new((int[]){ (int)(count / EVERY + 1), 1, 1 }, 1, &spare, err));
    float air = level_of_air(voxels, spare->values);
    float tissue = level_of_tissue(voxels, spare->values);
    if (!(tissue > air))
        return vf_fail(err, VF_EDATA, "the image is blank, so it shows no brain");
    if (air < -700 && tissue < -air)
        return vf_fail(err, VF_EDATA,
                       "the image looks like a CT in Hounsfield units; a brain is found only in a "
                       "T1-weighted MR scan");
    for (size_t i = 0; i < count; i++) {
        float value = (voxels->values[i] - air) / (tissue - air);
        voxels->values[i] = CLAMP(value, 0, 100);
    }
    return VF_OK;
}

vf_status vf_coarse_scan_read(vf_image *image, vf_coarse_scan *out, vf_error **err)
{
    const vf_grid *grid = &vf_image_shape(image)->grid;
    struct binning binning;
    vf_affine to_fine = { 0 }, fine_to_world = vf_grid_index_to_world(grid);
    int size[3];
    for (int axis = 0; axis < 3; axis++) {
        double factor = MAX(floor(coarse_mm / grid->spacing[axis] + 0.3), 1);
        binning.factor[axis] = (int64_t)factor;
        size[axis] = (int)vf_divide_up(grid->size[axis], binning.factor[axis]);
        out->spacing[axis] = factor * grid->spacing[axis];
        to_fine.m[axis][axis] = factor;
        to_fine.m[axis][3] = (factor - 1) / 2;
    }
    out->to_world = vf_affine_then(&to_fine, &fine_to_world);
    out->to_index = vf_affine_invert(&out->to_world);

    VF_AUTO(vf_volume) voxels = NULL;
    VF_TRY(vf_volume_new(size, 1, &voxels, err));
    binning.sums = voxels;
    VF_TRY(vf_image_sweep(image, NULL, add_part, &binning, err));
    divide_by_counts(&binning, grid);
    VF_TRY(normalize(voxels, err));
    out->voxels = VF_MOVE(voxels);
    return VF_OK;
}
