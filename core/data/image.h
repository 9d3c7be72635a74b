/* The inside of an image. */
#ifndef VF_CORE_IMAGE_H
#define VF_CORE_IMAGE_H

#include "core/base/contours.h"
#include "core/data/grid.h"
#include "core/memory/buffer.h"

#include <voxflow/kernel.h>
#include <voxflow/labels.h>
#include <voxflow/region.h>

struct vf_image {
    vf_shape shape;
    vf_buffer *voxels;
    GPtrArray *metadata;     /* key, value, key, value, ... as counted strings */
    vf_label_set *label_set; /* may be NULL */
    vf_contours *contours;   /* may be NULL; see core/private/contours.h */
    struct vf_lazy *lazy;    /* may be NULL; whoever sets it also sets `free_lazy` */
    void (*free_lazy)(struct vf_lazy *lazy);
    vf_image *coarser;
    /* What the voxels have been found to be, until they are written. */
    _Atomic bool knows_likeness, is_like_labels, is_like_regions, knows_surroundings;
    _Atomic float surroundings;
    _Atomic uint64_t surveyed_version; /* these three are for inside_values.c */
    _Atomic bool has_several_values;
    _Atomic double only_value;
};

/* Drops what is known of the voxels, because they change. */
void vf_image_forget_voxels(vf_image *image);

/* Its voxels are loaded whole, on first access. `release` is called also if this fails. */
vf_status vf_image_new_deferred(const vf_shape *shape, vf_load_fn *load, vf_release_fn *release,
                                void *user, vf_image **out, vf_error **err);

#endif
