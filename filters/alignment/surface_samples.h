/* The points that stand for a surface. The first few of them are spread as evenly as all are. */
#ifndef VF_FILTERS_ALIGNMENT_SURFACE_SAMPLES_H
#define VF_FILTERS_ALIGNMENT_SURFACE_SAMPLES_H

#include "filters/alignment/spread.h"

#include <voxflow/filter.h>

enum { VF_MOST_SURFACE_SAMPLES = 5000 };

typedef struct vf_surface {
    vf_xyz samples[VF_MOST_SURFACE_SAMPLES];
    size_t count;
    vf_spread spread;

    /* Of a mesh, which keeps the arrays. A table has no triangles. */
    const float *vertices;
    const uint32_t *triangles;
    size_t triangle_count;
    double area;
} vf_surface;

/* Of an input that is a mesh, by area, or a table of points. *out starts zeroed. */
vf_status vf_sample_surface(vf_job *job, int input, vf_surface *out);

static inline vf_xyz vf_surface_corner(const vf_surface *surface, size_t triangle, int corner)
{
    return vf_xyz_of(surface->vertices + 3 * (size_t)surface->triangles[3 * triangle + corner]);
}

#endif
