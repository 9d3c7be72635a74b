/* Filters that make an image of a transform, their first input, on the grid of their second. */
#ifndef VF_FILTERS_TRANSFORM_MAP_H
#define VF_FILTERS_TRANSFORM_MAP_H

#include "filters/transforms/chain.h"

#define VF_MAP_GRID_PORT                                                                           \
    {                                                                                              \
        "like", VF_IMAGE, "An image on the wanted grid, if that is not the fixed one",             \
            .optional = true, .any_grid = true, .grid_only = true                                  \
    }

/* A float32 output, with one component or with one for each axis. It sets the state. */
vf_status vf_plan_map(vf_plan *plan, bool has_vectors);

/* The grid of the whole output. */
const vf_grid *vf_map_grid(vf_job *job);

/* The caller owns *out. */
vf_status vf_map_transform(vf_job *job, vf_transform **out);

#endif
