/* How far the planes of a structure reach, which neither a contour nor a frame says for sure. */
#ifndef VF_IO_DICOM_THICKNESS_H
#define VF_IO_DICOM_THICKNESS_H

#include "io/formats/dicom/objects/planes.h"

/* Planes that are nearer to each other than this are one. */
#define DICOM_SAME_PLANE_MM 0.05

/* Planes that are further apart belong to separate parts of a structure, however evenly. */
#define DICOM_THICKEST_SLICE_MM 10.5

/* One of several parallel planes, in order of height. All are in mm. */
typedef struct dicom_span {
    double height, below, above;
} dicom_span;

/* The least step between the planes that occurs twice and could be a scan's; else 0. */
double dicom_spans_step(const dicom_span *spans, size_t count);

/* Whether there are three or more planes, with one step between all. */
bool dicom_spans_are_even(const dicom_span *spans, size_t count);

/* Lets neighbours meet halfway, but not across a gap in a structure that has that step. */
void dicom_spans_meet(dicom_span *spans, size_t count, double step);

/* The slices that a structure may have been drawn on: a scan's own, or else those of a grid. */
typedef struct dicom_slicing {
    const dicom_planes *planes; /* may be NULL */
    const vf_grid *grid;
} dicom_slicing;

vec3 dicom_slicing_normal(const dicom_slicing *slicing);

/*
 * Makes each plane as thick as its slice, and returns true, if each lies on a slice of its own or
 * beyond them all. The heights are along `normal`.
 */
bool dicom_spans_fit_slices(dicom_span *spans, size_t count, vec3 normal,
                            const dicom_slicing *slicing);

/* The distance along a unit vector from one layer of a grid's voxels to the next. */
double dicom_grid_step(const vf_grid *grid, vec3 normal);

/* The vector from a voxel to the next along that axis. */
vec3 dicom_grid_axis(const vf_grid *grid, int axis);

/* The unit vector square to the grid's other two axes. */
vec3 dicom_grid_normal(const vf_grid *grid, int axis);

bool dicom_are_parallel(vec3 unit, vec3 other);

#endif
