#include "filters/registration/deformable/levels.h"

#include "deform_levels.cl.h"
#include "filters/transforms/shifts.h"

enum {
    LEAST_LENGTH = 24,      /* a level with no longer axis is the coarsest */
    MOST_TAPS = 4,          /* on each axis, for one voxel of the finest level */
    RANGE_VOXELS = 1 << 17, /* the intensities are judged on a level of about so many */
};

/* An axis keeps its own voxels unless they are shorter than the wanted ones by this factor. */
#define NEARLY_CUBIC 1.3
/* How far beyond the fixed image the moving one is kept, as a share of the longest axis. */
#define WIDEST_MARGIN 0.12
/* Voxels shorter than this share of the moving image's would only fit the field to noise. */
#define FINEST_SHARE 0.75
#define OUTLIERS 0.005 /* at each end of the intensities */
#define DESCRIPTOR_NOISE 0.01

/* The edge of a cube, or a square, as large as a voxel. */
static double mean_spacing(const vf_grid *grid)
{
    double product = 1;
    int axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        product *= grid->size[axis] > 1 ? grid->spacing[axis] : 1;
        axes += grid->size[axis] > 1;
    }
    return pow(product, 1.0 / MAX(axes, 1));
}

static double voxels_at(const vf_grid *fixed, double spacing, int64_t size[3])
{
    double voxels = 1;
    for (int axis = 0; axis < 3; axis++) {
        double ratio = fixed->spacing[axis] / spacing, own = (double)fixed->size[axis];
        /* Thick slices are cut into a whole number of parts, or the blur would come and go. */
        ratio = ratio > 1 / NEARLY_CUBIC ? MAX(round(ratio), 1) : ratio;
        size[axis] = (int64_t)(own == 1 ? 1 : CLAMP(round(own * ratio), 2, VF_MOST_LEVEL_VOXELS));
        voxels *= (double)size[axis];
    }
    return voxels;
}

/* The finest level fills the fixed image's box. Gives the map from its voxels to that image's. */
static vf_affine choose_voxels(const vf_grid *fixed, const vf_grid *moving, const vf_affine *affine,
                               int32_t size[3])
{
    double scale = pow(fabs(vf_affine_determinant(affine)), fixed->size[2] > 1 ? 1.0 / 3 : 0.5);
    double spacing = MAX(mean_spacing(fixed), FINEST_SHARE * mean_spacing(moving) / scale);
    int64_t count[3];
    while (voxels_at(fixed, spacing, count) > VF_MOST_LEVEL_VOXELS)
        spacing *= 1.05;

    /* Vectors run along x, so a thin axis goes last. */
    int source[3] = { 0, 1, 2 }, thin = count[0] <= count[1] ? 0 : 1;
    if (4 * count[thin] < count[2]) {
        source[thin] = 2;
        source[2] = thin;
    }
    vf_affine to_fixed = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        int from = source[axis];
        size[axis] = (int32_t)count[from];
        to_fixed.m[from][axis] = (double)fixed->size[from] / size[axis];
        to_fixed.m[from][3] = (to_fixed.m[from][axis] - 1) / 2;
    }
    return to_fixed;
}

/* Widens the finest level to what the moving image has near it. Margins halve without a rest. */
static void add_margins(const vf_job *job, vf_levels *levels, const vf_grid *moving,
                        const vf_affine *to_moving)
{
    vf_level *finest = &levels->level[0];
    vf_affine from_moving = vf_affine_invert(to_moving);
    double widest = WIDEST_MARGIN * vf_raster_longest(finest->size[VF_FIXED]);
    int32_t size[3], unit = 1 << (levels->count - 1);
    for (int axis = 0; axis < 3; axis++) {
        double low = from_moving.m[axis][3], high = low;
        for (int k = 0; k < 3; k++) {
            double span = from_moving.m[axis][k] * (double)(moving->size[k] - 1);
            *(span < 0 ? &low : &high) += span;
        }
        int32_t own = finest->size[VF_FIXED].size[axis];
        double most = own > 1 ? MIN(widest, own / 2.0 + unit) : 0;
        finest->margin[axis] = (int32_t)ceil(CLAMP(-low, 0, most) / unit) * unit;
        size[axis] = finest->margin[axis] + own + (int32_t)ceil(CLAMP(high + 1 - own, 0, most));
    }
    finest->size[VF_MOVING] = vf_raster_make(job, size);
}

