#ifndef VF_CORE_MESH_H
#define VF_CORE_MESH_H

#include <voxflow/mesh.h>

/* For a new mesh whose vertices and triangles are in the order of the other's. */
void vf_mesh_inherit_labels(vf_mesh *mesh, const vf_mesh *other);

#endif
