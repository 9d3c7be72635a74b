/* The contours that a label image was filled in from, which are finer than its voxels. */
#ifndef VF_CORE_CONTOURS_H
#define VF_CORE_CONTOURS_H

#include <voxflow/image.h>

/* A closed polygon: its last corner is joined to its first. */
typedef struct vf_polygon {
    double (*corners)[2];
    size_t count;
} vf_polygon;

/*
 * What a label has in one plane. `to_world` is rigid, and takes (u, v, w) to LPS mm. The polygons
 * lie in w = 0. A point is inside if -below <= w < above, and (u, v) is in an odd number of them.
 */
typedef struct vf_slab {
    int64_t label;
    vf_affine to_world;
    double below, above; /* mm */
    vf_polygon *polygons;
    size_t polygon_count;
} vf_slab;

/*
 * Counted, and never changed once shared. The slabs are in order of label. Those of one label that
 * are parallel have the same axes, follow each other along w, and do not overlap. They may reach
 * beyond the image, and may be of labels that its set no longer has.
 */
typedef struct vf_contours {
    vf_slab *slabs;
    size_t count;
} vf_contours;

/* Room for so many zeroed slabs. It frees their polygons and corners with g_free. */
vf_contours *vf_contours_new(size_t count);

/* Returns the contours. Both accept NULL. */
vf_contours *vf_contours_ref(vf_contours *contours);
void vf_contours_unref(vf_contours *contours);
VF_DEFINE_AUTO(vf_contours, vf_contours_unref)

#endif
