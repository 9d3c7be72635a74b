#include "core/data/mesh.h"

#include "core/memory/buffer.h"

#include <string.h>

/* Where a label's surface starts. */
struct start {
    int64_t vertex, triangle;
};

struct vf_mesh {
    int64_t vertex_count, triangle_count;
    vf_buffer *vertices, *triangles;
    vf_mesh *lender; /* owns `triangles`, if this mesh does not */
    vf_label_set *set;
    struct start *starts; /* for each entry of the set, and the end */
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
    vf_mesh_inherit_labels(&mesh, other);
    return with_new_vertices(mesh);
}

void vf_mesh_inherit_labels(vf_mesh *mesh, const vf_mesh *other)
{
    mesh->set = vf_label_set_ref(other->set);
    mesh->starts =
        g_memdup2(other->starts, (vf_label_set_count(other->set) + 1) * sizeof(struct start));
}

vf_mesh *vf_mesh_ref(vf_mesh *mesh)
{
    return g_atomic_rc_box_acquire(mesh);
}

static void clear_mesh(void *data)
{
    vf_mesh *mesh = data;
    vf_label_set_unref(mesh->set);
    g_free(mesh->starts);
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

vf_label_set *vf_mesh_label_set(const vf_mesh *mesh)
{
    return mesh->set;
}

static vf_status copy_surface(vf_mesh *from, struct start source, struct start count, vf_mesh *to,
                              struct start target, vf_error **err)
{
    const float *vertices = NULL;
    const uint32_t *triangles = NULL;
    float *new_vertices = NULL;
    uint32_t *new_triangles = NULL;
    VF_TRY(vf_mesh_read(from, &vertices, &triangles, err));
    VF_TRY(vf_mesh_write(to, &new_vertices, &new_triangles, err));
    if (count.vertex > 0)
        memcpy(new_vertices + 3 * target.vertex, vertices + 3 * source.vertex,
               count.vertex * sizeof(float[3]));
    uint32_t shift = (uint32_t)(target.vertex - source.vertex);
    for (int64_t i = 0; i < 3 * count.triangle; i++)
        new_triangles[3 * target.triangle + i] = triangles[3 * source.triangle + i] + shift;
    return VF_OK;
}

vf_status vf_mesh_join_labels(vf_mesh *const *surfaces, vf_label_set *set, vf_mesh **out,
                              vf_error **err)
{
    size_t count = vf_label_set_count(set);
    g_autofree struct start *starts = g_new0(struct start, count + 1);
    for (size_t i = 0; i < count; i++)
        starts[i + 1] = (struct start){ starts[i].vertex + surfaces[i]->vertex_count,
                                        starts[i].triangle + surfaces[i]->triangle_count };
    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_mesh_new(starts[count].vertex, starts[count].triangle, &mesh, err));
    for (size_t i = 0; i < count; i++) {
        struct start size = { surfaces[i]->vertex_count, surfaces[i]->triangle_count };
        VF_TRY(copy_surface(surfaces[i], (struct start){ 0 }, size, mesh, starts[i], err));
    }
    if (count > 0) {
        mesh->set = vf_label_set_ref(set);
        mesh->starts = VF_MOVE(starts);
    }
    *out = VF_MOVE(mesh);
    return VF_OK;
}

vf_status vf_mesh_of_label(vf_mesh *mesh, size_t index, vf_mesh **out, vf_error **err)
{
    if (index >= vf_label_set_count(mesh->set))
        return vf_fail(err, VF_EUSAGE, "the mesh has %zu labels, so none at index %zu",
                       vf_label_set_count(mesh->set), index);
    const struct start *start = &mesh->starts[index];
    struct start size = { start[1].vertex - start->vertex, start[1].triangle - start->triangle };
    VF_AUTO(vf_mesh) surface = NULL;
    VF_TRY(vf_mesh_new(size.vertex, size.triangle, &surface, err));
    VF_TRY(copy_surface(mesh, *start, size, surface, (struct start){ 0 }, err));
    *out = VF_MOVE(surface);
    return VF_OK;
}
