#include "core/private/callee.h"
#include "filters/measure/label_boxes.h"
#include "filters/measure/label_names.h"
#include "filters/mesh/cube_cases.h"
#include "filters/mesh/mesh_program.h"
#include "filters/skeletons/labelwise.h"
#include "filters/skeletons/real_type.h"
#include "filters/skeletons/scan.h"

#include "surface.cl.h"

#include <voxflow/call.h>

struct surface {
    double level;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct surface, level),
      .help = "The least value inside; without it the image is a mask or labels" },
    VF_LABELS_PARAM(struct surface),
    { 0 },
};

/* Rows of cubes, with those of the shell round the image. */
static int64_t count_rows(const vf_grid *grid)
{
    return (grid->size[1] + 2) * (grid->size[2] + 2);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct surface *s = args;
    if (!isnan(s->level) && s->labels == VF_LABELS_SEPARATE)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "level= does not go with labels=separate");
    vf_label_choice labels = isnan(s->level) ? s->labels : VF_LABELS_JOINED;
    if (labels == VF_LABELS_JOINED && vf_plan_input(plan, 0)->components > 1)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "overlapping segments have only separate surfaces; `merge-labels` makes "
                       "one of them");
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    vf_plan_labelwise_input(plan, labels);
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

static void warn_of_empty_mesh(vf_job *job)
{
    vf_plan_warn(vf_job_plan(job), "no voxel is inside, so the mesh is empty");
}

/* Without `values` the vertices lie halfway between voxels. The caller owns *out. */
static vf_status make_mesh(vf_job *job, const vf_grid *grid, vf_bits inside, vf_image *values,
                           double level, vf_mesh **out)
{
    vf_type type = values ? vf_image_shape(values)->type : VF_U8, real = VF_F32;
    if (values)
        VF_TRY(vf_job_real_type(job, values, &real));
    vf_program *program = vf_mesh_program(job, vf_job_is_gpu(job) ? 1 : 16, surface_cl);
    vf_program_define_type(program, "IN", type);
    vf_program_define_type(program, "REAL", real);
    int64_t rows = count_rows(grid), vertex_count = 0, triangle_count = 0;
    vf_range range = vf_mesh_range(job, program, rows);
    vf_buffer *cases =
        vf_job_copy(job, vf_cube_cases(is_mirrored(grid)), sizeof(uint64_t[VF_CUBE_CASES]));
    vf_buffer *vertex_starts = vf_job_scratch(job, 3 * rows * sizeof(uint32_t)),
              *triangle_starts = vf_job_scratch(job, rows * sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(program, "count_pieces", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(cases), VF_OUT(vertex_starts), VF_OUT(triangle_starts)));
    VF_TRY(vf_scan(job, vertex_starts, 3 * rows, &vertex_count));
    VF_TRY(vf_scan(job, triangle_starts, rows, &triangle_count));
    if (triangle_count == 0)
        warn_of_empty_mesh(job);

    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_mesh_new(vertex_count, triangle_count, &mesh, vf_job_error(job)));
    vf_affine to_world = vf_grid_index_to_world(grid);
    VF_TRY(VF_LAUNCH(program, "place_vertices", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(vertex_starts), VF_IMAGE_IN(values),
                     VF_TYPED(real, level), VF_MATRIX(to_world),
                     VF_OUT(vf_mesh_vertex_buffer(mesh))));
    VF_TRY(VF_LAUNCH(program, "join_triangles", range, VF_IN(inside.words), VF_BITS_LAYOUT(&inside),
                     VF_LONG(rows), VF_IN(cases), VF_IN(vertex_starts), VF_IN(triangle_starts),
                     VF_OUT(vf_mesh_triangle_buffer(mesh))));
    *out = VF_MOVE(mesh);
    return VF_OK;
}

static vf_status give_plain_mesh(vf_job *job, vf_bits inside, vf_image *values, double level)
{
    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(
        make_mesh(job, &vf_image_shape(vf_job_input(job, 0))->grid, inside, values, level, &mesh));
    vf_job_set_output_mesh(job, 0, mesh);
    return VF_OK;
}

/* It starts with the value, so vf_compare_doubles sorts these. */
struct label_surface {
    double value;
    vf_mesh *mesh;
};

static void clear_surface(void *surface)
{
    vf_mesh_unref(((struct label_surface *)surface)->mesh);
}

