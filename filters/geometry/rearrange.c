#include "filters/geometry/rearrange.h"

#include "helpers.cl.h"
#include "rearrange.cl.h"

enum { CPU_SQUARE = 64, GPU_SQUARE = 32, CPU_ROW_PIECE = 1 << 14 };

vf_axis_walk vf_whole_axis(const vf_grid *grid, int source, bool backwards)
{
    int64_t size = grid->size[source];
    return (vf_axis_walk){ source, backwards ? -1 : 1, backwards ? size - 1 : 0, size };
}

vf_rearrangement vf_whole_image(const vf_grid *grid)
{
    vf_rearrangement how = { 0 };
    for (int axis = 0; axis < 3; axis++)
        how.axes[axis] = vf_whole_axis(grid, axis, false);
    return how;
}

static vf_shape rearranged_shape(const vf_shape *in, const vf_rearrangement *how)
{
    vf_shape out = *in;
    double first[3] = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk walk = how->axes[axis];
        first[walk.source] = (double)walk.first;
        out.grid.size[axis] = walk.size;
        out.grid.spacing[axis] = in->grid.spacing[walk.source];
        /* Adding zero turns -0 into 0, which headers show. */
        for (int row = 0; row < 3; row++)
            out.grid.direction[3 * row + axis] =
                walk.step * in->grid.direction[3 * row + walk.source] + 0.0;
    }
    vf_affine to_world = vf_grid_index_to_world(&in->grid);
    vf_affine_apply(&to_world, first, out.grid.origin);
    if (how->axes[2].source != 2)
        out.grid.dims = 3;
    return out;
}

static bool changes_nothing(const vf_shape *in, const vf_shape *out, const vf_rearrangement *how)
{
    bool same = vf_shape_equal(in, out);
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk walk = how->axes[axis];
        same &= walk.source == axis && walk.step == 1 && walk.first == 0 &&
                walk.size == in->grid.size[axis];
    }
    return same;
}

static vf_program *rearrange_program(vf_job *job, vf_type type)
{
    bool gpu = vf_job_is_gpu(job);
    vf_program *program = vf_job_program(job, gpu ? 1 : 16);
    vf_program_define_type(program, "T", vf_unsigned_type_for(type));
    vf_program_define(program, "SQUARE", gpu ? GPU_SQUARE : CPU_SQUARE);
    vf_program_define(program, "FILL_CONSTANT", VF_FILL_CONSTANT);
    vf_program_define(program, "FILL_NEAREST", VF_FILL_NEAREST);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, rearrange_cl);
    return program;
}

/* In voxels. */
static int64_t stride_of(const vf_shape *shape, int axis)
{
    return (axis > 0 ? shape->grid.size[0] : 1) * (axis > 1 ? shape->grid.size[1] : 1);
}

static vf_status copy_rows(vf_job *job, vf_image *in, const vf_rearrangement *how, vf_image *out)
{
    const vf_shape *shape = vf_image_shape(in);
    int64_t walks[3][4];
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk walk = how->axes[axis];
        walks[axis][0] = walk.first;
        walks[axis][1] = walk.step;
        walks[axis][2] = shape->grid.size[walk.source];
        walks[axis][3] = stride_of(shape, walk.source) * shape->components;
    }
    bool gpu = vf_job_is_gpu(job);
    const int64_t *size = vf_image_shape(out)->grid.size;
    const int64_t extent[3] = { gpu ? 256 : CPU_ROW_PIECE, gpu ? 8 : 64, 1 };
    vf_program *program = rearrange_program(job, shape->type);
    return VF_LAUNCH(program, "copy_rows", vf_program_workers(program, vf_tile_count(size, extent)),
                     VF_IMAGE_IN(in), VF_IMAGE_OUT(out), VF_INT3(size), VF_INT3(extent),
                     VF_INT(shape->components), VF_BYTES(walks[0], sizeof walks[0]),
                     VF_BYTES(walks[1], sizeof walks[1]), VF_BYTES(walks[2], sizeof walks[2]),
                     VF_INT(how->fill), VF_TYPED(shape->type, how->outside), VF_TICKET(job));
}

