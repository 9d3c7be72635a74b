#include "core/memory/buffer.h"

struct vf_mesh {
    int64_t vertex_count, triangle_count;
    vf_buffer *vertices, *triangles;
    vf_mesh *lender; /* owns `triangles`, if this mesh does not */
};

static vf_mesh *with_new_vertices(vf_mesh mesh)
{
    mesh.vertices = vf_buffer_new(mesh.vertex_count * sizeof(float[3]));
    return g_atomic_rc_box_dup(sizeof mesh, &mesh);
}

vf_status vf_mesh_new(int64_t vertex_count, int64_t triangle_count, vf_mesh **out, vf_error **err)
{
    if ((uint64_t)vertex_count > INT32_MAX || (uint64_t)triangle_count > INT32_MAX)
        return vf_fail(err, VF_EDATA, "a mesh must have fewer than 2^31 vertices and triangles");
    *out = with_new_vertices(
        (vf_mesh){ vertex_count, triangle_count,
                   .triangles = vf_buffer_new(triangle_count * sizeof(uint32_t[3])) });
    return VF_OK;
}

vf_mesh *vf_mesh_new_like(vf_mesh *other)
{
    vf_mesh mesh = *other;
    mesh.lender = vf_mesh_ref(other->lender ? other->lender : other);
    return with_new_vertices(mesh);
}

vf_mesh *vf_mesh_ref(vf_mesh *mesh)
{
    return g_atomic_rc_box_acquire(mesh);
}

static void clear_mesh(void *data)
{
    vf_mesh *mesh = data;
    vf_buffer_free(mesh->vertices);
    if (mesh->lender)
        vf_mesh_unref(mesh->lender);
    else
        vf_buffer_free(mesh->triangles);
}

void vf_mesh_unref(vf_mesh *mesh)
{
    if (mesh)
        g_atomic_rc_box_release_full(mesh, clear_mesh);
}

int64_t vf_mesh_vertex_count(const vf_mesh *mesh)
{
    return mesh->vertex_count;
}

int64_t vf_mesh_triangle_count(const vf_mesh *mesh)
{
    return mesh->triangle_count;
}

vf_buffer *vf_mesh_vertex_buffer(vf_mesh *mesh)
{
    return mesh->vertices;
}

vf_buffer *vf_mesh_triangle_buffer(vf_mesh *mesh)
{
    return mesh->triangles;
}

vf_status vf_mesh_read(vf_mesh *mesh, const float **vertices, const uint32_t **triangles,
                       vf_error **err)
{
    VF_TRY(vf_buffer_on_host(mesh->vertices, VF_ARG_IN, (void **)vertices, err));
    return vf_buffer_on_host(mesh->triangles, VF_ARG_IN, (void **)triangles, err);
}

vf_status vf_mesh_write(vf_mesh *mesh, float **vertices, uint32_t **triangles, vf_error **err)
{
    VF_TRY(vf_buffer_on_host(mesh->vertices, VF_ARG_INOUT, (void **)vertices, err));
    return vf_buffer_on_host(mesh->triangles, VF_ARG_INOUT, (void **)triangles, err);
}
