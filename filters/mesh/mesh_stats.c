#include "core/private/builtin.h"
#include "filters/measure/label_names.h"
#include "filters/mesh/mesh_program.h"

#include "mesh_stats.cl.h"

#include <voxflow/call.h>

/* Few enough terms for a float32 sum. The host adds the blocks in float64, always in one order. */
enum { BLOCK_TRIANGLES = 64 };

#define MEASURES "vertices", "triangles", "area_mm2", "volume_ml"

struct block_sums {
    float double_area, sixfold_volume;
    uint32_t open_edges;
};

static vf_status sum_blocks(vf_job *job, vf_mesh *mesh, int64_t blocks,
                            const struct block_sums **sums)
{
    vf_program *program = vf_mesh_program(job, 1, mesh_stats_cl);
    vf_buffer *buffer = vf_job_scratch(job, blocks * sizeof **sums);
    if (blocks > 0)
        VF_TRY(VF_LAUNCH(program, "sum_triangles", vf_mesh_range(job, program, blocks),
                         VF_VERTICES_IN(mesh), VF_TRIANGLES_IN(mesh),
                         VF_LONG(vf_mesh_triangle_count(mesh)), VF_LONG(BLOCK_TRIANGLES),
                         VF_OUT(buffer)));
    return vf_job_read(job, buffer, (const void **)sums);
}

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    bool has_frames = vf_plan_frames(plan).count > 0;
    return vf_table_new(VF_WORDS(MEASURES, has_frames ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, columns);
    return VF_OK;
}

/* Fills in the four columns that every row has. */
static vf_status measure(vf_job *job, vf_mesh *mesh, double *cells)
{
    int64_t blocks = vf_divide_up(vf_mesh_triangle_count(mesh), BLOCK_TRIANGLES);
    const struct block_sums *sums = NULL;
    VF_TRY(sum_blocks(job, mesh, blocks, &sums));
    double area = 0, volume = 0;
    uint32_t open_edges = 0;
    for (int64_t block = 0; block < blocks; block++) {
        area += sums[block].double_area / 2.0;
        volume += sums[block].sixfold_volume / 6.0;
        open_edges += sums[block].open_edges;
    }
    if (open_edges)
        vf_plan_warn(vf_job_plan(job), "the mesh has no volume, since it is not closed or its "
                                       "triangles do not all face the same side");
    cells[0] = (double)vf_mesh_vertex_count(mesh);
    cells[1] = (double)vf_mesh_triangle_count(mesh);
    cells[2] = area;
    cells[3] = open_edges ? NAN : fabs(volume) / 1000;
    return VF_OK;
}

static vf_status measure_labels(vf_job *job, vf_mesh *mesh)
{
    const vf_label_set *set = vf_mesh_label_set(mesh);
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS("label", MEASURES));
    VF_FOR_EACH_ITERATION(step, job, (int64_t)vf_label_set_count(set)) {
        size_t index = vf_job_iteration(step);
        double cells[5] = { (double)vf_label_set_at(set, index)->value };
        VF_AUTO(vf_mesh) surface = NULL;
        VF_TRY(vf_mesh_of_label(mesh, index, &surface, vf_job_error(job)));
        VF_TRY(measure(step, surface, cells + 1));
        vf_table_add_row(table, cells);
    }
    vf_job_set_table_of_labels(job, table, set);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    vf_mesh *mesh = vf_job_input_mesh(job, 0);
    /* Frames share their columns, and one of them may be a plain mask. */
    if (vf_mesh_label_set(mesh) && !vf_plan_frames(vf_job_plan(job)).count)
        return measure_labels(job, mesh);
    double cells[5] = { [4] = (double)vf_job_frame(job) };
    VF_TRY(measure(job, mesh, cells));
    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    vf_table_add_row(table, cells);
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

const vf_filter vf_filter_mesh_stats = {
    VF_FILTER_ABI,
    .name = "mesh-stats",
    .summary = "Measure the area of a mesh and the volume that it encloses",
    .details =
        "The columns are vertices, triangles, area_mm2 and volume_ml, and frame for 4D "
        "data. Otherwise the surfaces of labels have a row each, which starts with the label and "
        "its name. An empty mesh gives zeros. Unlike VTK's, the volume is NaN, with a warning, "
        "if the mesh is not closed or neighbouring triangles face opposite sides.",
    .reference = "vtkMassProperties",
    .example = "mesh-stats mesh",
    .inputs = VF_PORTS({ "in", VF_MESH, "Any mesh" }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "One row, or one for each label" }),
    .check = check,
    .run = run,
};
