/* What built-in per-voxel filters may say and ask, beyond what is promised to plugins. */
#ifndef VF_CORE_VOXEL_EXTRAS_H
#define VF_CORE_VOXEL_EXTRAS_H

#include <voxflow/kernel.h>

bool vf_voxel_has_fp64(const vf_voxel *voxel);

/* What follows if a filter loses values. Either text may be NULL. */
typedef struct vf_loss {
    const char *warning; /* goes on from "12 values were" */
    const char *refusal;
    /* A bit for each input. With any, the refusal holds only if they all are labels. */
    unsigned if_labels;
} vf_loss;

/*
 * Appends code that counts the lanes of the MASK `lost`. The job then waits for the device, so use
 * it only where the types make a loss possible. A filter that calls another answers for the losses
 * itself, so only a refusal without `if_labels` holds then.
 */
void vf_voxel_count_loss(vf_voxel *voxel, const char *lost, vf_loss loss);

#endif