/* The plane of a slice counts as met. */
static void stay_in_plane(const vf_grid *grid, vf_affine *to_image)
{
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] == 1)
            memset(to_image->m[axis], 0, sizeof to_image->m[axis]);
    }
}

/* Enough to meet every voxel of the finer image. Both get as many, and so as much blur. */
static void count_taps(vf_raster size, const vf_affine to_image[2], int32_t taps[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double longest = 0;
        for (const vf_affine *to = to_image; to < to_image + 2; to++)
            longest = MAX(longest, hypot(to->m[0][axis], hypot(to->m[1][axis], to->m[2][axis])));
        taps[axis] = size.size[axis] > 1 ? (int32_t)CLAMP(round(longest), 1, MOST_TAPS) : 1;
    }
}

static vf_status sample(vf_job *job, vf_levels *levels, vf_side side, vf_image *image,
                        vf_image *mask, vf_affine to_image, const int32_t taps[3])
{
    vf_level *finest = &levels->level[0];
    vf_raster whole = vf_raster_of_grid(&vf_image_shape(image)->grid), size = finest->size[side];
    for (int i = 0; side == VF_MOVING && i < 9; i++)
        to_image.m[i / 3][3] -= to_image.m[i / 3][i % 3] * finest->margin[i % 3];
    finest->values[side] = vf_raster_scratch(job, size, 1);
    return VF_LAUNCH(levels->program, "sample",
                     vf_raster_range(job, levels->program, size, 9.0 * taps[0] * taps[1] * taps[2]),
                     VF_IN(vf_image_buffer(image)), VF_IN(vf_image_buffer(mask)),
                     VF_INT(mask != NULL), VF_RASTER(whole), VF_COLUMNS(to_image), VF_INT3(taps),
                     VF_RASTER(size), VF_OUT(finest->values[side]));
}

static vf_status halve(vf_job *job, vf_program *program, const vf_level *fine, vf_level *out)
{
    for (int side = 0; side < 2; side++) {
        out->size[side] = vf_raster_halved(job, fine->size[side]);
        out->values[side] = vf_raster_scratch(job, out->size[side], 1);
        VF_TRY(VF_LAUNCH(program, "halve", vf_raster_range(job, program, out->size[side], 64),
                         VF_IN(fine->values[side]), VF_RASTER(fine->size[side]),
                         VF_RASTER(out->size[side]), VF_OUT(out->values[side])));
    }
    for (int axis = 0; axis < 3; axis++)
        out->margin[axis] = fine->margin[axis] / 2;
    out->cells = vf_raster_halved(job, out->size[VF_FIXED]);
    return VF_OK;
}

static vf_status collect_values(vf_job *job, const vf_level *level, vf_side side, GArray *found)
{
    const float *values = NULL;
    VF_TRY(vf_job_read(job, level->values[side], (const void **)&values));
    vf_raster size = level->size[side];
    g_array_set_size(found, 0);
    for (int row = 0; row < size.size[1] * size.size[2]; row++) {
        for (int x = 0; x < size.size[0]; x++) {
            double value = values[vf_raster_index(size, x, row, 0)];
            if (isfinite(value))
                g_array_append_val(found, value);
        }
    }
    return VF_OK;
}

