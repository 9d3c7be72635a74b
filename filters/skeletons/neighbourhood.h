/*
 * Filters that compute a voxel from a box around it. The skeleton stages tiles with their margins,
 * repeating the edge voxels, so the filter's kernel text has no bounds to check. It defines:
 *
 *   INLINE VEC(STAGED) stage(VEC(IN) values);
 *   INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params);
 *
 * `visit` gives ROWS rows of LANES voxels, and reads with AT(w, dx, dy, dz) up to w.radius beyond.
 * If the output has several COMPONENTS, each row has that many results, one after another.
 */
#ifndef VF_FILTERS_NEIGHBOURHOOD_H
#define VF_FILTERS_NEIGHBOURHOOD_H

#include "filters/skeletons/common.h"

typedef struct vf_neighbourhood {
    vf_image *in, *out; /* of one size; `in` has one component */
    int64_t radius[3];
    vf_type staged;
    int rows;          /* 1, 2, 4 or 8; on a CPU also 16 */
    vf_buffer *params; /* may be NULL */
    /* If not 0, a GPU stages nothing, and does this many slices at once. For one row and radius 1.
     */
    int direct_slices;
    double steps; /* for a voxel, as launch_extras.h counts them; 0 is one for each of the box */
} vf_neighbourhood;

/* The filter adds its own definitions and text to this program. */
vf_program *vf_neighbourhood_program(vf_job *job, const vf_neighbourhood *n);

vf_status vf_neighbourhood_run(vf_job *job, vf_program *program, const vf_neighbourhood *n);

#endif
