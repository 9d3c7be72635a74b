#include "filters/mesh/mesh_program.h"
#include "filters/skeletons/bits.h"

#include "mesh_to_mask.cl.h"

/* Several, so that work-items do not queue on one. */
enum { EDGE_HASHES = 256 };

/* What the rays along a grid's rows found. */
struct rays {
    vf_bits inside;
    vf_buffer *edge_hashes;
    const struct {
        uint32_t leaking, voxels;
    } * found;
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_binary(plan, true);
    return vf_plan_output(plan, 0, &(vf_shape){ vf_plan_input(plan, 1)->grid, VF_U8, 1, true });
}

/* Gives the vertices as voxel indices. The job owns *snapped. */
static vf_status snap_vertices(vf_job *job, vf_program *program, vf_mesh *mesh, const vf_grid *grid,
                               vf_buffer **snapped)
{
    /* Taking the origin off first spares float32 the cancellation of two large products. */
    float origin[4] = { 0 };
    vf_affine from_index = vf_grid_index_to_world(grid);
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = (float)grid->origin[axis];
        from_index.m[axis][3] -= origin[axis];
    }
    vf_affine to_index = vf_affine_invert(&from_index);

    int64_t count = vf_mesh_vertex_count(mesh);
    *snapped = vf_job_scratch(job, count * sizeof(int32_t[4]));
    vf_buffer *flag = vf_job_zeros(job, sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(program, "snap_vertices", vf_mesh_range(job, program, count),
                     VF_VERTICES_IN(mesh), VF_LONG(count), VF_BYTES(origin, sizeof origin),
                     VF_MATRIX(to_index), VF_OUT(*snapped), VF_INOUT(flag)));
    const uint32_t *too_far = NULL;
    VF_TRY(vf_job_read(job, flag, (const void **)&too_far));
    if (*too_far)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the mesh reaches more than 2^17 voxels from the image's origin; are both "
                       "in mm?");
    return VF_OK;
}

static vf_status cast_rays(vf_job *job, const vf_grid *grid, struct rays *rays)
{
    vf_mesh *mesh = vf_job_input_mesh(job, 0);
    vf_program *program = vf_mesh_program(job, 1, mesh_to_mask_cl);
    vf_program_define(program, "EDGE_HASHES", EDGE_HASHES);
    vf_buffer *snapped = NULL;
    VF_TRY(snap_vertices(job, program, mesh, grid, &snapped));

    vf_bits *bits = &rays->inside;
    VF_TRY(vf_bits_zeros(job, grid, bits));
    int64_t triangles = vf_mesh_triangle_count(mesh), rows = grid->size[1] * grid->size[2];
    vf_buffer *flips_past_end = vf_job_zeros(job, rows * sizeof(uint32_t)),
              *counts = vf_job_zeros(job, sizeof *rays->found);
    rays->edge_hashes = vf_job_zeros(job, EDGE_HASHES * sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(program, "mark_crossings", vf_mesh_range(job, program, triangles),
                     VF_IN(snapped), VF_TRIANGLES_IN(mesh), VF_LONG(triangles),
                     VF_BITS_LAYOUT(bits), VF_INOUT(bits->words), VF_INOUT(flips_past_end),
                     VF_INOUT(rays->edge_hashes)));
    VF_TRY(VF_LAUNCH(program, "fill_rows", vf_mesh_range(job, program, rows), VF_INOUT(bits->words),
                     VF_BITS_LAYOUT(bits), VF_IN(flips_past_end), VF_INOUT(counts)));
    return vf_job_read(job, counts, (const void **)&rays->found);
}

/* The same voxels, with that axis as their rows. */
static vf_grid with_rows_along(const vf_grid *grid, int axis)
{
    vf_grid turned = *grid;
    turned.dims = 3;
    for (int to = 0; to < 3; to++) {
        int from = (to + axis) % 3;
        turned.size[to] = grid->size[from];
        turned.spacing[to] = grid->spacing[from];
        for (int row = 0; row < 9; row += 3)
            turned.direction[row + to] = grid->direction[row + from];
    }
    return turned;
}

