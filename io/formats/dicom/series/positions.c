#include "io/formats/dicom/series/positions.h"

#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/pixels/values.h"

/* Positions nearer than this part of a pixel are the same. */
static const double POSITION_SLACK = 0.03;

/* Less than this in a cosine or a relative spacing moves no pixel of 512 by over a quarter. */
static const double PLANE_SLACK = 5e-4;

const char *dicom_grid_difference(const dicom_slice *a, const dicom_slice *b)
{
    const dicom_layout *left = &a->instance->layout, *right = &b->instance->layout;
    for (int axis = 0; axis < 2; axis++)
        if (vec3_length(vec3_minus(a->axes[axis], b->axes[axis])) > PLANE_SLACK)
            return "lie in different planes";
    if (a->columns != b->columns || a->rows != b->rows)
        return "differ in size";
    for (int axis = 0; axis < 2; axis++)
        if (fabs(a->spacing[axis] / b->spacing[axis] - 1) > PLANE_SLACK)
            return "differ in pixel spacing";
    if (dicom_voxel_components(left) != dicom_voxel_components(right) ||
        (left->colour == DICOM_GREY_INVERTED) != (right->colour == DICOM_GREY_INVERTED) ||
        (dicom_voxel_components(left) > 1 && (left->palette == NULL) != (right->palette == NULL)))
        return "differ in colour model";
    return a->placed != b->placed ? "do not all have a position" : NULL;
}

static int by_position(const void *a, const void *b, void *normal)
{
    const dicom_slice *left = *(dicom_slice *const *)a, *right = *(dicom_slice *const *)b;
    double first = vec3_dot(left->position, *(vec3 *)normal);
    double second = vec3_dot(right->position, *(vec3 *)normal);
    return dicom_compare(first, second);
}

void dicom_sort_by_position(GPtrArray *slices)
{
    vec3 normal = ((dicom_slice *)slices->pdata[0])->axes[2];
    g_ptr_array_sort_with_data(slices, by_position, &normal);
}

bool dicom_lies_beyond(const dicom_slice *slice, const dicom_slice *other)
{
    const double slack = POSITION_SLACK * MIN(other->spacing[0], other->spacing[1]);
    return vec3_dot(vec3_minus(slice->position, other->position), other->axes[2]) > slack;
}

size_t dicom_count_repeats(const GPtrArray *slices, size_t start)
{
    size_t end = start + 1;
    while (end < slices->len && !dicom_lies_beyond(slices->pdata[end], slices->pdata[start]))
        end++;
    return end - start;
}

size_t dicom_count_positions(GPtrArray *slices)
{
    dicom_sort_by_position(slices);
    size_t count = 0;
    for (size_t start = 0; start < slices->len; start += dicom_count_repeats(slices, start))
        count++;
    return count;
}
