/* Fitting a launch to a device: in smaller work-groups, and in pieces that end in time. */
#ifndef VF_CORE_JOB_PIECES_H
#define VF_CORE_JOB_PIECES_H

#include "core/job/program.h"

/* How a launch is run. Each piece has some of the groups, and one round of tiles or all. */
typedef struct vf_pieces {
    const vf_built_kernel *kernel;
    vf_range range;     /* as the kernel sees it, without zeros */
    size_t real_items;  /* in a group along the first axis, as the device sees it */
    size_t groups_each; /* 0 if it is launched as it was given */
    int64_t tiles;      /* 0 if each piece takes all rounds */
} vf_pieces;

/* Fits a launch to the limits of the device, of its watchdog and of the kernel, which it builds. */
vf_status vf_pieces_plan(vf_program *program, const char *kernel, vf_range range, vf_work work,
                         vf_pieces *out, vf_error **err);

/* For clEnqueueNDRangeKernel. */
typedef struct vf_piece {
    size_t offset[3], global[3], local[3];
} vf_piece;

/* False past the last one. */
bool vf_pieces_get(const vf_pieces *pieces, size_t index, vf_piece *out);

#endif
