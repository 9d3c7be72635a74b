#include "filters/registration/deformable/deformable.h"

#include "core/base/affine.h"
#include "filters/registration/deformable/search.h"

#include <voxflow/call.h>

#define FEWEST_STEPS 12
#define MOST_STEPS 40
/* A small finest level gets more than the fewest steps, until it has visited so many voxels. */
#define FINEST_VISITS 2e6
#define FINEST_GAIN 5.0
#define COARSE_GAIN 9.0
#define SLICE_GAIN 2.5
#define DECAY 0.002
/* A level shows little but outlines if no axis has so many voxels. */
#define DETAILED 50.0

/*
 * Two outlines need not be those of one organ, so the field is stiffer on a level without detail.
 * It is also stiffer where the evidence is weak: across contrasts, and in a slice.
 */
static vf_descent descent_on(const vf_levels *levels, int index, vf_similarity metric)
{
    vf_raster size = levels->level[index].size[VF_FIXED];
    bool is_slice = size.size[2] == 1;
    double detail = index ? MIN(vf_raster_longest(size) / DETAILED, 1) : 1;
    double share = metric == VF_SIMILARITY_CORRELATION ? detail : detail * detail;
    double steps = index ? MOST_STEPS : FINEST_VISITS / (double)vf_raster_voxels(size);
    return (vf_descent){
        .steps = (int)CLAMP(steps, FEWEST_STEPS, MOST_STEPS),
        .gain = share * (is_slice ? SLICE_GAIN
                         : index  ? COARSE_GAIN
                                  : FINEST_GAIN),
        .blurs = is_slice,
        .decay = detail < 1 ? DECAY : 0,
    };
}

vf_status vf_register_deformable(vf_job *job, const vf_registration_problem *problem,
                                 vf_transform **out, double *least_jacobian)
{
    vf_levels levels;
    VF_TRY(vf_make_levels(job, problem, &levels));
    int first = levels.count - 1;
    vf_node_field field = vf_field_start(job, levels.level[first].cells);
    VF_FOR_EACH_ITERATION(step, job, levels.count) {
        int index = first - (int)vf_job_iteration(step);
        if (index < first)
            VF_TRY(vf_field_refine(job, &field, levels.level[index].cells));
        else
            VF_TRY(vf_search_shifts(step, &levels, index, &field));
        vf_forces forces;
        VF_TRY(vf_forces_start(step, &levels, index, problem->metric, &forces));
        for (int side = 0; side < 2; side++)
            vf_job_discard(job, levels.level[index].values[side]);
        VF_TRY(
            vf_field_descend(step, &field, &forces, descent_on(&levels, index, problem->metric)));
    }

    vf_transform_step steps[] = { { VF_STEP_FIELD },
                                  { VF_STEP_AFFINE, .affine = problem->affine } };
    VF_TRY(vf_field_deliver(job, &field, &levels.to_world, &vf_image_shape(problem->fixed)->grid,
                            problem->dims, &steps[0].vectors, least_jacobian));
    *least_jacobian *= fabs(vf_affine_determinant(&problem->affine));
    return vf_transform_new(problem->dims, steps, G_N_ELEMENTS(steps), out, vf_job_error(job));
}
