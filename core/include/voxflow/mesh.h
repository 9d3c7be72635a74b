/** Meshes: triangles over shared vertices, which live wherever they are needed. */
#ifndef VF_MESH_H
#define VF_MESH_H

#include <voxflow/labels.h>

VF_BEGIN_DECLS

/**
 * A vertex is three finite floats, in LPS millimetres. A triangle is the indices of three vertices,
 * anticlockwise when seen from outside.
 * Counted. Several threads may read one mesh; one that writes must be alone.
 */
typedef struct vf_mesh vf_mesh;

/** A mesh with undefined content. Each count must be below 2^31. The caller owns *out. */
VF_API vf_status vf_mesh_new(int64_t vertex_count, int64_t triangle_count, vf_mesh **out,
                             vf_error **err);

/** A mesh with undefined vertices that shares the triangles of `other`. The caller owns it. */
VF_API vf_mesh *vf_mesh_new_like(vf_mesh *other);

VF_API vf_mesh *vf_mesh_ref(vf_mesh *mesh);

/** Accepts NULL. */
VF_API void vf_mesh_unref(vf_mesh *mesh);
VF_DEFINE_AUTO(vf_mesh, vf_mesh_unref)

VF_API int64_t vf_mesh_vertex_count(const vf_mesh *mesh);
VF_API int64_t vf_mesh_triangle_count(const vf_mesh *mesh);

/** Waits for the mesh and brings it to the host. The pointers last as long as the mesh. */
VF_API vf_status vf_mesh_read(vf_mesh *mesh, const float **vertices, const uint32_t **triangles,
                              vf_error **err);

/** As vf_mesh_read, to change them. Finish writing before the mesh is used again. */
VF_API vf_status vf_mesh_write(vf_mesh *mesh, float **vertices, uint32_t **triangles,
                               vf_error **err);

/**
 * A mesh may consist of a separate surface for each label, and this set then has an entry for each.
 * NULL otherwise. vf_mesh_new_like keeps it.
 */
VF_API vf_label_set *vf_mesh_label_set(const vf_mesh *mesh);

/** Copies such a mesh together, from a surface for each entry of the set. The caller owns *out. */
VF_API vf_status vf_mesh_join_labels(vf_mesh *const *surfaces, vf_label_set *set, vf_mesh **out,
                                     vf_error **err);

/** Copies the surface of the set's entry at `index`, without a set. The caller owns *out. */
VF_API vf_status vf_mesh_of_label(vf_mesh *mesh, size_t index, vf_mesh **out, vf_error **err);

VF_END_DECLS
#endif