static vf_status add_surfaces(vf_job *job, vf_image *labels, GArray *surfaces)
{
    vf_label_boxes boxes;
    VF_TRY(vf_find_label_boxes(job, labels, (int64_t[3]){ 0 }, &boxes));
    VF_FOR_EACH_ITERATION(step, job, boxes.count) {
        const vf_label_box *box = &boxes.of[vf_job_iteration(step)];
        struct label_surface surface = { box->value };
        vf_grid grid = vf_box_grid(labels, box);
        vf_bits inside;
        VF_TRY(vf_box_bits(step, labels, box, false, &inside));
        VF_TRY(make_mesh(step, &grid, inside, NULL, NAN, &surface.mesh));
        g_array_append_val(surfaces, surface);
    }
    return VF_OK;
}

static vf_status join_surfaces(vf_job *job, GArray *surfaces)
{
    g_array_sort(surfaces, vf_compare_doubles);
    g_autoptr(GArray) labels = vf_label_array_new();
    g_autoptr(GPtrArray) meshes = g_ptr_array_new();
    for (guint i = 0; i < surfaces->len; i++) {
        const struct label_surface *surface = &g_array_index(surfaces, struct label_surface, i);
        vf_label label = { (int64_t)surface->value };
        const vf_label *named =
            vf_label_set_find(vf_image_label_set(vf_job_input(job, 0)), label.value);
        g_array_append_vals(labels, named ? named : &label, 1);
        g_ptr_array_add(meshes, surface->mesh);
    }
    if (labels->len == 0)
        warn_of_empty_mesh(job);
    VF_AUTO(vf_label_set) set = NULL;
    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(
        vf_label_set_new((vf_label *)(void *)labels->data, labels->len, &set, vf_job_error(job)));
    VF_TRY(vf_mesh_join_labels((vf_mesh **)meshes->pdata, set, &mesh, vf_job_error(job)));
    vf_job_set_output_mesh(job, 0, mesh);
    return VF_OK;
}

static vf_status make_surfaces(vf_job *job, const void *args G_GNUC_UNUSED,
                               const vf_subject *subject)
{
    if (!subject->labels)
        return give_plain_mesh(job, subject->bits, NULL, NAN);
    g_autoptr(GArray) surfaces = g_array_new(FALSE, FALSE, sizeof(struct label_surface));
    g_array_set_clear_func(surfaces, clear_surface);
    int layers = vf_image_shape(subject->labels)->components;
    for (int layer = 0; layer < layers; layer++) {
        vf_image *labels = subject->labels;
        if (layers > 1)
            VF_TRY(vf_job_call_once(job, VF_BUILTIN(split), VF_IMAGES(labels),
                                    VF_SETTINGS({ "component", .number = layer }), &labels));
        VF_TRY(add_surfaces(job, labels, surfaces));
    }
    return join_surfaces(job, surfaces);
}

static vf_status run(vf_job *job, const void *args)
{
    double level = ((const struct surface *)args)->level;
    if (isnan(level))
        return vf_run_labelwise(job, args, false, make_surfaces);
    vf_bits inside;
    VF_TRY(vf_bits_from_level(job, vf_job_input(job, 0), level, &inside));
    return give_plain_mesh(job, inside, vf_job_input(job, 0), level);
}

const vf_filter vf_filter_surface = {
    VF_FILTER_ABI,
    .name = "surface",
    .summary = "Make the closed surface of a mask, of each label, or of the values from a level up",
    .details =
        "Vertices are shared and in LPS mm, and triangles face outwards. A vertex lies where the "
        "line between two voxels reaches the level, or halfway for a mask and beside NaN or an "
        "infinity. NaN is below any level. Voxels are joined only through their faces. Unlike "
        "VTK's, the surface is closed along the image's outer faces, so a 2D image gives a slab, "
        "and vertices stay 0.001 voxel from voxel centres, so no triangle collapses. A cube's "
        "polygons may be cut into other triangles than VTK's. With no voxel inside the mesh is "
        "empty. Labels give one mesh of their separate surfaces, which keeps their names: `write` "
        "makes a file of each if the file's name holds {name} or {label}.",
    .reference = "vtkFlyingEdges3D",
    .example = "surface scan level=100",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask or labels, or with a level any image",
                         .scalar = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_MESH, "A closed mesh" }),
    .params = params,
    .args_size = sizeof(struct surface),
    .plan = plan,
    .run = run,
};
