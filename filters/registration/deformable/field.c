#include "filters/registration/deformable/field.h"

#include "deform_field.cl.h"
#include "filters/transforms/shifts.h"

#include <voxflow/call.h>

#define LEAST_JACOBIAN 0.02

vf_node_field vf_field_start(vf_job *job, vf_raster cells)
{
    return (vf_node_field){ vf_raster_program(job, deform_field_cl), cells,
                            vf_raster_zeros(job, cells, 3), vf_raster_scratch(job, cells, 3) };
}

static vf_range range_of(const vf_job *job, const vf_node_field *field, double steps)
{
    return vf_raster_range(job, field->program, field->cells, steps);
}

static void exchange(vf_buffer **a, vf_buffer **b)
{
    vf_buffer *first = *a;
    *a = *b;
    *b = first;
}

vf_status vf_field_refine(vf_job *job, vf_node_field *field, vf_raster cells)
{
    vf_node_field coarse = *field;
    *field = (vf_node_field){ coarse.program, cells, vf_raster_zeros(job, cells, 3),
                              vf_raster_scratch(job, cells, 3) };
    VF_TRY(VF_LAUNCH(field->program, "refine", range_of(job, field, 200), VF_IN(coarse.shifts),
                     VF_RASTER(coarse.cells), VF_RASTER(cells), VF_INOUT(field->shifts)));
    vf_job_discard(job, coarse.shifts);
    vf_job_discard(job, coarse.spare);
    return VF_OK;
}

static vf_status blur(vf_job *job, const vf_node_field *field, vf_buffer *in, int channels,
                      vf_buffer *out)
{
    return VF_LAUNCH(field->program, "blur", range_of(job, field, 27 * channels), VF_IN(in),
                     VF_RASTER(field->cells), VF_INT(channels), VF_OUT(out));
}

vf_status vf_field_smooth_spare(vf_job *job, vf_node_field *field)
{
    return blur(job, field, field->spare, 3, field->shifts);
}

static vf_status relax(vf_job *job, vf_node_field *field, double smoothing)
{
    exchange(&field->shifts, &field->spare);
    return VF_LAUNCH(field->program, "relax", range_of(job, field, 60), VF_IN(field->spare),
                     VF_RASTER(field->cells), VF_FLOAT(smoothing), VF_OUT(field->shifts));
}

vf_status vf_field_descend(vf_job *job, vf_node_field *field, vf_forces *forces, vf_descent descent)
{
    vf_buffer *force = vf_raster_scratch(job, field->cells, VF_FORCE_CHANNELS);
    vf_buffer *blurred =
        descent.blurs ? vf_raster_scratch(job, field->cells, VF_FORCE_CHANNELS) : NULL;
    vf_buffer *velocity = vf_raster_zeros(job, field->cells, 3);
    VF_FOR_EACH_ITERATION(step, job, descent.steps) {
        VF_TRY(vf_forces_pull(step, forces, field->shifts, force));
        for (int i = 0; i < descent.blurs; i++) {
            VF_TRY(blur(step, field, force, VF_FORCE_CHANNELS, blurred));
            exchange(&force, &blurred);
        }
        exchange(&field->shifts, &field->spare);
        VF_TRY(VF_LAUNCH(field->program, "advance", range_of(step, field, 180), VF_IN(force),
                         VF_IN(field->spare), VF_RASTER(field->cells), VF_FLOAT(descent.gain),
                         VF_FLOAT(1 - descent.decay), VF_INOUT(velocity), VF_OUT(field->shifts)));
    }
    return VF_OK;
}

static vf_status find_least_jacobian(vf_job *job, vf_program *program, vf_image *vectors,
                                     double *out)
{
    enum { MOST_GROUPS = 512 };
    const vf_shape *shape = vf_image_shape(vectors);
    vf_raster size = vf_raster_of_grid(&shape->grid);
    vf_affine axes = vf_grid_index_to_world(&shape->grid);
    vf_range range = vf_raster_range(job, program, size, 100);
    range.groups[0] = MIN(range.groups[0], MOST_GROUPS);
    size_t count = range.groups[0] * range.items[0];
    vf_buffer *each = vf_job_scratch(job, count * sizeof(float));
    VF_TRY(VF_LAUNCH(program, "least_jacobian", range, VF_IMAGE_IN(vectors), VF_RASTER(size),
                     VF_INT(shape->components), VF_COLUMNS(axes), VF_OUT(each)));
    const float *least = NULL;
    VF_TRY(vf_job_read(job, each, (const void **)&least));
    *out = INFINITY;
    for (size_t i = 0; i < count; i++)
        *out = MIN(*out, least[i]);
    vf_job_discard(job, each);
    return VF_OK;
}

vf_status vf_field_deliver(vf_job *job, vf_node_field *field, const vf_affine *to_world,
                           const vf_grid *grid, int dims, vf_image **out, double *least_jacobian)
{
    enum { OPENINGS = 8, MOST_ROUNDS = 10 };
    const vf_affine voxels_to_nodes = {
        { { 0.5, 0, 0, -0.25 }, { 0, 0.5, 0, -0.25 }, { 0, 0, 0.5, -0.25 } }
    };
    vf_affine grid_to_world = vf_grid_index_to_world(grid), to_voxels = vf_affine_invert(to_world);
    to_voxels = vf_affine_then(&grid_to_world, &to_voxels);
    vf_affine to_nodes = vf_affine_then(&to_voxels, &voxels_to_nodes);
    vf_raster size = vf_raster_of_grid(grid);
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_F32, dims }, out));

    /* The first rounds touch only tight places. Later ones smooth all, which ends any fold. */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (int i = 0; i < OPENINGS << round; i++)
            VF_TRY(relax(job, field, round < 3 ? 0 : 0.1));
        VF_TRY(VF_LAUNCH(field->program, "deliver", vf_raster_range(job, field->program, size, 100),
                         VF_IN(field->shifts), VF_RASTER(field->cells), VF_COLUMNS(to_nodes),
                         VF_COLUMNS(*to_world), VF_RASTER(size), VF_INT(dims), VF_IMAGE_OUT(*out)));
        VF_TRY(find_least_jacobian(job, field->program, *out, least_jacobian));
        if (*least_jacobian >= LEAST_JACOBIAN)
            return VF_OK;
    }
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "the images match only by folding space; check that they show the same anatomy, "
                   "or use model=affine");
}
