/* The structures of a label image, each as its contours or else as its voxels. */
#ifndef VF_FILTERS_DOSE_STRUCTURES_H
#define VF_FILTERS_DOSE_STRUCTURES_H

#include "core/private/contours.h"

#include <glib.h>

enum { VF_MOST_STRUCTURES = 4096 };

/* Voxels that follow each other along x. */
typedef struct vf_voxel_run {
    int32_t start[3], length;
} vf_voxel_run;

typedef struct vf_structure {
    double label;
    const vf_slab *slabs; /* parallel ones, which the image owns; or NULL */
    size_t slab_count;
    GArray *runs; /* of vf_voxel_run, without slabs */
    int layer;    /* that the runs are in */
    bool is_cut;  /* the runs lack a part of unknown size, which lay beyond their grid */
} vf_structure;

/* An array of vf_structure in order of label. Those of the image's set are in it even if empty. */
vf_status vf_list_structures(vf_image *labels, GArray **out, vf_error **err);

#endif
