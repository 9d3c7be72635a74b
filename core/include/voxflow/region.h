/** Images too large to hold: their voxels are read, computed and written a region at a time. */
#ifndef VF_REGION_H
#define VF_REGION_H

#include <voxflow/image.h>

VF_BEGIN_DECLS

/** A box of voxels inside an image. */
typedef struct vf_region {
    int64_t start[3], size[3];
} vf_region;

VF_API vf_region vf_region_whole(const vf_shape *shape);

/** The shape of that part, with the origin moved so that it stays in its place. */
VF_API vf_shape vf_region_shape(const vf_region *region, const vf_shape *whole);

/** Copies the voxels that two regions share, between arrays that hold just those regions. */
VF_API void vf_region_copy(const vf_region *from, const void *source, const vf_region *to,
                           void *target, size_t voxel_bytes);

/** Fills `voxels` as an image of the region's size. Several threads may call it at once. */
typedef vf_status vf_region_fn(void *user, const vf_region *region, void *voxels, vf_error **err);

typedef struct vf_lazy_voxels {
    size_t size; /**< set by VF_LAZY_VOXELS */
    vf_region_fn *load;
    vf_release_fn *release; /**< may be NULL; gets `user` once that is no longer needed */
    void *user;
    int64_t chunk[3]; /**< regions made of whole chunks are the cheapest; 0 is a whole axis */
    bool in_order;    /**< going back is slow, as in a gzip stream */
} vf_lazy_voxels;

/** A pointer to one: `VF_LAZY_VOXELS(.load = load)`. In C++, use it within a statement. */
#define VF_LAZY_VOXELS(...)                                                                        \
    VF_ARRAY_(vf_lazy_voxels, { .size = sizeof(vf_lazy_voxels), __VA_ARGS__ })

/**
 * An image that holds no voxels until all are asked for, which loads the whole as one region.
 * `release` is called also if this fails. The caller owns *out.
 */
VF_API vf_status vf_image_new_lazy(const vf_shape *shape, const vf_lazy_voxels *voxels,
                                   vf_image **out, vf_error **err);

/** True while a region costs only its own memory, and the whole would have to be loaded. */
VF_API bool vf_image_is_lazy(vf_image *image);

/**
 * A part of any image, with its metadata. It may share memory, so only read it. Thread-safe.
 * The caller owns *out.
 */
VF_API vf_status vf_image_region(vf_image *image, const vf_region *region, vf_image **out,
                                 vf_error **err);

/** Takes one part of an image. `part` lasts for the call. */
typedef vf_status vf_part_fn(void *user, const vf_region *region, vf_image *part, vf_error **err);

/**
 * Hands over all voxels, on the calling thread, in parts that suit the memory plan. An image in
 * memory is one part. With `block` NULL, the parts follow each other as the voxels do in a file:
 * whole slices, or else whole rows of one slice. Otherwise they are boxes of whole blocks of that
 * size, less what lies outside the image, with x running fastest.
 */
VF_API vf_status vf_image_sweep(vf_image *image, const int64_t block[3], vf_part_fn *take,
                                void *user, vf_error **err);

/**
 * The next level of a pyramid, or NULL: the same picture in the same place, with larger voxels
 * along the same axes. It lasts as long as `image`. Filters do not pass levels on.
 */
VF_API vf_image *vf_image_coarser(const vf_image *image);

/** Before `image` is shared. It takes a reference, so `coarser` must not hold one to `image`. */
VF_API void vf_image_set_coarser(vf_image *image, vf_image *coarser);

VF_END_DECLS
#endif
