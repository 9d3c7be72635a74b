/* Small blocks of an image's voxels, from which the whole is judged. */
#ifndef VF_CORE_PROBES_H
#define VF_CORE_PROBES_H

#include <voxflow/region.h>

enum { VF_PROBE_WIDTH = 64, VF_PROBE_HEIGHT = 24, VF_PROBE_DEPTH = 2 };

typedef struct vf_probe {
    int size[3];
    int repeats; /* how many voxels of one value it stands for, if it was cut down; else 0 */
    double values[VF_PROBE_DEPTH][VF_PROBE_HEIGHT][VF_PROBE_WIDTH];
} vf_probe;

/* Returns whether more probes are of use. */
typedef bool vf_probe_fn(void *user, const vf_probe *probe);

/*
 * Both take an image of one component, and give the same probes whether it is lazy, on the host or
 * on a device. The first gives the middle, and then up to `count` probes from all over the image.
 */
vf_status vf_image_probe(vf_image *image, int count, vf_probe_fn *take, void *user, vf_error **err);

/* Covers the image, in any order. A probe of one value is cut down to one voxel. */
vf_status vf_image_probe_all(vf_image *image, vf_probe_fn *take, void *user, vf_error **err);

#endif
