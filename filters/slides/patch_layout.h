/* How an image is cut into patches. Each patch carries this in its metadata, for `stitch`. */
#ifndef VF_FILTERS_PATCH_LAYOUT_H
#define VF_FILTERS_PATCH_LAYOUT_H

#include "filters/skeletons/common.h"

enum { VF_MAX_PATCHES = 1 << 24 };

/* The patches' cores, `stride` long, tile the image from its first voxel, with x running fastest.
 */
typedef struct vf_patch_layout {
    vf_grid whole;
    int64_t size[3], stride[3];
} vf_patch_layout;

static inline int64_t vf_patch_count(const vf_patch_layout *layout)
{
    return vf_tile_count(layout->whole.size, layout->stride);
}

vf_region vf_patch_core(const vf_patch_layout *layout, int64_t number);

/* The core with the overlap around it. It may reach outside the image. */
vf_region vf_patch_region(const vf_patch_layout *layout, int64_t number);

/* The part of that which is inside. */
vf_region vf_patch_inside(const vf_patch_layout *layout, int64_t number);

/* For what lies outside the image, or in no patch. */
void vf_fill_values(vf_type type, void *values, size_t count, double value);

/* As metadata. Free it with g_free. */
char *vf_patch_layout_text(const vf_patch_layout *layout);

void vf_patch_mark(vf_image *patch, const char *layout_text, int64_t number);
void vf_patch_unmark(vf_image *image);

/* The text of a marked patch's layout; NULL for any other image. */
const char *vf_patch_marked_layout(const vf_image *patch);

/* Both fail unless the mark is sound. */
bool vf_patch_layout_parse(const char *text, vf_patch_layout *layout);
bool vf_patch_marked_number(const vf_image *patch, const vf_patch_layout *layout, int64_t *number);

#endif
