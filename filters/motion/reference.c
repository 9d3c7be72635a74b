#include "filters/motion/reference.h"

#include "core/base/affine.h"
#include "filters/motion/pose.h"

enum {
    MOST_CANDIDATES = 1 << 19,
    MOST_POINTS = 1 << 15,
    LEAST_POINTS = 16,
    RANKED = 1021, /* a prime, so that those that set the threshold fall in no pattern */
};

#define STEEP_SHARE 0.33 /* of the candidates; the others would add more noise than signal */
#define FLAT 1e-5        /* a slope below this share of the values is rounding */

struct volume {
    const float *voxels;
    const int64_t *size;
    int64_t stride[3];
};

struct candidate {
    int32_t index[3];
    float steepness;
};

static vf_status volume_of(vf_job *job, const vf_motion_level *level, struct volume *v)
{
    const int64_t *size = vf_image_shape(level->image)->grid.size;
    *v = (struct volume){ NULL, size, { 1, size[0], size[0] * size[1] } };
    return vf_job_read(job, vf_image_buffer(level->image), (const void **)&v->voxels);
}

/* The voxel, and the steps from it to its neighbours. Those beyond the border are itself. */
static const float *locate(const struct volume *v, const int32_t index[3], int64_t steps[3][3])
{
    const float *voxel = v->voxels;
    for (int axis = 0; axis < 3; axis++) {
        voxel += index[axis] * v->stride[axis];
        steps[axis][0] = index[axis] > 0 ? -v->stride[axis] : 0;
        steps[axis][1] = 0;
        steps[axis][2] = index[axis] < v->size[axis] - 1 ? v->stride[axis] : 0;
    }
    return voxel;
}

/* As in motion_spline.cl, it rises from 0 to 1 in the voxel within the margin. */
static double border_weight(const struct volume *v, const vf_motion_level *level,
                            const int32_t index[3])
{
    double weight = 1;
    for (int axis = 0; axis < 3; axis++) {
        double depth = (double)MIN(index[axis], v->size[axis] - 1 - index[axis]);
        weight *= CLAMP(depth - level->margin[axis], 0, 1);
    }
    return weight;
}

/* A blurred level says no more at every voxel than at every few. */
static void choose_lattice(const struct volume *v, const vf_motion_level *level, int32_t step[3])
{
    for (double sigmas = 1.1;; sigmas *= 1.1) {
        int64_t count = 1;
        for (int axis = 0; axis < 3; axis++) {
            step[axis] = MAX((int32_t)(sigmas * level->sigma[axis] + 0.4), 1);
            count *= vf_divide_up(v->size[axis], step[axis]);
        }
        if (count <= MOST_CANDIDATES)
            return;
    }
}

static GArray *find_candidates(const struct volume *v, const vf_motion_level *level)
{
    const double *spacing = vf_image_shape(level->image)->grid.spacing;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(struct candidate));
    int32_t step[3], at[3];
    choose_lattice(v, level, step);
    for (at[2] = 0; at[2] < v->size[2]; at[2] += step[2]) {
        for (at[1] = 0; at[1] < v->size[1]; at[1] += step[1]) {
            for (at[0] = 0; at[0] < v->size[0]; at[0] += step[0]) {
                int64_t steps[3][3];
                const float *voxel = locate(v, at, steps);
                double squares = 0, rises = 0;
                for (int axis = 0; axis < 3; axis++) {
                    double rise = (double)voxel[steps[axis][2]] - voxel[steps[axis][0]];
                    rises += fabs(rise);
                    squares += rise * rise / (spacing[axis] * spacing[axis]);
                }
                if (!(rises > FLAT * fabsf(*voxel)) || border_weight(v, level, at) == 0)
                    continue;
                struct candidate found = { { at[0], at[1], at[2] }, (float)sqrt(squares) };
                g_array_append_val(candidates, found);
            }
        }
    }
    return candidates;
}

