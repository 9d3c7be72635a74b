/**
 * The skeleton of filters that compute a voxel from a box around it; vf_job_stencil is its simplest
 * use. It stages tiles with their margins, repeating the edge voxels, so the filter's kernel text
 * has no bounds to check. That text defines
 *
 *   INLINE VEC(STAGED) stage(VEC(IN) values);
 *   INLINE void visit(window w, VEC(OUT) *results, global const void *params);
 *
 * `stage` is applied once to each value of a tile. `visit` reads what it gave with
 * AT(w, dx, dy, dz), and fills `results` for ROWS rows. So dx and dz reach to w.radius.x and .z,
 * and dy from -w.radius.y to w.radius.y + ROWS - 1.
 *
 * Each lane holds one component of one voxel, and AT gives the same component of its neighbour.
 */
#ifndef VF_NEIGHBOURHOOD_H
#define VF_NEIGHBOURHOOD_H

#include <voxflow/kernel.h>

VF_BEGIN_DECLS

typedef struct vf_neighbourhood {
    size_t size; /**< set by VF_NEIGHBOURHOOD */
    vf_image *in;
    /**
     * Another image of that size. If it has n components for each of the input's, each row has n
     * results, one after another.
     */
    vf_image *out;
    int64_t radius[3];
    vf_type staged;
    int rows;          /**< 1, 2, 4, 8 or 16; 0 is 1. Several rows can share their reads */
    vf_buffer *params; /**< may be NULL */
    /**
     * For one row and radii up to 1. If it is not 0, a GPU stages no tile, and computes this many
     * slices at once, up to 32. w.radius is then 1 along every axis.
     */
    int direct_slices;
    /** Reads for each value, by which long launches are cut; 0 is one for each voxel of the box. */
    double steps;
} vf_neighbourhood;

#define VF_NEIGHBOURHOOD(...)                                                                      \
    VF_ARRAY_(vf_neighbourhood, { .size = sizeof(vf_neighbourhood), __VA_ARGS__ })

/** The filter adds its own definitions and text to *out, which the job owns. */
VF_API vf_status vf_neighbourhood_program(vf_job *job, const vf_neighbourhood *n, vf_program **out);

/** Launches that program, once, with the same `n`. It does not wait. */
VF_API vf_status vf_neighbourhood_run(vf_job *job, vf_program *program, const vf_neighbourhood *n);

VF_END_DECLS
#endif
