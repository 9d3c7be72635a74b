/* Kernels that go between an image of labels, integers of at most 32 bits, and bits. */
#ifndef VF_FILTERS_LABEL_BITS_H
#define VF_FILTERS_LABEL_BITS_H

#include "filters/skeletons/bits.h"

/* Of the voxels in `inside`, those whose label differs from that of the voxel before. */
vf_status vf_find_label_breaks(vf_job *job, vf_image *labels, const vf_bits *inside,
                               vf_buffer **breaks);

/* Fills `out` with a uint32 for each run, as labelling_whole.h numbers them: its label. */
vf_status vf_take_run_labels(vf_job *job, vf_image *labels, const vf_bits *inside,
                             vf_buffer *breaks, vf_buffer *first_run, vf_buffer *out);

/* One label, and a box that holds all its voxels. */
typedef struct vf_label_box {
    double value;
    vf_region region;
} vf_label_box;

/* The box's own grid, in its place in the world. */
vf_grid vf_box_grid(const vf_image *labels, const vf_label_box *box);

/* The label's voxels in its box, or with `invert` the others. */
vf_status vf_box_bits(vf_job *job, vf_image *labels, const vf_label_box *box, bool invert,
                      vf_bits *out);

/* A float32 image of the box. */
vf_status vf_box_image(vf_job *job, const vf_image *labels, const vf_label_box *box,
                       vf_image **out);

/* Gives the label to the voxels of `out` that are 0, and that are in `bits` but not in `own`. */
vf_status vf_give_label(vf_job *job, const vf_label_box *box, const vf_bits *bits,
                        const vf_bits *own, vf_image *out);

/*
 * Gives it to those whose score, in an image of the box, is above their `best` so far. That is a
 * float for each voxel of `out`, and is raised.
 */
vf_status vf_claim_voxels(vf_job *job, const vf_label_box *box, vf_image *scores, vf_buffer *best,
                          vf_image *out);

#endif
