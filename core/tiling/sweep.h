/* Going through images part by part, while threads compute the parts to come on their devices. */
#ifndef VF_CORE_SWEEP_H
#define VF_CORE_SWEEP_H

#include "core/tiling/regions.h"
#include "core/tiling/tiling.h"

typedef struct vf_sweep_order {
    int64_t unit[3];  /* parts are made of whole boxes of this size */
    int64_t voxels;   /* the most in a part, unless a unit is larger; 0 is no limit */
    int overlap;      /* layers that a part repeats of the one before */
    bool to_the_host; /* the parts are for the host, so that threads download them too */
} vf_sweep_order;

typedef struct vf_sweep vf_sweep;

/* `images` share a grid and end with NULL; they must outlast the sweep. `tiling` may be NULL. */
vf_sweep *vf_sweep_new(vf_image *const *images, const vf_sweep_order *order, vf_tiling *tiling);

/* Stops the threads. Accepts NULL. */
void vf_sweep_free(vf_sweep *sweep);
VF_DEFINE_AUTO(vf_sweep, vf_sweep_free)

/* Gives an image for each, which lasts until the next call. After the last part *images is NULL. */
vf_status vf_sweep_next(vf_sweep *sweep, vf_region *region, vf_image *const **images,
                        vf_error **err);

/* The voxels in a part that suit a lazy image and what it is made from; 0 is no limit. */
int64_t vf_image_part_voxels(vf_image *image);

#endif