/* The output's axis along which the input's rows run, if `transpose` suits; else 0. */
static int transposed_axis(const vf_shape *in, const vf_rearrangement *how)
{
    int found = 0;
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk walk = how->axes[axis];
        if (walk.size != in->grid.size[walk.source] ||
            walk.first != (walk.step < 0) * (walk.size - 1))
            return 0;
        if (walk.source == 0 && walk.size > 1)
            found = axis;
    }
    return in->components == 1 ? found : 0;
}

static vf_status transpose(vf_job *job, vf_image *in, const vf_rearrangement *how, int row_axis,
                           vf_image *out)
{
    /* The input is read forwards; it is the output that runs backwards, except along its rows. */
    const int axes[3] = { 0, row_axis, 3 - row_axis };
    int64_t size[3], from[4] = { 0 }, to[4] = { 0 };
    for (int k = 0; k < 3; k++) {
        vf_axis_walk walk = how->axes[axes[k]];
        size[k] = walk.size;
        from[k] = stride_of(vf_image_shape(in), walk.source);
        to[k] = stride_of(vf_image_shape(out), axes[k]);
        int64_t *turned = k == 0 ? from : to;
        turned[3] += walk.first * turned[k];
        turned[k] *= walk.step;
    }
    bool gpu = vf_job_is_gpu(job);
    const int64_t side = gpu ? GPU_SQUARE : CPU_SQUARE, extent[3] = { side, side, 1 };
    vf_program *program = rearrange_program(job, vf_image_shape(in)->type);
    return VF_LAUNCH(program, "transpose", vf_program_workers(program, vf_tile_count(size, extent)),
                     VF_IMAGE_IN(in), VF_IMAGE_OUT(out), VF_INT3(size), VF_BYTES(from, sizeof from),
                     VF_BYTES(to, sizeof to), VF_TICKET(job));
}

static vf_status rearrange(vf_job *job, const vf_rearrangement *how)
{
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    /* A second input may lend the output the name of another space. */
    if (!vf_job_input(job, 1) && changes_nothing(vf_image_shape(in), vf_image_shape(out), how)) {
        vf_job_set_output(job, 0, in);
        return VF_OK;
    }
    int row_axis = transposed_axis(vf_image_shape(in), how);
    return row_axis ? transpose(job, in, how, row_axis, out) : copy_rows(job, in, how, out);
}

void vf_plan_rearranged_tiles(vf_plan *plan, const vf_rearrangement *how)
{
    vf_affine map = { 0 };
    int64_t halo[3] = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk walk = how->axes[axis];
        map.m[walk.source][axis] = walk.step;
        map.m[walk.source][3] = (double)walk.first;
        /* A mirror reads as far inside as the output reaches outside, and as far again. */
        int64_t beyond = MAX(-walk.first, walk.first + walk.size -
                                              vf_plan_input(plan, 0)->grid.size[walk.source]);
        halo[walk.source] = how->fill == VF_FILL_MIRROR ? 2 * MAX(beyond, 0) : 0;
    }
    vf_plan_mapped_halo(plan, &map, halo);
}

vf_status vf_plan_rearrange(vf_plan *plan, const vf_rearrangement *how)
{
    *(vf_rearrangement *)vf_plan_new_state(plan, sizeof *how) = *how;
    vf_plan_rearranged_tiles(plan, how);
    vf_shape shape = rearranged_shape(vf_plan_input(plan, 0), how);
    return vf_plan_output(plan, 0, &shape);
}

vf_status vf_run_rearrange(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_rearrangement how = *(const vf_rearrangement *)vf_plan_state(vf_job_plan(job));
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk *walk = &how.axes[axis];
        walk->first +=
            walk->step * vf_job_output_offset(job)[axis] - vf_job_offset(job)[walk->source];
        walk->size = vf_image_shape(vf_job_output(job, 0))->grid.size[axis];
    }
    vf_plan_binary(vf_job_plan(job), vf_image_is_known_binary(vf_job_input(job, 0)) &&
                                         (how.outside == 0 || how.outside == 1));
    return rearrange(job, &how);
}
