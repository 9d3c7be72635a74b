/* The inside of an image. */
#ifndef VF_CORE_IMAGE_H
#define VF_CORE_IMAGE_H

#include "core/data/grid.h"
#include "core/memory/buffer.h"

#include <voxflow/kernel.h>
#include <voxflow/region.h>

/* Gives a region as an image, whose voxels may still be on their way. */
typedef vf_status vf_make_region_fn(void *user, const vf_region *region, vf_image **out,
                                    vf_error **err);

/* Where a lazy image's voxels come from. Exactly one of `given.load` and `make` is set. */
typedef struct vf_lazy {
    vf_lazy_voxels given;
    vf_make_region_fn *make;
    vf_image *original; /* a reference to the image that owns `given.user`, if another does */
    struct vf_window *window;

    /* Under a memory plan: what a region takes, with all that it is computed from. */
    struct vf_tiling *tiling; /* a reference; NULL if the image is swept as one part */
    double bytes_per_voxel;
    int64_t reach[3];
    int steps;                /* filters that run for it */
    int node;                 /* the rank of the one that gives it */
    vf_image *const *sources; /* if it is computed: those that its tiles read, then NULL */
} vf_lazy;

struct vf_image {
    vf_shape shape;
    vf_buffer *voxels;
    GPtrArray *metadata; /* key, value, key, value, ... as counted strings */
    vf_lazy *lazy;
    vf_image *coarser;
};

/* Its voxels are loaded whole, on first access. `release` is called also if this fails. */
vf_status vf_image_new_deferred(const vf_shape *shape, vf_load_fn *load, vf_release_fn *release,
                                void *user, vf_image **out, vf_error **err);

/* Gives a new image the metadata of another. */
void vf_image_inherit_meta(vf_image *image, const vf_image *from);

/* core/tiling/lazy.c. As vf_image_new_lazy, but it takes over what `lazy` holds. */
vf_status vf_image_adopt_lazy(const vf_shape *shape, const vf_lazy *lazy, vf_image **out,
                              vf_error **err);
void vf_lazy_clear(vf_lazy *lazy);

/* Lazy, and made by the engine's tiles. */
bool vf_image_is_computed(vf_image *image);

/* A region straight from `given.load`, without metadata. */
vf_status vf_image_load_region(vf_image *image, const vf_region *region, vf_image **out,
                               vf_error **err);

bool vf_region_lies_in(const vf_region *region, const vf_region *whole);

static inline int64_t vf_region_voxels(const vf_region *region)
{
    return region->size[0] * region->size[1] * region->size[2];
}

static inline size_t vf_voxel_bytes(const vf_shape *shape)
{
    return vf_type_size(shape->type) * (size_t)shape->components;
}

#endif