/* A ray through two holes notices neither, so an open mesh needs rays of another axis to agree. */
static vf_status check_holes(vf_job *job, const vf_grid *grid, const struct rays *rays)
{
    const uint32_t *hashes = NULL;
    uint32_t open_edges = 0;
    VF_TRY(vf_job_read(job, rays->edge_hashes, (const void **)&hashes));
    for (int i = 0; i < EDGE_HASHES; i++)
        open_edges ^= hashes[i];
    if (!open_edges && !rays->found->leaking)
        return VF_OK;
    for (int axis = 1; axis < 3 && !rays->found->leaking && rays->found->voxels; axis++) {
        vf_grid turned = with_rows_along(grid, axis);
        struct rays across;
        VF_TRY(cast_rays(job, &turned, &across));
        if (!across.found->leaking && across.found->voxels == rays->found->voxels)
            return VF_OK;
    }
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "the mesh is not closed, so it has no inside; fill its holes in a mesh editor, "
                   "such as MeshLab or 3D Slicer");
}

/* For a mesh that encloses no voxel: it may be small, or in other coordinates. */
static vf_status check_place(vf_job *job, const vf_grid *grid)
{
    vf_mesh *mesh = vf_job_input_mesh(job, 0);
    const float *vertex = NULL;
    VF_TRY(vf_job_read(job, vf_mesh_vertex_buffer(mesh), (const void **)&vertex));
    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    int after_start = 0, before_end = 0; /* a bit for each axis */
    for (int64_t left = vf_mesh_vertex_count(mesh); left > 0; left--, vertex += 3) {
        double index[3];
        vf_affine_apply(&to_index, (double[]){ vertex[0], vertex[1], vertex[2] }, index);
        for (int axis = 0; axis < 3; axis++) {
            after_start |= (index[axis] >= -0.5) << axis;
            before_end |= (index[axis] <= (double)grid->size[axis] - 0.5) << axis;
        }
    }
    const char *hint = "is it in LPS and mm? A file in RAS needs SPACE=RAS in its title";
    if ((after_start & before_end) != 7)
        return vf_fail(vf_job_error(job), VF_EDATA, "the mesh lies outside the image; %s", hint);
    vf_plan_warn(vf_job_plan(job), "the mesh encloses no voxel; %s", hint);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *mask = vf_job_output(job, 0);
    const vf_grid *grid = &vf_image_shape(mask)->grid;
    const vf_label_set *set = vf_mesh_label_set(vf_job_input_mesh(job, 0));
    for (size_t i = 1; i < vf_label_set_count(set); i++) {
        if (vf_label_set_at(set, i)->layer != vf_label_set_at(set, 0)->layer)
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "the mesh has the surfaces of overlapping segments; put `pick-labels` "
                           "or `merge-labels` before `surface`");
    }
    struct rays rays;
    VF_TRY(cast_rays(job, grid, &rays));
    VF_TRY(check_holes(job, grid, &rays));
    if (!rays.found->voxels && vf_mesh_triangle_count(vf_job_input_mesh(job, 0)) > 0)
        VF_TRY(check_place(job, grid));
    return vf_bits_unpack(job, &rays.inside, false, mask);
}

const vf_filter vf_filter_mesh_to_mask = {
    VF_FILTER_ABI,
    .name = "mesh-to-mask",
    .summary = "Mark the voxels whose centres a closed mesh encloses",
    .details =
        "A centre is inside if the way to it passes an odd number of triangles, whichever "
        "side they face, so where two shells overlap is outside. One on the surface counts "
        "as lying just beyond it along the image's axes. This undoes `surface` exactly. "
        "Unlike VTK it does not bridge holes: an open mesh is refused, unless the image's rows "
        "and the lines along one other axis all miss its holes. So is a mesh that lies "
        "outside the image.",
    .reference = "vtkPolyDataToImageStencil",
    .example = "mesh-to-mask mesh scan",
    .inputs =
        VF_PORTS({ "in", VF_MESH, "A closed mesh" },
                 { "like", VF_IMAGE, "An image whose grid the mask takes", .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .plan = plan,
    .run = run,
};
