/*
 * Rows of floats, into and out of images and tensors of any type and order. A row holds one
 * channel after the other.
 */
#ifndef VF_ONNX_ROWS_H
#define VF_ONNX_ROWS_H

#include "filters/networks/onnx/layout.h"

typedef struct vf_view {
    char *data;
    int element;
    int channels;
    int64_t element_size;
    int64_t step[VF_ROLES]; /* in elements */
} vf_view;

vf_view vf_view_of_tensor(const vf_tensor *tensor, const vf_layout *layout);
vf_view vf_view_of_voxels(const void *voxels, const int64_t size[3], const vf_shape *shape);

/* The view that begins `steps` further along one role. */
static inline vf_view vf_view_moved(vf_view view, int role, int64_t steps)
{
    view.data += steps * view.step[role] * view.element_size;
    return view;
}

/* The view that begins at that voxel. */
static inline vf_view vf_view_at(vf_view view, int64_t x, int64_t y, int64_t z)
{
    return vf_view_moved(vf_view_moved(vf_view_moved(view, 0, x), 1, y), 2, z);
}

/* How an axis is resized: index i reads at (i + 0.5) * step - 0.5, but no further than `last`. */
typedef struct vf_resizing {
    double step;
    int64_t last;
    int64_t filled; /* from this index on there is nothing to read */
} vf_resizing;

typedef struct vf_sampler {
    vf_view source;
    vf_resizing axes[3];
    bool nearest;
    float outside;
} vf_sampler;

/* The floats of scratch that vf_sample_row needs. */
size_t vf_sampler_scratch(const vf_sampler *sampler);

/* Reads `length` voxels along x, from index `start` of the resized source. */
void vf_sample_row(const vf_sampler *sampler, const int64_t start[3], int64_t length,
                   float *scratch, float *row);

/* Writes at the view's beginning. Integers are rounded and saturate. */
void vf_store_row(vf_view target, int64_t length, const float *row);

/* Calls `take` for each y and z, on all cores if that pays, with `floats` of room to work in. */
typedef void vf_row_fn(const void *user, int64_t y, int64_t z, float *room);
vf_status vf_for_each_row(const int64_t size[3], size_t floats, vf_row_fn *take, const void *user,
                          vf_error **err);

#endif