/* Leaves the steep ones, evenly thinned to at most MOST_POINTS. Of a few it leaves all. */
static void keep_steepest(GArray *candidates)
{
    struct candidate *all = (struct candidate *)candidates->data;
    int64_t count = candidates->len, steep = 0, kept = 0;
    if (count <= RANKED)
        return;
    double ranked[RANKED], share = fmax(STEEP_SHARE, RANKED / (double)count);
    for (int64_t i = 0; i < RANKED; i++)
        ranked[i] = all[i * count / RANKED].steepness;
    qsort(ranked, RANKED, sizeof *ranked, vf_compare_doubles);
    for (int64_t i = 0; i < count; i++) {
        if (all[i].steepness >= ranked[(int)((1 - share) * RANKED)])
            all[steep++] = all[i];
    }
    for (int64_t wanted = MIN(steep, MOST_POINTS); kept < wanted; kept++)
        all[kept] = all[kept * steep / wanted];
    g_array_set_size(candidates, (guint)kept);
}

/* The cubic B-spline at a voxel's centre, and its slope along each axis. */
static double spline_at(const struct volume *v, const int32_t index[3], double slopes[3])
{
    static const double weight[3] = { 1.0 / 6, 4.0 / 6, 1.0 / 6 }, slope[3] = { -0.5, 0, 0.5 };
    int64_t steps[3][3];
    const float *voxel = locate(v, index, steps);
    double value = slopes[0] = slopes[1] = slopes[2] = 0;
    for (int k = 0; k < 3; k++) {
        for (int j = 0; j < 3; j++) {
            const float *row = voxel + steps[2][k] + steps[1][j];
            double before = row[steps[0][0]], after = row[steps[0][2]];
            double blend = weight[0] * (before + after) + weight[1] * *row;
            value += weight[k] * weight[j] * blend;
            slopes[0] += weight[k] * weight[j] * slope[2] * (after - before);
            slopes[1] += weight[k] * slope[j] * blend;
            slopes[2] += slope[k] * weight[j] * blend;
        }
    }
    return value;
}

/* The points of the sharpest level set the units of all. */
static void choose_units(const struct volume *v, const GArray *chosen, vf_motion_reference *r)
{
    double mean = 0, squares = 0, count = 0;
    for (guint i = 0; i < chosen->len; i++) {
        int64_t steps[3][3];
        double value = *locate(v, g_array_index(chosen, struct candidate, i).index, steps);
        double off = value - mean;
        mean += off / ++count;
        squares += off * (value - mean);
    }
    r->unit = squares > 0 ? sqrt(count / squares) : 1;
    r->mean = mean * r->unit;
}

/* Returns the sum of the weights. */
static double fill_rows(const struct volume *v, const vf_motion_level *level, const GArray *chosen,
                        const vf_motion_reference *r, float *rows, int64_t pitch)
{
    const vf_grid *grid = &vf_image_shape(level->image)->grid;
    vf_affine to_index = vf_grid_world_to_index(grid);
    to_index = vf_affine_then(&r->body_to_world, &to_index);
    vf_affine to_body = vf_affine_invert(&to_index);
    double weights = 0;
    memset(rows, 0, VF_POINT_ROWS * pitch * sizeof *rows);
    for (guint i = 0; i < chosen->len; i++) {
        const int32_t *index = g_array_index(chosen, struct candidate, i).index;
        double place[3] = { index[0], index[1], index[2] }, slopes[3];
        double value = spline_at(v, index, slopes);
        if (!isfinite(value))
            continue;
        vf_affine_apply(&to_body, place, place);
        for (int axis = 0; axis < vf_long_axes(&r->grid); axis++) {
            double gradient = 0;
            for (int k = 0; k < 3; k++)
                gradient += slopes[k] * to_index.m[k][axis];
            rows[(VF_POINT_PLACE + axis) * pitch + i] = (float)place[axis];
            rows[(VF_POINT_GRADIENT + axis) * pitch + i] = (float)(gradient * r->unit);
        }
        rows[VF_POINT_VALUE * pitch + i] = (float)(value * r->unit - r->mean);
        weights += rows[VF_POINT_WEIGHT * pitch + i] = (float)border_weight(v, level, index);
    }
    return weights;
}

