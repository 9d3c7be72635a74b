/* What the dimensions of an array mean, and where they put it, by OME-NGFF. */
#ifndef VF_IO_ZARR_AXES_H
#define VF_IO_ZARR_AXES_H

#include "io/formats/zarr/array.h"

/*
 * NGFF has no direction, so an attribute of this name holds ours and the point that it turns
 * about: LPS = pivot + direction * (NGFF's x, y, z in mm - pivot).
 */
#define ZARR_OWN_ATTRIBUTE "voxflow"
enum { ZARR_OWN_VERSION = 1 };

/* The roles of dimensions, as an image holds them: the fastest first. */
enum { ZARR_C, ZARR_X, ZARR_Y, ZARR_Z, ZARR_T, ZARR_ROLES };
#define ZARR_ROLE_LETTERS "cxyzt"

typedef struct zarr_axes {
    int rank;
    int dim[ZARR_ROLES];     /* that has the role, or -1 */
    double unit[ZARR_ROLES]; /* in mm or seconds; 0 for time without a unit */
    double direction[9];
    bool oriented; /* all axes of space state that direction */
} zarr_axes;

/* From the `axes` of NGFF, a list of names, or else (NULL) the rank alone. */
vf_status zarr_axes_parse(const json_t *list, int rank, const vf_read_request *request,
                          zarr_axes *axes, vf_error **err);

/* Whether the list holds nothing but the letters of roles. */
bool zarr_axes_are_letters(const json_t *names);

/* The entry for a role in a list that has one for each dimension; 1 if no dimension has it. */
int64_t zarr_along(const zarr_axes *axes, const int64_t *sizes, int role);

#endif
