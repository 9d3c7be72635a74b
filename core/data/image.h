/* The inside of an image. */
#ifndef VF_CORE_IMAGE_H
#define VF_CORE_IMAGE_H

#include <glib.h>
#include <voxflow/kernel.h>
#include <voxflow/region.h>

/* Gives a region as an image, whose voxels may still be on their way. */
typedef vf_status vf_make_region_fn(void *user, const vf_region *region, vf_image **out,
                                    vf_error **err);

/* Where a lazy image's voxels come from. Exactly one of `given.load` and `make` is set. */
typedef struct vf_lazy {
    vf_lazy_voxels given;
    vf_make_region_fn *make;
    int64_t part_voxels; /* the most that a sweep should ask for at once; 0 is all */
    int ahead;           /* how many parts a sweep may have in the making */
} vf_lazy;

struct vf_image {
    vf_shape shape;
    vf_buffer *voxels;
    GPtrArray *metadata; /* key, value, key, value, ... as counted strings */
    vf_lazy *lazy;
};

/* As vf_image_new_lazy. */
vf_status vf_image_adopt_lazy(const vf_shape *shape, const vf_lazy *lazy, vf_image **out,
                              vf_error **err);

/* Copies the voxels that two regions have in common, between arrays that hold just those regions.
 */
void vf_region_copy(const vf_region *from, const void *source, const vf_region *to, void *target,
                    size_t voxel_bytes);

static inline int64_t vf_region_voxels(const vf_region *region)
{
    return region->size[0] * region->size[1] * region->size[2];
}

static inline size_t vf_voxel_bytes(const vf_shape *shape)
{
    return vf_type_size(shape->type) * (size_t)shape->components;
}

#endif
