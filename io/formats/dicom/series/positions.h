/* The positions of slices along their normal, which several may share. */
#ifndef VF_IO_DICOM_POSITIONS_H
#define VF_IO_DICOM_POSITIONS_H

#include "io/formats/dicom/objects/facts.h"

/* Why two slices cannot share a grid, such as "differ in size"; or NULL. */
const char *dicom_grid_difference(const dicom_slice *a, const dicom_slice *b);

/* Along the normal of the first. `slices` has dicom_slice pointers, here and below. */
void dicom_sort_by_position(GPtrArray *slices);

/* Whether `slice` lies further along the normal of `other`, and not in its plane. */
bool dicom_lies_beyond(const dicom_slice *slice, const dicom_slice *other);

/* How many of the sorted slices from `start` on lie in one plane. */
size_t dicom_count_repeats(const GPtrArray *slices, size_t start);

/* Sorts the slices, and counts the planes that they lie in. */
size_t dicom_count_positions(GPtrArray *slices);

#endif
