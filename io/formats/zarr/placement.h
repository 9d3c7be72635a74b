/* From the coordinate transformations of OME-NGFF to a grid in the patient. */
#ifndef VF_IO_ZARR_PLACEMENT_H
#define VF_IO_ZARR_PLACEMENT_H

#include "io/formats/zarr/axes.h"

/* Index to coordinate along each role, in mm or seconds. */
typedef struct zarr_transform {
    double scale[ZARR_ROLES], shift[ZARR_ROLES];
} zarr_transform;

/* That of a dataset, followed by that of its multiscale. Either may be NULL. */
vf_status zarr_transform_parse(const json_t *multiscale, const json_t *dataset,
                               const zarr_axes *axes, zarr_transform *transform, vf_error **err);

/* Places a grid whose size is set. `own` is our attribute, or NULL. */
vf_status zarr_place(const zarr_transform *transform, const zarr_transform *finest,
                     const zarr_axes *axes, const json_t *own, vf_grid *grid, vf_error **err);

#endif
