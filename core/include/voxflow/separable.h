/** The skeleton of linear filters that are a product of one filter for each axis. */
#ifndef VF_SEPARABLE_H
#define VF_SEPARABLE_H

#include <voxflow/kernel.h>

VF_BEGIN_DECLS

enum { VF_WIDEST_TAP_RADIUS = 1 << 22 };

typedef enum vf_edge_mode {
    VF_EDGE_NEAREST = 0, /**< a a | a b c */
    VF_EDGE_MIRROR = 1,  /**< c b | a b c */
} vf_edge_mode;

/**
 * Along each axis, a value becomes the sum of weights[radius + d] times the value d voxels further
 * on. Each component is filtered by itself.
 */
typedef struct vf_separable {
    size_t size;  /**< set by VF_SEPARABLE */
    vf_image *in; /**< of any type */
    /** Another image of that size and components. Sums are made in its type, which is floating. */
    vf_image *out;
    int64_t radius[3];
    const double *weights[3]; /**< 2 * radius + 1 of them; NULL leaves an axis as it is */
    vf_edge_mode edge;
} vf_separable;

#define VF_SEPARABLE(...) VF_ARRAY_(vf_separable, { .size = sizeof(vf_separable), __VA_ARGS__ })

/** Does not wait. New weights compile nothing. On a GPU it takes scratch memory of out's size. */
VF_API vf_status vf_job_separable(vf_job *job, const vf_separable *separable);

VF_END_DECLS
#endif
