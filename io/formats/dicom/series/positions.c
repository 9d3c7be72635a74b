#include "io/formats/dicom/series/positions.h"

#include "io/formats/dicom/dataset/ordering.h"

/* Positions nearer than this part of a pixel are the same. */
static const double POSITION_SLACK = 0.03;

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
