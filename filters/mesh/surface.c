#include "filters/mesh/cube_cases.h"
#include "filters/mesh/mesh_program.h"
#include "filters/skeletons/bits.h"
#include "filters/skeletons/real_type.h"
#include "filters/skeletons/scan.h"

#include "surface.cl.h"

struct surface {
    double level;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct surface, level),
      .help = "The least value inside; without it the image is a mask" },
    { 0 },
};

/* Rows of cubes, with those of the shell round the image. */
static int64_t count_rows(const vf_grid *grid)
{
    return (grid->size[1] + 2) * (grid->size[2] + 2);
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    if (count_rows(grid) > INT32_MAX / 4)
        return vf_fail(vf_plan_error(plan), VF_EDATA, "the image may have at most 2^29 rows");
    vf_plan_scratch(plan, 1.0 / 8 + 16.0 / (double)grid->size[0]);
    return VF_OK;
}

static bool is_mirrored(const vf_grid *grid)
{
    const double *d = grid->direction;
    double determinant = 0;
    for (int k = 0; k < 3; k++)
        determinant += d[k] * (d[3 + (k + 1) % 3] * d[6 + (k + 2) % 3] -
                               d[3 + (k + 2) % 3] * d[6 + (k + 1) % 3]);
    return determinant < 0;
}

static vf_status run(vf_job *job, const void *args)
{
    double level = ((const struct surface *)args)->level;
    vf_image *image = vf_job_input(job, 0), *values = isnan(level) ? NULL : image;
    const vf_shape *shape = vf_image_shape(image);
    vf_bits inside;
    VF_TRY(values ? vf_bits_from_level(job, values, level, &inside)
                  : vf_bits_pack(job, image, false, &inside));

    vf_type type = values ? shape->type : VF_U8, real = VF_F32;
    if (values)
        VF_TRY(vf_job_real_type(job, values, &real));
    vf_program *program = vf_mesh_program(job, vf_job_is_gpu(job) ? 1 : 16, surface_cl);
    vf_program_define_type(program, "IN", type);
    vf_program_define_type(program, "REAL", real);
    int64_t rows = count_rows(&shape->grid), vertex_count = 0, triangle_count = 0;
    vf_range range = vf_mesh_range(job, program, rows);
    vf_buffer *cases =
        vf_job_copy(job, vf_cube_cases(is_mirrored(&shape->grid)), sizeof(uint64_t[VF_CUBE_CASES]));
    vf_buffer *vertex_starts = vf_job_scratch(job, 3 * rows * sizeof(uint32_t)),
              *triangle_starts = vf_job_scratch(job, rows * sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(program, "count_pieces", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(cases), VF_OUT(vertex_starts), VF_OUT(triangle_starts)));
    VF_TRY(vf_scan(job, vertex_starts, 3 * rows, &vertex_count));
    VF_TRY(vf_scan(job, triangle_starts, rows, &triangle_count));
    if (triangle_count == 0)
        vf_plan_warn(vf_job_plan(job), "no voxel is inside, so the mesh is empty");

    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_mesh_new(vertex_count, triangle_count, &mesh, vf_job_error(job)));
    vf_job_set_output_mesh(job, 0, mesh);
    vf_affine to_world = vf_grid_index_to_world(&shape->grid);
    VF_TRY(VF_LAUNCH(program, "place_vertices", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(vertex_starts), VF_IMAGE_IN(values),
                     VF_TYPED(real, level), VF_MATRIX(to_world),
                     VF_OUT(vf_mesh_vertex_buffer(mesh))));
    return VF_LAUNCH(program, "join_triangles", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(cases), VF_IN(vertex_starts), VF_IN(triangle_starts),
                     VF_OUT(vf_mesh_triangle_buffer(mesh)));
}

const vf_filter vf_filter_surface = {
    VF_FILTER_ABI,
    .name = "surface",
    .summary = "Make the closed surface of a mask, or of the values from a level up",
    .details =
        "Vertices are shared and in LPS mm, and triangles face outwards. A vertex lies where the "
        "line between two voxels reaches the level, or halfway for a mask and beside NaN or an "
        "infinity. NaN is below any level. Voxels are joined only through their faces. Unlike "
        "VTK's, the surface is closed along the image's outer faces, so a 2D image gives a slab, "
        "and vertices stay 0.001 voxel from voxel centres, so no triangle collapses. A cube's "
        "polygons may be cut into other triangles than VTK's. With no voxel inside the mesh is "
        "empty.",
    .reference = "vtkFlyingEdges3D",
    .example = "surface scan level=100",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask, or with a level any image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_MESH, "A closed mesh" }),
    .params = params,
    .args_size = sizeof(struct surface),
    .plan = plan,
    .run = run,
};
