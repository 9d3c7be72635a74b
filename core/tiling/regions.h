/* Parts of any image, and where a lazy one gets them from. */
#ifndef VF_CORE_TILING_REGIONS_H
#define VF_CORE_TILING_REGIONS_H

#include "core/data/image.h"

struct vf_window;

/* Gives a region as an image, whose voxels may still be on their way. */
typedef vf_status vf_make_region_fn(void *user, const vf_region *region, vf_image **out,
                                    vf_error **err);

/* A window makes lazy images of its own, so those below it reach it only through these. */
typedef struct vf_window_calls {
    vf_status (*load)(vf_image *image, const vf_region *region, void *voxels, vf_error **err);
    vf_status (*verify)(vf_image *image, vf_error **err);
    void (*free)(struct vf_window *window);
} vf_window_calls;

/* Where a lazy image's voxels come from. Exactly one of `given.load` and `make` is set. */
typedef struct vf_lazy {
    vf_lazy_voxels given;
    vf_make_region_fn *make;
    vf_image *original;       /* a reference to the image that owns `given.user`, if another does */
    struct vf_window *window; /* see window.h; may be NULL */
    const vf_window_calls *window_calls;

    /* Under a memory plan: what a region takes, with all that it is computed from. */
    struct vf_tiling *tiling; /* a reference; NULL if the image is swept as one part */
    double bytes_per_voxel;
    int64_t reach[3];
    int steps;                /* filters that run for it */
    int node;                 /* the rank of the one that gives it */
    vf_image *const *sources; /* if it is computed: those that its tiles read, then NULL */
} vf_lazy;

/* Lazy, and made by the engine's tiles. */
bool vf_image_is_computed(vf_image *image);

/* A region straight from `given.load`, without metadata. */
vf_status vf_image_load_region(vf_image *image, const vf_region *region, vf_image **out,
                               vf_error **err);

/* A stream's checksum is at its end, so this reads on to it in all that the image is made from. */
vf_status vf_image_verify_streams(vf_image *image, vf_error **err);

#endif
