#include "io/formats/dicom/structures/thickness.h"

#include "io/formats/dicom/dataset/ordering.h"

#include <string.h>

/* As parts of a step: how much two equal steps differ, and how far a plane is off its slice. */
static const double STEP_SLACK = 0.1, SLICE_SLACK = 0.2;

static const double PARALLEL_SINE = 0.002;

static bool steps_equal(double a, double b)
{
    return fabs(a - b) <= STEP_SLACK * MIN(a, b);
}

/* From plane `index` to the next; infinite where there is none. */
static double gap(const dicom_span *spans, size_t count, ptrdiff_t index)
{
    return index >= 0 && (size_t)index + 1 < count ? spans[index + 1].height - spans[index].height
                                                   : INFINITY;
}

double dicom_spans_step(const dicom_span *spans, size_t count)
{
    g_autofree double *gaps = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        gaps[i] = gap(spans, count, (ptrdiff_t)i);
    dicom_sort_values(gaps, count);
    for (size_t i = 0; i + 1 < count && gaps[i] <= DICOM_THICKEST_SLICE_MM; i++)
        if (steps_equal(gaps[i], gaps[i + 1]))
            return gaps[i];
    return 0;
}

/* The gap if the one before or after it is as wide, as where a scan has thicker slices; else 0. */
static double repeated_gap(const dicom_span *spans, size_t count, ptrdiff_t index)
{
    const double own = gap(spans, count, index);
    return own <= DICOM_THICKEST_SLICE_MM && (steps_equal(own, gap(spans, count, index - 1)) ||
                                              steps_equal(own, gap(spans, count, index + 1)))
               ? own
               : 0;
}

bool dicom_spans_are_even(const dicom_span *spans, size_t count)
{
    bool even = repeated_gap(spans, count, 0) > 0;
    for (size_t i = 1; even && i + 1 < count; i++)
        even = steps_equal(gap(spans, count, 0), gap(spans, count, (ptrdiff_t)i));
    return even;
}

/* Half the gap, or 0 if the structure is broken there. */
static double reach_across(const dicom_span *spans, size_t count, ptrdiff_t index, double step)
{
    double widest = 1.5 * step;
    for (ptrdiff_t near = index - 1; near <= index + 1; near++)
        widest = fmax(widest, repeated_gap(spans, count, near));
    const double own = gap(spans, count, index);
    return own <= widest ? own / 2 : 0;
}

void dicom_spans_meet(dicom_span *spans, size_t count, double step)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        const double below = reach_across(spans, count, i - 1, step);
        const double above = reach_across(spans, count, i, step);
        const double usual = below + above > 0 ? below + above : step / 2;
        spans[i].below = below > 0 ? below : fmin(usual, gap(spans, count, i - 1) / 2);
        spans[i].above = above > 0 ? above : fmin(usual, gap(spans, count, i) / 2);
    }
}

vec3 dicom_grid_axis(const vf_grid *grid, int axis)
{
    const double *d = grid->direction + axis;
    return vec3_move((vec3){ 0 }, (vec3){ d[0], d[3], d[6] }, grid->spacing[axis]);
}

vec3 dicom_grid_normal(const vf_grid *grid, int axis)
{
    return vec3_unit(
        vec3_cross(dicom_grid_axis(grid, (axis + 1) % 3), dicom_grid_axis(grid, (axis + 2) % 3)));
}

double dicom_grid_step(const vf_grid *grid, vec3 normal)
{
    double step = 0;
    for (int axis = 0; axis < 3; axis++)
        step = fmax(step, fabs(vec3_dot(dicom_grid_axis(grid, axis), normal)));
    return step;
}

bool dicom_are_parallel(vec3 unit, vec3 other)
{
    return vec3_length(vec3_cross(unit, other)) < PARALLEL_SINE;
}

vec3 dicom_slicing_normal(const dicom_slicing *slicing)
{
    return slicing->planes ? slicing->planes->axes[2] : dicom_grid_normal(slicing->grid, 2);
}

/* The slices' heights in rising order, with one more at either end. The caller frees them. */
static double *list_heights(const dicom_slicing *slicing, vec3 normal, size_t *count)
{
    const dicom_planes *planes = slicing->planes;
    const vf_grid *grid = slicing->grid;
    const vec3 origin = { grid->origin[0], grid->origin[1], grid->origin[2] };
    const size_t slices = planes ? planes->count : (size_t)grid->size[2];
    double *heights = g_new(double, slices + 2);
    for (size_t i = 0; i < slices; i++)
        heights[i + 1] =
            vec3_dot(normal, planes ? planes->at[i].position
                                    : vec3_move(origin, dicom_grid_axis(grid, 2), (double)i));
    dicom_sort_values(heights + 1, slices);
    const double lone = planes ? planes->spacing[2] : grid->spacing[2];
    heights[0] = heights[1] - (slices > 1 ? heights[2] - heights[1] : lone);
    heights[slices + 1] = 2 * heights[slices] - heights[slices - 1];
    *count = slices + 2;
    return heights;
}

bool dicom_spans_fit_slices(dicom_span *spans, size_t count, vec3 normal,
                            const dicom_slicing *slicing)
{
    if (!dicom_are_parallel(normal, dicom_slicing_normal(slicing)))
        return false;
    size_t slices = 0, slice = 1, taken = 0;
    g_autofree double *heights = list_heights(slicing, normal, &slices);
    g_autofree dicom_span *fitted = g_memdup2(spans, count * sizeof *spans);
    for (dicom_span *span = fitted; span < fitted + count; span++) {
        while (slice + 2 < slices && span->height >= (heights[slice] + heights[slice + 1]) / 2)
            slice++;
        const double below = (heights[slice] - heights[slice - 1]) / 2;
        const double above = (heights[slice + 1] - heights[slice]) / 2;
        const double off = span->height - heights[slice];
        if (off < -below || off >= above)
            continue;
        if (fabs(off) > 2 * SLICE_SLACK * MIN(below, above) || slice == taken)
            return false;
        *span = (dicom_span){ span->height, below, above };
        if (taken > 0 && slice == taken + 1)
            span[-1].above = span->below = (span->height - span[-1].height) / 2;
        taken = slice;
    }
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        fitted[i].below = fmin(fitted[i].below, gap(fitted, count, i - 1) / 2);
        fitted[i].above = fmin(fitted[i].above, gap(fitted, count, i) / 2);
    }
    if (taken > 0)
        memcpy(spans, fitted, count * sizeof *spans);
    return taken > 0;
}
