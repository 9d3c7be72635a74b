#include "filters/transforms/move_points.h"

#include "filters/transforms/chain.h"

#include <voxflow/points.h>

/* `way` takes the points where they go: it is the inverse of the transform that moves them. */
static vf_status move_table(vf_job *job, const vf_transform *way)
{
    vf_error **err = vf_job_error(job);
    const vf_table *table = vf_job_input_table(job, 0);
    g_autofree double *points = NULL;
    VF_AUTO(vf_table) moved = NULL;
    VF_TRY(vf_table_points(table, &points, err));
    VF_TRY(vf_transform_points(way, VF_FIXED, points, vf_table_row_count(table), points, err));
    int64_t frame = vf_plan_frames(vf_job_plan(job)).count ? vf_job_frame(job) : -1;
    VF_TRY(vf_table_with_points(table, points, frame, &moved, err));
    vf_job_set_output_table(job, 0, moved);
    return VF_OK;
}

/* A field can mirror too, so this asks what happens around some of the vertices. */
static vf_status find_if_mirrored(const vf_transform *way, const float *vertices, int64_t count,
                                  bool *is_mirrored, vf_error **err)
{
    enum { SAMPLES = 15 };
    static const double reach_mm = 0.01;
    int votes = 0;
    for (int64_t i = 0; i < MIN(SAMPLES, count); i++) {
        const float *vertex = vertices + 3 * (i * count / MIN(SAMPLES, count));
        double points[12];
        for (int k = 0; k < 12; k++)
            points[k] = vertex[k % 3] + (k / 3 == k % 3 ? reach_mm : 0);
        VF_TRY(vf_transform_points(way, VF_FIXED, points, 4, points, err));
        vf_affine slope = { 0 };
        for (int k = 0; k < 9; k++)
            slope.m[k % 3][k / 3] = points[k] - points[9 + k % 3];
        votes += vf_affine_determinant(&slope) < 0 ? 1 : -1;
    }
    *is_mirrored = votes > 0;
    return VF_OK;
}

static vf_status move_vertices(const vf_transform *way, const float *from, int64_t count, float *to,
                               vf_error **err)
{
    enum { AT_ONCE = 3 << 17 };
    g_autofree double *points = g_new(double, MIN(AT_ONCE, 3 * count));
    for (int64_t first = 0; first < 3 * count; first += AT_ONCE) {
        int64_t values = MIN(AT_ONCE, 3 * count - first);
        for (int64_t i = 0; i < values; i++)
            points[i] = from[first + i];
        VF_TRY(vf_transform_points(way, VF_FIXED, points, (size_t)values / 3, points, err));
        for (int64_t i = 0; i < values; i++) {
            to[first + i] = (float)points[i];
            if (!isfinite(to[first + i]))
                return vf_fail(err, VF_EDATA, "the transform is not finite at a vertex");
        }
    }
    return VF_OK;
}

static vf_status move_mesh(vf_job *job, const vf_transform *way)
{
    vf_error **err = vf_job_error(job);
    vf_mesh *mesh = vf_job_input_mesh(job, 0);
    int64_t count = vf_mesh_vertex_count(mesh), corners = 3 * vf_mesh_triangle_count(mesh);
    const float *vertices = NULL;
    const uint32_t *triangles = NULL;
    float *new_vertices = NULL;
    uint32_t *new_triangles = NULL;
    bool is_mirrored = false;
    VF_AUTO(vf_mesh) moved = NULL;
    VF_TRY(vf_mesh_read(mesh, &vertices, &triangles, err));
    VF_TRY(vf_mesh_new(count, corners / 3, &moved, err));
    vf_mesh_inherit_labels(moved, mesh);
    VF_TRY(vf_mesh_write(moved, &new_vertices, &new_triangles, err));
    VF_TRY(move_vertices(way, vertices, count, new_vertices, err));
    VF_TRY(find_if_mirrored(way, vertices, count, &is_mirrored, err));
    for (int64_t i = 0; i < corners; i += 3) {
        new_triangles[i] = triangles[i];
        new_triangles[i + 1] = triangles[i + 1 + is_mirrored];
        new_triangles[i + 2] = triangles[i + 2 - is_mirrored];
    }
    vf_job_set_output_mesh(job, 0, moved);
    return VF_OK;
}

vf_status vf_move_points(vf_job *job, const vf_transform *transform)
{
    VF_AUTO(vf_transform) way = NULL;
    VF_TRY(vf_transform_invert(transform, &way, vf_job_error(job)));
    VF_TRY(vf_chain_check_inverses(job, way));
    return vf_job_input_mesh(job, 0) ? move_mesh(job, way) : move_table(job, way);
}
