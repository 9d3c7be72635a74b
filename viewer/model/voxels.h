/* An image whose voxels can be read at once, from any thread, without waiting for the engine. */
#ifndef VF_VIEWER_VOXELS_H
#define VF_VIEWER_VOXELS_H

#include "viewer/model/vector.h"
#include "viewer/sharing/sharing.h"

/* What the GL driver, and the user who waits, can take. */
typedef struct vf_display {
    int64_t longest_side;
    vf_sharing *sharing;   /* NULL if voxels pass through the host */
    int64_t most_computed; /* pixels of a lazy picture for one view; 0 for any number */
} vf_display;

typedef struct vf_voxels {
    vf_image *image;
    const void *on_host; /* or else */
    vf_sharing *on_device;
} vf_voxels;

/* Every `step`th voxel of a box. */
typedef struct vf_excerpt {
    int64_t start[3], size[3], step[3];
} vf_excerpt;

/* Takes a reference, and brings the voxels to the host unless the sharing device has them. */
vf_status vf_voxels_hold(vf_voxels *voxels, vf_image *image, vf_sharing *sharing, vf_error **err);
void vf_voxels_clear(vf_voxels *voxels);

/* Reads `count` runs of `length` voxels that start `pitch` apart. False if the device fails. */
bool vf_voxels_peek(const vf_voxels *voxels, int64_t first, int64_t length, int64_t pitch,
                    int64_t count, void *out);

/*
 * Up to 4 components of a voxel, and returns how many. Of labels in more layers, they are the
 * topmost that are not 0.
 */
int vf_load_drawn(const vf_shape *shape, const void *voxel, double values[4]);

/* Whether a texture can be made straight from such voxels. */
bool vf_shape_suits_textures(const vf_shape *shape);

/* Lengthens the steps until a texture can hold the excerpt. */
void vf_excerpt_fit(vf_excerpt *excerpt, const vf_shape *shape, const vf_display *display);

/* The excerpt as an image that suits textures and lies in the same place. */
vf_status vf_voxels_excerpt(vf_image *image, const vf_excerpt *excerpt, vf_voxels *out,
                            vf_error **err);

#endif
