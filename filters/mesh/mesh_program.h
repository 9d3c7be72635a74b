/* What the kernels of the mesh filters share. */
#ifndef VF_FILTERS_MESH_PROGRAM_H
#define VF_FILTERS_MESH_PROGRAM_H

#include "filters/skeletons/common.h"
#include "filters/skeletons/lanes.h"

#include "mesh_program.cl.h"

#define VF_VERTICES_IN(mesh) VF_IN(vf_mesh_vertex_buffer(mesh))
#define VF_TRIANGLES_IN(mesh) VF_IN(vf_mesh_triangle_buffer(mesh))

#define VF_COLUMN(affine, k)                                                                       \
    (float)(affine).m[0][k], (float)(affine).m[1][k], (float)(affine).m[2][k], 0

/* A vf_affine as a float16, for `transform`. */
#define VF_MATRIX(affine)                                                                          \
    VF_VALUE(float, VF_COLUMN(affine, 0), VF_COLUMN(affine, 1), VF_COLUMN(affine, 2),              \
             VF_COLUMN(affine, 3))

static inline vf_program *vf_mesh_program(vf_job *job, int lanes, const char *source)
{
    vf_program *program = vf_lanes_program(job, lanes);
    vf_program_add(program, mesh_program_cl);
    vf_program_add(program, source);
    return program;
}

/* For FOR_EACH_SPAN over items that cost so much more than a voxel that few fill a core. */
static inline vf_range vf_mesh_range(vf_job *job, const vf_program *program, int64_t items)
{
    return vf_program_spans(program, items * (vf_job_is_gpu(job) ? 1 : 64));
}

#endif
