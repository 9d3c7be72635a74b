#ifndef VF_IO_MESH_WELD_H
#define VF_IO_MESH_WELD_H

#include <voxflow/mesh.h>

/*
 * Makes a mesh from triangles of nine floats each, which it overwrites. Equal points become one
 * vertex, and triangles that then have fewer than three are dropped. The caller owns *out, also
 * after a failure.
 */
vf_status vf_mesh_weld(float *points, int64_t triangle_count, vf_mesh **out, vf_error **err);

#endif
