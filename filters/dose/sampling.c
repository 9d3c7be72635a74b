#include "filters/dose/sampling.h"

#include "filters/dose/solid.h"

enum { MOST_PARTS = 16 };

struct sampler {
    const vf_dose_field *dose;
    vf_dose_bins *bins;
    vf_affine map; /* from a structure's own positions to the dose's voxels */
    vf_region region;
    double ml; /* of a sample, or of 1 mm of a column */
};

static vf_status open_bins(struct sampler *s, const double low[3], const double high[3],
                           vf_error **err)
{
    double range[2];
    s->region = vf_dose_field_region(s->dose, &s->map, low, high);
    vf_dose_field_range(s->dose, &s->region, range);
    return vf_dose_bins_open(s->bins, range) ? VF_OK
                                             : vf_fail(err, VF_ENOMEM, "out of memory for a DVH");
}

/* A line through the dose's voxels. */
struct line {
    double start[3], along[3];
};

static struct line line_along(const struct sampler *s, int axis, const double position[3])
{
    struct line line = { .along = { s->map.m[0][axis], s->map.m[1][axis], s->map.m[2][axis] } };
    vf_affine_apply(&s->map, position, line.start);
    return line;
}

static inline double dose_on(const vf_dose_field *dose, const struct line *l, double t)
{
    return vf_dose_at(dose,
                      (double[]){ l->start[0] + t * l->along[0], l->start[1] + t * l->along[1],
                                  l->start[2] + t * l->along[2] });
}

/* Narrows a stretch to what lies within the dose's grid. It may then end before it starts. */
static void clip(const vf_dose_field *dose, const struct line *l, double *from, double *to)
{
    for (int axis = 0; axis < 3; axis++) {
        const double margin = 0.5 + VF_DOSE_SLACK / 2;
        const double low = -margin - l->start[axis];
        const double high = (double)dose->size[axis] - 1 + margin - l->start[axis];
        if (l->along[axis] != 0) {
            *from = fmax(*from, fmin(low / l->along[axis], high / l->along[axis]));
            *to = fmin(*to, fmax(low / l->along[axis], high / l->along[axis]));
        } else if (low > 0 || high < 0) {
            *to = *from - 1;
        }
    }
}

/* Along an axis of its grid, the dose is straight from one plane of voxels to the next. */
static void add_column(void *user, int64_t x, int64_t y, double bottom, double top)
{
    const struct sampler *s = user;
    const struct line l = line_along(s, 2, (double[]){ (double)x, (double)y, 0 });
    double from = bottom, to = top;
    clip(s->dose, &l, &from, &to);
    s->bins->unknown_ml += s->ml * ((top - bottom) - fmax(to - from, 0));
    if (to <= from)
        return;
    int axis = fabs(l.along[0]) > fabs(l.along[1]) ? 0 : 1;
    axis = fabs(l.along[axis]) > fabs(l.along[2]) ? axis : 2;
    const double sign = copysign(1, l.along[axis]), pace = fabs(l.along[axis]);
    const double offset = sign * l.start[axis];
    double before = dose_on(s->dose, &l, from);
    for (int64_t plane = (int64_t)floor(offset + from * pace) + 1; from < to; plane++) {
        const double end = MIN(((double)plane - offset) / pace, to);
        const double dose = dose_on(s->dose, &l, end);
        vf_dose_bins_add_ramp(s->bins, before, dose, s->ml * (end - from));
        before = dose;
        from = end;
    }
}

/* The least and the greatest dose often lie on a contour itself. */
static void probe_corners(const struct sampler *s, const vf_slab *slab)
{
    const vf_affine map = vf_affine_then(&slab->to_world, &s->dose->to_index);
    for (const vf_polygon *p = slab->polygons; p < slab->polygons + slab->polygon_count; p++) {
        for (size_t i = 0; i < p->count; i++) {
            double at[3];
            vf_affine_apply(&map, (double[]){ p->corners[i][0], p->corners[i][1], 0 }, at);
            vf_dose_bins_add(s->bins, vf_dose_at(s->dose, at), 0);
        }
    }
}

/* Or else on a voxel of the dose, which the columns pass by. */
static void probe_voxels(const struct sampler *s, const vf_contour_stack *stack)
{
    const vf_affine back = vf_affine_invert(&s->map);
    const int64_t *start = s->region.start, *size = s->region.size;
    for (int64_t row = 0; row < size[1] * size[2]; row++) {
        const int64_t y = start[1] + row % size[1], z = start[2] + row / size[1];
        const float *doses = vf_dose_row(s->dose, y, z);
        for (int64_t x = start[0]; x < start[0] + size[0]; x++) {
            if (doses[x] >= s->bins->least && doses[x] <= s->bins->greatest)
                continue;
            double position[3];
            vf_affine_apply(&back, (double[]){ (double)x, (double)y, (double)z }, position);
            if (vf_contour_stack_surely_holds(stack, position))
                vf_dose_bins_add(s->bins, doses[x], 0);
        }
    }
}

