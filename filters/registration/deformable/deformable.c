#include "filters/registration/deformable/deformable.h"

#include "core/base/affine.h"
#include "filters/registration/deformable/delivery.h"
#include "filters/registration/deformable/search.h"

#include <voxflow/call.h>

enum { FEWEST_STEPS = 12, MOST_STEPS = 40, TRIAL_VOXELS = 60000, TRIAL_PIXELS = 4000 };

/* Scans of one contrast reach 0.8 or more, even of two people. */
#define LEAST_AGREEMENT 0.73
/* A small finest level gets more than the fewest steps, until it has visited so many voxels. */
#define FINEST_VISITS 2e6
#define FINEST_GAIN 5.0
#define COARSE_GAIN 9.0
#define SLICE_GAIN 2.5
#define DECAY 0.002 /* keeps what nothing holds from drifting */
/* A level shows little but outlines if no axis has so many voxels. */
#define DETAILED 50.0

/* A thumbnail has only a few voxels to move across. */
static double most_steps(const vf_levels *levels)
{
    return MAX((double)vf_raster_voxels(levels->level[0].size[VF_FIXED]) / 100, 4);
}

/*
 * Two outlines need not be those of one organ, so the field is stiffer on a level without detail.
 * It is also stiffer where the evidence is weak: across contrasts, and in a slice.
 */
static vf_descent descent_on(const vf_levels *levels, int index, vf_similarity metric)
{
    vf_raster size = levels->level[index].size[VF_FIXED];
    bool is_slice = size.size[2] == 1;
    double detail = index ? MIN(vf_raster_longest(size) / DETAILED, 1) : 1;
    double share = metric == VF_SIMILARITY_CORRELATION || is_slice ? detail : detail * detail;
    double steps = index ? MOST_STEPS : FINEST_VISITS / (double)vf_raster_voxels(size);
    steps = MIN(CLAMP(steps, FEWEST_STEPS, MOST_STEPS), most_steps(levels));
    double gain = index ? COARSE_GAIN : FINEST_GAIN;
    return (vf_descent){
        .steps = (int)steps,
        .gain = share * (is_slice ? SLICE_GAIN : gain),
        .blurs = is_slice,
        .decay = detail < 1 ? DECAY : 0,
    };
}

/* The finest of the small levels. On a finer one, noise and two people's differences hide a
 * contrast. */
static int trial_level(const vf_levels *levels)
{
    int index = MIN(1, levels->count - 1);
    int64_t most = levels->level[0].size[VF_FIXED].size[2] > 1 ? TRIAL_VOXELS : TRIAL_PIXELS;
    while (index < levels->count - 1 &&
           vf_raster_voxels(levels->level[index].size[VF_FIXED]) > most)
        index++;
    return index;
}

/* Contrasts can only be compared where the images are aligned, so descriptors do that roughly. */
static vf_status compare_contrasts(vf_job *job, const vf_levels *levels, const vf_node_field *start,
                                   bool *agree)
{
    int first = levels->count - 1, last = trial_level(levels);
    vf_node_field field = vf_field_start(job, start->cells);
    VF_TRY(vf_field_set_smoothly(job, &field, start->shifts));
    for (int index = first; index >= last; index--) {
        if (index < first)
            VF_TRY(vf_field_refine(job, &field, levels->level[index].cells));
        vf_forces forces;
        vf_descent descent = descent_on(levels, index, VF_SIMILARITY_DESCRIPTOR);
        descent.steps = (descent.steps + 2) / 3;
        VF_TRY(vf_forces_start(job, levels, index, VF_SIMILARITY_DESCRIPTOR, &forces));
        VF_TRY(vf_field_descend(job, &field, &forces, descent));
    }
    double agreement = 0;
    VF_TRY(vf_find_agreement(job, levels, last, field.shifts, &agreement));
    *agree = agreement > LEAST_AGREEMENT;
    return VF_OK;
}

/* Across contrasts, correlation matches the wrong outlines on all but the finest level. */
static vf_similarity metric_on(int index, vf_similarity wanted, bool contrasts_agree)
{
    if (wanted == VF_SIMILARITY_INFORMATION || wanted == VF_SIMILARITY_DESCRIPTOR)
        return wanted;
    bool correlates = contrasts_agree || (wanted == VF_SIMILARITY_CORRELATION && index == 0);
    return correlates ? VF_SIMILARITY_CORRELATION : VF_SIMILARITY_DESCRIPTOR;
}

/* The levels are freed before the field is delivered. */
double vf_deformable_bytes(const vf_grid *fixed)
{
    enum { BYTES_FOR_LEVELS = 40, BYTES_FOR_NODES = 3 }; /* for each voxel of the finest level */
    double voxels = (double)vf_grid_voxels(fixed), finest = MIN(voxels, VF_MOST_LEVEL_VOXELS);
    return MAX(BYTES_FOR_LEVELS * finest, BYTES_FOR_NODES * finest + 3 * sizeof(float) * voxels);
}

vf_status vf_register_deformable(vf_job *job, const vf_registration_problem *problem,
                                 vf_transform **out, double *least_jacobian)
{
    vf_levels levels;
    VF_TRY(vf_make_levels(job, problem, &levels));
    int first = levels.count - 1;
    vf_node_field field = vf_field_start(job, levels.level[first].cells);
    VF_TRY(vf_search_shifts(job, &levels, first, &field));
    bool contrasts_agree = false;
    if (problem->metric == VF_SIMILARITY_AUTO || problem->metric == VF_SIMILARITY_CORRELATION)
        VF_TRY(compare_contrasts(job, &levels, &field, &contrasts_agree));
    VF_FOR_EACH_ITERATION(step, job, levels.count) {
        int index = first - (int)vf_job_iteration(step);
        if (index < first)
            VF_TRY(vf_field_refine(job, &field, levels.level[index].cells));
        vf_similarity metric = metric_on(index, problem->metric, contrasts_agree);
        vf_forces forces;
        VF_TRY(vf_forces_start(step, &levels, index, metric, &forces));
        for (int side = 0; side < 2; side++)
            vf_job_discard(job, levels.level[index].values[side]);
        VF_TRY(vf_field_descend(step, &field, &forces, descent_on(&levels, index, metric)));
    }

    vf_transform_step steps[] = { { VF_STEP_FIELD },
                                  { VF_STEP_AFFINE, .affine = problem->affine } };
    VF_TRY(vf_deliver_field(job, &field, &levels.to_world, &vf_image_shape(problem->fixed)->grid,
                            problem->dims, &steps[0].vectors, least_jacobian));
    *least_jacobian *= fabs(vf_affine_determinant(&problem->affine));
    return vf_transform_new(problem->dims, steps, G_N_ELEMENTS(steps), out, vf_job_error(job));
}
