/* Takes a label image apart into its layers, and finds which labels each of them holds. */
#ifndef VF_FILTERS_LABEL_LAYERS_H
#define VF_FILTERS_LABEL_LAYERS_H

#include "filters/measure/label_index.h"

/* It starts with the label, so vf_compare_doubles sorts and searches these. */
typedef struct vf_found_label {
    double value;
    int layer;
} vf_found_label;

typedef struct vf_label_layers {
    int count;
    vf_image **images;       /* one for each layer, which the job owns */
    vf_label_index *indices; /* of those images as they first were */
    GArray *found;           /* of vf_found_label, in order of value: those that have voxels */
} vf_label_layers;

/* An image of one component is its own only layer. Fails if a label lies in two. */
vf_status vf_split_layers(vf_job *job, vf_image *labels, vf_label_layers *out);

/* -1 if no voxel has that value. */
int vf_layer_of_label(const vf_label_layers *layers, double value);

void vf_label_layers_clear(vf_label_layers *layers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_label_layers, vf_label_layers_clear)

#endif
