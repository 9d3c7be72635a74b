#include "core/base/affine.h"
#include "filters/dose/units.h"
#include "filters/skeletons/reduction.h"
#include "filters/skeletons/shear.h"
#include "gamma.cl.h"
#include "gamma_cells.cl.h"

enum { IN, REFERENCE };
enum { MAP, SUMMARY };
enum { TILE = 256, MOST_BLOCKS = 1 << 16, STEPS_PER_BLOCK = 400, STEPS_OF_CUTTING = 8000 };

/* How far a result may lie above the true least gamma. */
static const double SLACK = 0.002;

struct gamma {
    double percent, distance, threshold, normalization, limit;
    bool local;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct gamma, percent), .def = "3", .min = 0.01, .max = 100, .slider_max = 10,
      .help = "The dose criterion, in percent of `normalization`" },
    { VF_PARAM(REAL, struct gamma, distance), .def = "3", .min = 0.001, .max = 1000,
      .slider_max = 10, .help = "The distance criterion in mm" },
    { VF_PARAM(BOOL, struct gamma, local), .def = "false",
      .help = "Take the dose criterion in percent of each voxel's own reference dose" },
    { VF_PARAM(REAL, struct gamma, threshold), .def = "10", .min = 0, .max = 100,
      .help = "Leave out reference doses below this percentage of `normalization`" },
    { VF_PARAM(REAL, struct gamma, normalization), .min = 1e-30, .max = 1e30,
      .help = "The dose that is 100%, such as the prescription; else the reference's greatest" },
    { VF_PARAM(REAL, struct gamma, limit), .def = "2", .min = 1.01, .max = 1000, .slider_max = 5,
      .help = "Where the search ends: a greater gamma is given as this" },
    { 0 },
};

/* As in gamma.cl. */
struct block {
    int32_t offset[3];
    float nearest;
};

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_table_new(VF_WORDS("pass_percent", "voxels", "passed", "outside", "mean", "max",
                                 "normalization", vf_plan_frames(plan).count ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, columns);
    return VF_OK;
}

/* Blocks are two cells wide, and a point lies within half a cell of the first one's middle. */
static int64_t blocks_each_way(const struct gamma *g, const vf_grid *grid, int axis)
{
    double cells = g->limit * g->distance / grid->spacing[axis];
    return (int64_t)fmin((cells + 1.5) / 2, (double)grid->size[axis] / 2);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct gamma *g = args;
    const vf_grid *grid = &vf_plan_input(plan, IN)->grid;
    VF_TRY(vf_check_right_angles(plan));
    int64_t reach[3];
    for (int axis = 0; axis < 3; axis++)
        reach[axis] = blocks_each_way(g, grid, axis);
    if (vf_box_voxels(reach) > MOST_BLOCKS)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "a search of %g mm, which is limit times distance, would cover more than %d "
                       "voxels; lower one of them, or `resample` the first dose to larger voxels",
                       g->limit * g->distance, 8 * MOST_BLOCKS);
    return vf_plan_output(plan, MAP,
                          &(vf_shape){ vf_plan_input(plan, REFERENCE)->grid, VF_F32, 1 });
}

static int compare_blocks(const void *a, const void *b)
{
    float first = ((const struct block *)a)->nearest, second = ((const struct block *)b)->nearest;
    return (first > second) - (first < second);
}

static GArray *list_blocks(const struct gamma *g, const vf_grid *grid)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(struct block));
    int64_t reach[3];
    for (int axis = 0; axis < 3; axis++)
        reach[axis] = blocks_each_way(g, grid, axis);
    for (int64_t i = 0; i < (int64_t)vf_box_voxels(reach); i++) {
        struct block block = { 0 };
        for (int64_t axis = 0, rest = i; axis < 3; rest /= 2 * reach[axis++] + 1) {
            block.offset[axis] = (int32_t)(2 * (rest % (2 * reach[axis] + 1) - reach[axis]));
            double gap = fmax(abs(block.offset[axis]) - 1.5, 0) * grid->spacing[axis] / g->distance;
            block.nearest += (float)(gap * gap);
        }
        if (block.nearest < g->limit * g->limit)
            g_array_append_val(blocks, block);
    }
    g_array_sort(blocks, compare_blocks);
    return blocks;
}

static vf_status search(vf_job *job, const struct gamma *g, const vf_affine *map, double full_dose)
{
    vf_image *in = vf_job_input(job, IN), *reference = vf_job_input(job, REFERENCE);
    const vf_shape *shape = vf_image_shape(in), *fixed = vf_image_shape(reference);
    const double *spacing = shape->grid.spacing, share = g->percent / 100;
    g_autoptr(GArray) blocks = list_blocks(g, &shape->grid);
    vf_program *program = vf_job_program(job, 8);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "REFERENCE", fixed->type);
    vf_program_define(program, "TILE", TILE);
    vf_program_add(program, gamma_cells_cl);
    vf_program_add(program, gamma_cl);
    const int64_t tiles = vf_divide_up(vf_grid_voxels(&fixed->grid), TILE);
    const double least_dose = vf_least_not_below(fixed->type, full_dose * g->threshold / 100);
    vf_program_expect_tiles(program, tiles,
                            TILE * ((double)blocks->len * STEPS_PER_BLOCK + STEPS_OF_CUTTING));
    return VF_LAUNCH(program, "gamma_index", vf_program_workers(program, tiles), VF_IMAGE_IN(in),
                     VF_INT3(shape->grid.size), VF_IMAGE_IN(reference), VF_INT3(fixed->grid.size),
                     VF_IMAGE_OUT(vf_job_output(job, MAP)),
                     VF_IN(vf_job_numbers(job, VF_F32, (const double *)map->m, 12)),
                     VF_VALUE(float, (float)(spacing[0] / g->distance),
                              (float)(spacing[1] / g->distance), (float)(spacing[2] / g->distance),
                              0),
                     VF_IN(vf_job_copy(job, blocks->data, blocks->len * sizeof(struct block))),
                     VF_INT(blocks->len), VF_TYPED(fixed->type, least_dose),
                     VF_FLOAT(g->local ? 0 : share * full_dose), VF_FLOAT(g->local ? share : 0),
                     VF_FLOAT(g->limit), VF_FLOAT(SLACK), VF_TICKET(job));
}

