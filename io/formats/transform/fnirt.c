/*
 * The header holds no geometry. pixdim is the distance between knots, in voxels of the reference
 * image. qoffset is that image's size, intent_p its spacing, and the sform FLIRT's matrix.
 */
#include "io/formats/transform/fnirt.h"

#include "core/base/affine.h"
#include "core/base/file_limits.h"
#include "core/base/parallel.h"

#include <math.h>
#include <string.h>

enum { TAPS = 4, MOST_KNOT_DISTANCE = 64 };

struct splines {
    bool is_cubic;
    const int64_t *knots, *size;
    double distance[3];
    const float *coefficients;
    vf_affine to_fixed; /* without its shift */
    float *field;
};

struct taps {
    int64_t knot[TAPS];
    double weight[TAPS];
};

static double basis(bool is_cubic, double x)
{
    if (is_cubic)
        return x < 1 ? 2. / 3 + x * x * (x / 2 - 1) : pow(fmax(2 - x, 0), 3) / 6;
    return x < 0.5 ? 0.75 - x * x : pow(fmax(1.5 - x, 0), 2) / 2;
}

/* The second knot lies on the first voxel, unless each voxel has its own. */
static struct taps taps_at(const struct splines *splines, int axis, int64_t voxel)
{
    double distance = splines->distance[axis], at = (double)voxel / distance + (distance > 1);
    struct taps taps = { 0 };
    for (int i = 0; i < TAPS; i++) {
        int64_t knot = (int64_t)at - 1 + i;
        if (knot >= 0 && knot < splines->knots[axis]) {
            taps.knot[i] = knot;
            taps.weight[i] = basis(splines->is_cubic, fabs(at - (double)knot));
        }
    }
    return taps;
}

/* Sums the coefficients over y and z, which leaves the splines of one row of voxels. */
static void sum_rows(const struct splines *splines, int64_t y, int64_t z, double *row)
{
    struct taps along_y = taps_at(splines, 1, y), along_z = taps_at(splines, 2, z);
    int64_t length = 3 * splines->knots[0];
    memset(row, 0, (size_t)length * sizeof *row);
    for (int i = 0; i < TAPS * TAPS; i++) {
        double weight = along_y.weight[i % TAPS] * along_z.weight[i / TAPS];
        int64_t index = along_z.knot[i / TAPS] * splines->knots[1] + along_y.knot[i % TAPS];
        for (int64_t j = 0; j < length; j++)
            row[j] += weight * splines->coefficients[index * length + j];
    }
    for (int64_t j = 0; j < length; j += 3)
        vf_affine_apply(&splines->to_fixed, row + j, row + j);
}

static void evaluate_slice(void *user, size_t z)
{
    const struct splines *splines = user;
    const int64_t *size = splines->size;
    g_autofree double *row = g_new(double, 3 * splines->knots[0]);
    g_autofree struct taps *along_x = g_new(struct taps, size[0]);
    for (int64_t x = 0; x < size[0]; x++)
        along_x[x] = taps_at(splines, 0, x);
    float *next = splines->field + 3 * size[0] * size[1] * (int64_t)z;
    for (int64_t y = 0; y < size[1]; y++) {
        sum_rows(splines, y, (int64_t)z, row);
        for (int64_t i = 0; i < 3 * size[0]; i++) {
            const struct taps *taps = &along_x[i / 3];
            double sum = 0;
            for (int tap = 0; tap < TAPS; tap++)
                sum += taps->weight[tap] * row[3 * taps->knot[tap] + i % 3];
            *next++ = (float)sum;
        }
    }
}

static vf_status reference_grid(const vf_nifti_header *header, const int64_t knots[3],
                                vf_grid *grid, vf_error **err)
{
    *grid = vf_grid_make(3, 1, 1, 1);
    for (int axis = 0; axis < 3; axis++) {
        double size = header->qoffset[axis], distance = round(header->pixdim[axis + 1]);
        double spare_knots = (double)knots[axis] - size / distance;
        if (!(size >= 1 && size <= G_MAXINT16 && distance >= 1 && distance <= MOST_KNOT_DISTANCE &&
              spare_knots >= 0 && spare_knots <= TAPS && header->intent_p[axis] > 0))
            return vf_fail(err, VF_EFORMAT,
                           "fnirt's coefficients do not fit the reference image and the knots that "
                           "their header states; take the file as fnirt wrote it");
        grid->size[axis] = (int64_t)size;
        grid->spacing[axis] = header->intent_p[axis];
    }
    if (3 * vf_grid_voxels(grid) > VF_MOST_TRANSFORM_NUMBERS)
        return vf_fail(err, VF_EFORMAT, "its field is past the limit of %d numbers",
                       VF_MOST_TRANSFORM_NUMBERS);
    return VF_OK;
}

/* With FLIRT's matrix F, fnirt's F⁻¹(x) + d(x) is the chain F⁻¹(x + F·d(x)). */
vf_status vf_fnirt_transform(const vf_nifti_header *header, vf_image *coefficients,
                             vf_transform **out, vf_error **err)
{
    if (vf_image_shape(coefficients)->components != 3)
        return vf_fail(err, VF_EFORMAT, "fnirt's coefficients have 3 components");
    vf_shape shape = { .type = VF_F32, .components = 3 };
    struct splines splines = { header->intent_code == NIFTI_INTENT_FNIRT_CUBIC,
                               vf_image_shape(coefficients)->grid.size, shape.grid.size };
    VF_TRY(reference_grid(header, splines.knots, &shape.grid, err));
    vf_affine flirt = VF_IDENTITY;
    if (header->sform_code > 0)
        memcpy(flirt.m, header->srow, sizeof flirt.m);
    splines.to_fixed = flirt;
    for (int axis = 0; axis < 3; axis++) {
        splines.distance[axis] = round(header->pixdim[axis + 1]);
        splines.to_fixed.m[axis][3] = 0;
    }
    VF_AUTO(vf_image) field = NULL;
    VF_TRY(vf_image_read(coefficients, (const void **)&splines.coefficients, err));
    VF_TRY(vf_image_new(&shape, &field, err));
    VF_TRY(vf_image_write(field, (void **)&splines.field, err));
    vf_parallel_for((size_t)shape.grid.size[2], evaluate_slice, &splines);
    vf_transform_step steps[] = { { VF_STEP_FIELD, .vectors = field },
                                  { .inverted = true, .affine = flirt } };
    return vf_transform_new(3, steps, G_N_ELEMENTS(steps), out, err);
}