/* Judges a small level, or finer ones if a mask leaves too little of that. */
static vf_status find_range(vf_job *job, vf_levels *levels, vf_side side)
{
    enum { MOST_SAMPLES = 4096 };
    int index = 0;
    while (index < levels->count - 1 &&
           vf_raster_voxels(levels->level[index].size[side]) > RANGE_VOXELS)
        index++;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(double));
    for (; index >= 0 && found->len < MOST_SAMPLES; index--)
        VF_TRY(collect_values(job, &levels->level[index], side, found));
    if (found->len == 0)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "too little of the %s image is left to deform; check its mask, and that "
                       "the images overlap",
                       side == VF_FIXED ? "fixed" : "moving");

    double *all = (double *)(void *)found->data, least = INFINITY, greatest = -INFINITY;
    guint count = 0, stride = (found->len / MOST_SAMPLES) | 1;
    for (guint i = 0; i < found->len; i++) {
        least = MIN(least, all[i]);
        greatest = MAX(greatest, all[i]);
        if (i % stride == 0)
            all[count++] = all[i];
    }
    qsort(all, count, sizeof *all, vf_compare_doubles);
    guint skipped = (guint)(OUTLIERS * count);
    double dark = all[skipped], bright = all[count - 1 - skipped];
    levels->dark[side] = bright > dark ? dark : least;
    levels->range[side] = bright > dark ? bright - dark : greatest > least ? greatest - least : 1;
    return VF_OK;
}

vf_status vf_make_levels(vf_job *job, const vf_registration_problem *problem, vf_levels *out)
{
    const vf_grid *fixed = &vf_image_shape(problem->fixed)->grid;
    const vf_grid *moving = &vf_image_shape(problem->moving)->grid;
    *out = (vf_levels){ .count = 1, .program = vf_raster_program(job, deform_levels_cl) };

    int32_t size[3];
    vf_affine to_fixed = choose_voxels(fixed, moving, &problem->affine, size);
    vf_level *finest = &out->level[0];
    finest->size[VF_FIXED] = vf_raster_make(job, size);
    finest->cells = vf_raster_halved(job, finest->size[VF_FIXED]);
    for (vf_raster last = finest->size[VF_FIXED];
         out->count < VF_MOST_LEVELS && vf_raster_longest(last) > LEAST_LENGTH && last.size[0] > 4;
         last = vf_raster_halved(job, last))
        out->count++;

    vf_affine fixed_to_world = vf_grid_index_to_world(fixed);
    vf_affine world_to_moving = vf_grid_world_to_index(moving);
    out->to_world = vf_affine_then(&to_fixed, &fixed_to_world);
    vf_affine moved = vf_affine_then(&out->to_world, &problem->affine);
    vf_affine to_moving = vf_affine_then(&moved, &world_to_moving);
    add_margins(job, out, moving, &to_moving);

    int32_t taps[3];
    stay_in_plane(fixed, &to_fixed);
    stay_in_plane(moving, &to_moving);
    count_taps(finest->size[VF_FIXED], (vf_affine[]){ to_fixed, to_moving }, taps);
    VF_TRY(sample(job, out, VF_FIXED, problem->fixed, problem->fixed_mask, to_fixed, taps));
    VF_TRY(sample(job, out, VF_MOVING, problem->moving, problem->moving_mask, to_moving, taps));
    for (int i = 1; i < out->count; i++)
        VF_TRY(halve(job, out->program, &out->level[i - 1], &out->level[i]));
    VF_TRY(find_range(job, out, VF_FIXED));
    return find_range(job, out, VF_MOVING);
}

vf_status vf_code_level(vf_job *job, const vf_levels *levels, int index, bool describes,
                        vf_coded_level *out)
{
    const vf_level *level = out->level = &levels->level[index];
    vf_program *program = levels->program;
    for (int side = 0; side < 2; side++) {
        vf_raster size = level->size[side];
        vf_buffer *values = level->values[side];
        vf_buffer *words = out->words[side] = vf_raster_scratch(job, size, 1);
        double per_range = 1 / levels->range[side];
        if (describes)
            VF_TRY(VF_LAUNCH(program, "describe", vf_raster_range(job, program, size, 81),
                             VF_IN(values), VF_RASTER(size), VF_FLOAT(per_range),
                             VF_FLOAT(DESCRIPTOR_NOISE), VF_OUT(words)));
        else
            VF_TRY(VF_LAUNCH(program, "pack", vf_raster_range(job, program, size, 4), VF_IN(values),
                             VF_RASTER(size), VF_FLOAT(levels->dark[side]), VF_FLOAT(per_range),
                             VF_OUT(words)));
    }
    return VF_OK;
}
