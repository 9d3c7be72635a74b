/* The values that a Rescale Slope and Intercept give to samples of 16 bits. */
#ifndef VF_IO_DICOM_LATTICE_H
#define VF_IO_DICOM_LATTICE_H

#include "io/formats/dicom/objects/voxel_loops.h"

#include <math.h>

/* Both are numbers that a decimal string holds. The slope is positive. */
typedef struct dicom_lattice {
    double slope, intercept;
} dicom_lattice;

/* The sample that stands for the nearest value. */
static inline double dicom_lattice_index(dicom_lattice lattice, double value)
{
    return rint((value - lattice.intercept) / lattice.slope);
}

/* Whether int16 or uint16 has the samples for all of the range. */
bool dicom_lattice_reaches(dicom_lattice lattice, dicom_range range);

/* Looks for one that gives back each of these finite voxels exactly. Tries whole numbers first. */
bool dicom_lattice_find(vf_type type, const void *voxels, size_t count, dicom_lattice *lattice);

#endif