static bool lies_outside(const vf_affine *map, const int64_t size[3], const double index[3])
{
    double at[3];
    vf_affine_apply(map, index, at);
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(at[axis] - (double)(size[axis] - 1) / 2) > (double)size[axis] / 2 + 1e-3)
            return true;
    }
    return false;
}

static vf_status sum_up(vf_job *job, const vf_affine *map, double full_dose)
{
    const int64_t *size = vf_image_shape(vf_job_output(job, MAP))->grid.size;
    const int64_t *in_size = vf_image_shape(vf_job_input(job, IN))->grid.size;
    const float *gamma = NULL;
    VF_TRY(vf_image_read(vf_job_output(job, MAP), (const void **)&gamma, vf_job_error(job)));
    double voxels = 0, passed = 0, outside = 0, sum = 0, greatest = 0;
    for (int64_t row = 0; row < size[1] * size[2]; row++) {
        const int64_t y = row % size[1], z = row / size[1];
        for (int64_t x = 0; x < size[0]; x++, gamma++) {
            if (isnan(*gamma))
                continue;
            voxels++;
            passed += *gamma <= 1;
            outside += lies_outside(map, in_size, (double[]){ (double)x, (double)y, (double)z });
            sum += *gamma;
            greatest = MAX(greatest, *gamma);
        }
    }
    if (outside == voxels)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       voxels ? "the two doses lie in different places; move one with `transform` "
                                "or `place`"
                              : "no voxel of the reference reaches the threshold");
    if (outside > 0)
        vf_plan_warn(vf_job_plan(job),
                     "%.0f of %.0f reference voxels lie beyond the first dose's grid, and pass "
                     "only if its border is near enough",
                     outside, voxels);
    VF_AUTO(vf_table) table = columns(vf_job_plan(job), NULL);
    vf_table_add_row(table,
                     (double[]){ 100 * passed / voxels, voxels, passed, outside, sum / voxels,
                                 greatest, full_dose, (double)vf_job_frame(job) });
    vf_job_set_output_table(job, SUMMARY, table);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct gamma *g = args;
    vf_image *in = vf_job_input(job, IN), *reference = vf_job_input(job, REFERENCE);
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range_or_zero(job, reference, &least, &greatest));
    const double full_dose = isnan(g->normalization) ? greatest : g->normalization;
    if (greatest <= 0 || greatest < full_dose * g->threshold / 100)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the reference's greatest dose is %g, so no voxel is above the threshold",
                       greatest);
    if (vf_dose_is_relative(in) != vf_dose_is_relative(reference))
        vf_plan_warn(vf_job_plan(job),
                     "only one of the doses was stored as relative; scale it with `math` unless "
                     "that has been done");

    const vf_grid upright = vf_grid_with_upright_flat_axes(&vf_image_shape(in)->grid);
    const vf_affine to_world = vf_grid_index_to_world(&vf_image_shape(reference)->grid);
    const vf_affine to_index = vf_grid_world_to_index(&upright);
    const vf_affine map = vf_affine_then(&to_world, &to_index);
    vf_image_set_meta(vf_job_output(job, MAP), VF_UNITS_KEY, NULL);
    VF_TRY(search(job, g, &map, full_dose));
    return sum_up(job, &map, full_dose);
}

const vf_filter vf_filter_gamma = {
    VF_FILTER_ABI,
    .name = "gamma",
    .summary = "Compare two doses by the gamma index, in 2D or 3D",
    .details = "Each voxel of the reference gets the least gamma over all points of the other "
               "dose, which is interpolated linearly and may have another grid. The result is at "
               "most 0.002 above that least value. A voxel passes if its gamma is at most 1. The "
               "summary has the columns pass_percent, voxels, passed, outside, mean, max and "
               "normalization, and frame for 4D data. outside counts the voxels that lie beyond "
               "the other dose's grid.",
    .reference = "pymedphys.gamma, as its interp_fraction grows",
    .example = "gamma scan scan percent=2 distance=2",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "The dose to evaluate, which is searched", .scalar = true },
                 { "reference", VF_IMAGE, "The dose whose voxels are judged", .scalar = true,
                   .any_grid = true }),
    .outputs =
        VF_PORTS({ "out", VF_IMAGE, "Gamma on the reference's grid, and NaN below the threshold" },
                 { "summary", VF_TABLE, "One row, with the pass rate" }),
    .params = params,
    .args_size = sizeof(struct gamma),
    .flags = VF_ON_SECOND_GRID,
    .check = check,
    .plan = plan,
    .run = run,
};
