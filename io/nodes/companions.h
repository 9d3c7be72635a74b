/* What `write` keeps of an acquisition beside the voxels: gradients, and the BIDS sidecar. */
#ifndef VF_IO_COMPANIONS_H
#define VF_IO_COMPANIONS_H

#include "io/common/write_args.h"

typedef struct vf_companions {
    GArray *weightings; /* a vf_weighting for each frame so far; NULL unless they are to be kept */
    json_t *sidecar;    /* the fields of each frame so far; NULL unless it is wanted */
    bool in_files;      /* the format would read a .bval and a .bvec that lie beside it */
} vf_companions;

/* Refuses sidecar=true for what is not one file. */
vf_status vf_check_companions(const vf_write_request *request, const vf_write_args *args,
                              vf_error **err);

/* Before the format starts. It gives the request the weightings, if the format is to store them. */
vf_status vf_companions_begin(vf_companions *companions, vf_write_request *request,
                              const vf_write_args *args, vf_error **err);

/* For each frame, also the first. */
vf_status vf_companions_add(vf_companions *companions, const vf_image *frame, const char *path,
                            vf_error **err);

/* Commits the image and what goes with it. */
vf_status vf_companions_commit(vf_companions *companions, vf_plan *plan, const vf_write_args *args,
                               const vf_grid *grid, const vf_sink *image, vf_error **err);

void vf_companions_clear(vf_companions *companions);

#endif