static vf_status sample_contours(struct sampler *s, const vf_structure *structure, vf_error **err)
{
    g_auto(vf_contour_stack) stack = { 0 };
    VF_TRY(vf_contour_stack_fill(structure->slabs, structure->slab_count, s->dose->least_spacing,
                                 &stack, err));
    const vf_stack_plane *first = stack.planes, *last = first + stack.count - 1;
    s->map = vf_affine_then(&stack.to_world, &s->dose->to_index);
    s->ml = stack.step * stack.step / 1000;
    VF_TRY(open_bins(s, (double[]){ 0, 0, first->height - 2 * first->thickness[0] },
                     (double[]){ (double)stack.size[0], (double)stack.size[1],
                                 last->height + 2 * last->thickness[1] },
                     err));
    vf_visit_columns(&stack, add_column, s);
    for (size_t i = 0; i < structure->slab_count; i++)
        probe_corners(s, &structure->slabs[i]);
    probe_voxels(s, &stack);
    return VF_OK;
}

/* The dose's own voxels if the steps from `first` to `last` fall on a row of them, or else NULL. */
static const float *voxels_on(const vf_dose_field *dose, const struct line *l, int64_t first,
                              int64_t last)
{
    int64_t voxel[3];
    for (int axis = 0; axis < 3; axis++) {
        const double from = l->start[axis] + (double)first * l->along[axis];
        const double to = l->start[axis] + (double)last * l->along[axis];
        voxel[axis] = (int64_t)(from + 0.5);
        if (fabs(from - (double)voxel[axis]) > VF_DOSE_SLACK ||
            fabs(to - (double)(voxel[axis] + (axis == 0 ? last - first : 0))) > VF_DOSE_SLACK)
            return NULL;
    }
    return vf_dose_row(dose, voxel[1], voxel[2]) + voxel[0];
}

static void add_run(const struct sampler *s, const vf_voxel_run *run, const int64_t parts[3])
{
    const int64_t count = run->length * parts[0];
    for (int64_t row = 0; row < parts[1] * parts[2]; row++) {
        const int64_t part[3] = { 0, row % parts[1], row / parts[1] };
        double position[3], from = 0, to = (double)count - 1;
        for (int axis = 0; axis < 3; axis++)
            position[axis] =
                run->start[axis] - 0.5 + ((double)part[axis] + 0.5) / (double)parts[axis];
        struct line l = line_along(s, 0, position);
        for (int axis = 0; axis < 3; axis++)
            l.along[axis] /= (double)parts[0];
        clip(s->dose, &l, &from, &to);
        const int64_t first = from <= to ? (int64_t)ceil(from) : 0;
        const int64_t end = from <= to ? (int64_t)to + 1 : 0;
        s->bins->unknown_ml += s->ml * (double)(count - (end - first));
        const float *own = first < end ? voxels_on(s->dose, &l, first, end - 1) : NULL;
        for (int64_t i = first; i < end; i++)
            vf_dose_bins_add(s->bins, own ? own[i - first] : dose_on(s->dose, &l, (double)i),
                             s->ml);
    }
}

/* A voxel is cut into parts that are no larger than the dose's voxels. */
static vf_status sample_voxels(struct sampler *s, const GArray *runs, const vf_grid *grid,
                               vf_error **err)
{
    const vf_affine to_world = vf_grid_index_to_world(grid);
    s->map = vf_affine_then(&to_world, &s->dose->to_index);
    s->ml = vf_grid_voxel_volume(grid) / 1000;
    int64_t parts[3];
    double low[3] = { 0 }, high[3] = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        const double span = hypot(hypot(s->map.m[0][axis], s->map.m[1][axis]), s->map.m[2][axis]);
        parts[axis] =
            grid->size[axis] == 1 ? 1 : (int64_t)CLAMP(ceil(span - VF_DOSE_SLACK), 1, MOST_PARTS);
        s->ml /= (double)parts[axis];
        for (guint i = 0; i < runs->len; i++) {
            const vf_voxel_run *run = &g_array_index(runs, vf_voxel_run, i);
            const double from = run->start[axis] - 0.5, to = from + (axis ? 1 : run->length);
            low[axis] = i ? MIN(low[axis], from) : from;
            high[axis] = i ? MAX(high[axis], to) : to;
        }
    }
    VF_TRY(open_bins(s, low, high, err));
    for (guint i = 0; i < runs->len; i++)
        add_run(s, &g_array_index(runs, vf_voxel_run, i), parts);
    return VF_OK;
}

vf_status vf_sample_dose(const vf_dose_field *dose, const vf_structure *structure,
                         const vf_grid *grid, vf_dose_bins *bins, vf_error **err)
{
    struct sampler sampler = { dose, bins };
    return structure->slabs ? sample_contours(&sampler, structure, err)
                            : sample_voxels(&sampler, structure->runs, grid, err);
}