static vf_status take_points(vf_job *job, const vf_motion_level *level, const char *name,
                             vf_motion_reference *r)
{
    struct volume v;
    VF_TRY(volume_of(job, level, &v));
    g_autoptr(GArray) chosen = find_candidates(&v, level);
    keep_steepest(chosen);
    int number = r->level_count++;
    if (number == 0)
        choose_units(&v, chosen, r);
    int64_t pitch = vf_divide_up(MAX(chosen->len, 1), 16) * 16;
    float *rows = NULL;
    VF_TRY(vf_image_new(&(vf_shape){ vf_grid_make(2, pitch, VF_POINT_ROWS, 1), VF_F32, 1 },
                        &r->points[number], vf_job_error(job)));
    VF_TRY(vf_image_write(r->points[number], (void **)&rows, vf_job_error(job)));
    r->weights[number] = fill_rows(&v, level, chosen, r, rows, pitch);
    if (r->weights[number] < LEAST_POINTS)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "%s is blank or too small, so nothing can be aligned to it; give another "
                       "image as `reference`",
                       name);
    return VF_OK;
}

vf_status vf_motion_reference_make(vf_job *job, vf_image *image, const char *name,
                                   const vf_grid *frames, vf_motion_reference *out)
{
    const vf_grid *grid = &vf_image_shape(image)->grid;
    vf_motion_reference_clear(out);
    *out = (vf_motion_reference){ *grid, vf_body_to_world(grid) };
    for (int axis = 0; axis < 3; axis++)
        out->radius = hypot(out->radius, grid->spacing[axis] * ((double)grid->size[axis] - 1) / 4);
    vf_motion_pyramid pyramid;
    VF_TRY(vf_motion_pyramid_make(job, image, frames, &pyramid));
    for (int i = 0; i < pyramid.count; i++)
        VF_TRY(take_points(job, &pyramid.levels[i], name, out));
    VF_TRY(vf_motion_centroid(job, &pyramid.levels[pyramid.count - 1], &out->body_to_world,
                              out->centroid));
    for (int i = 0; i < pyramid.count; i++)
        vf_job_discard_image(job, pyramid.levels[i].image);
    return VF_OK;
}

void vf_motion_reference_clear(vf_motion_reference *reference)
{
    while (reference->level_count > 0)
        g_clear_pointer(&reference->points[--reference->level_count], vf_image_unref);
}

vf_status vf_motion_centroid(vf_job *job, const vf_motion_level *level, const vf_affine *to_world,
                             double centroid[3])
{
    struct volume v;
    VF_TRY(volume_of(job, level, &v));
    const vf_grid *grid = &vf_image_shape(level->image)->grid;
    double sum = 0, known = 0, bright = 0, place[3] = { 0 };
    for (int64_t i = 0, count = vf_grid_voxels(grid); i < count; i++) {
        known += isfinite(v.voxels[i]) != 0;
        sum += isfinite(v.voxels[i]) ? v.voxels[i] : 0;
    }
    double threshold = (sum + FLAT * fabs(sum)) / known;
    for (int64_t row = 0; row < v.size[1] * v.size[2]; row++) {
        int64_t y = row % v.size[1], z = row / v.size[1];
        for (int64_t x = 0; x < v.size[0]; x++) {
            if (!(v.voxels[row * v.size[0] + x] > threshold))
                continue;
            bright++;
            place[0] += (double)x;
            place[1] += (double)y;
            place[2] += (double)z;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        place[axis] /= bright;
    vf_affine from_index = vf_grid_index_to_world(grid), to_body = vf_affine_invert(to_world);
    from_index = vf_affine_then(&from_index, &to_body);
    vf_affine_apply(&from_index, place, centroid);
    return VF_OK;
}
