/* Resamples a job's first input through a transform, with one interpolation, whole or in tiles. */
#ifndef VF_FILTERS_MOVE_IMAGE_H
#define VF_FILTERS_MOVE_IMAGE_H

#include "filters/skeletons/gather.h"

#include <voxflow/transform.h>

typedef struct vf_move {
    /* The transform of the job's frame. The caller owns *out. */
    vf_status (*find)(vf_job *job, const void *args, void *user, vf_transform **out);
    void *user;
    vf_release_fn *release; /* gets `user`, also if the plan fails; may be NULL */
    bool changes_by_frame;  /* even while the inputs stay the same */
    int like, by;           /* the inputs that give the grid and the transform, if present */
    vf_sampling sampling;
    const char *remedy; /* for an output that would be all `outside` */
} vf_move;

/* `expected` is like what `find` will give, or NULL while that is unknown. It sets the state. */
vf_status vf_plan_move(vf_plan *plan, const vf_move *move, const vf_transform *expected);

vf_status vf_run_move(vf_job *job, const void *args);

#endif
