#include "filters/registration/deformable/search.h"

#include "deform_search.cl.h"

enum { REACH = 4 }; /* in voxels of the level, each way */

/* Descriptors differ by 0 to 1. These are the costs of no partner, and of a shift's squared length.
 */
#define UNMATCHED_COST 0.2
#define COST_OF_MOVING 0.003

/* The choice is coupled to its own smoothed copy ever more firmly, as in Siebert's ConvexAdam. */
vf_status vf_search_shifts(vf_job *job, const vf_levels *levels, int index, vf_node_field *field)
{
    static const double couplings[] = { 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1 };
    vf_coded_level images;
    VF_TRY(vf_code_level(job, levels, index, true, &images));
    vf_raster cells = field->cells, tall = cells;
    int32_t reach[3], shifts = 1;
    for (int axis = 0; axis < 3; axis++) {
        reach[axis] = MIN(REACH, images.level->size[VF_MOVING].size[axis] / 2);
        shifts *= 2 * reach[axis] + 1;
    }
    tall.size[2] *= shifts;

    vf_program *program = vf_raster_program(job, deform_search_cl);
    vf_buffer *own = vf_raster_scratch(job, tall, 1), *pooled = vf_raster_scratch(job, tall, 1);
    VF_TRY(VF_LAUNCH(program, "compare_shifts", vf_raster_range(job, program, tall, 100),
                     VF_CODED_LEVEL(images), VF_RASTER(cells), VF_INT3(reach), VF_RASTER(tall),
                     VF_FLOAT(UNMATCHED_COST), VF_OUT(own)));
    VF_TRY(VF_LAUNCH(program, "pool_costs", vf_raster_range(job, program, tall, 27), VF_IN(own),
                     VF_RASTER(cells), VF_RASTER(tall), VF_OUT(pooled)));
    for (size_t i = 0; i < G_N_ELEMENTS(couplings); i++) {
        VF_TRY(VF_LAUNCH(program, "choose_shifts", vf_raster_range(job, program, cells, shifts),
                         VF_IN(pooled), VF_IN(field->shifts), VF_RASTER(cells), VF_INT3(reach),
                         VF_FLOAT(couplings[i]), VF_FLOAT(COST_OF_MOVING), VF_OUT(field->spare)));
        VF_TRY(vf_field_set_smoothly(job, field, field->spare));
    }
    vf_job_discard(job, own);
    vf_job_discard(job, pooled);
    return VF_OK;
}
