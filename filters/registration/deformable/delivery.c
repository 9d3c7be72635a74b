#include "filters/registration/deformable/delivery.h"

#include "filters/transforms/shifts.h"

#define LEAST_JACOBIAN 0.02
#define LEAST_AT_CORNERS 0.025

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

vf_status vf_deliver_field(vf_job *job, vf_node_field *field, const vf_affine *to_world,
                           const vf_grid *grid, int dims, vf_image **out, double *least_jacobian)
{
    enum { MOST_ROUNDS = 5 };
    const vf_affine voxels_to_nodes = {
        { { 0.5, 0, 0, -0.25 }, { 0, 0.5, 0, -0.25 }, { 0, 0, 0.5, -0.25 } }
    };
    vf_affine grid_to_world = vf_grid_index_to_world(grid), to_voxels = vf_affine_invert(to_world);
    to_voxels = vf_affine_then(&grid_to_world, &to_voxels);
    vf_affine to_nodes = vf_affine_then(&to_voxels, &voxels_to_nodes);
    vf_raster size = vf_raster_of_grid(grid);
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_F32, dims }, out));

    /* Voxels that are longer than the cells can still fold, and then the field must be tamer. */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool is_unfolded = false;
        VF_TRY(vf_field_unfold(job, field, LEAST_AT_CORNERS * (1 << round), &is_unfolded));
        if (!is_unfolded)
            break;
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
