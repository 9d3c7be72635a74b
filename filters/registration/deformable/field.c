#include "filters/registration/deformable/field.h"

#include "deform_field.cl.h"

#include <voxflow/call.h>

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

vf_status vf_field_set_smoothly(vf_job *job, vf_node_field *field, vf_buffer *shifts)
{
    return blur(job, field, shifts, 3, field->shifts);
}

vf_status vf_field_unfold(vf_job *job, vf_node_field *field, double least_jacobian, bool *succeeded)
{
    enum { PASSES = 6, MOST_ROUNDS = 60 };
    vf_buffer *heat = vf_raster_zeros(job, field->cells, 1);
    vf_buffer *new_heat = vf_raster_scratch(job, field->cells, 1);
    *succeeded = false;
    for (int round = 0; round < MOST_ROUNDS && !*succeeded; round++) {
        double spread = 1 - 0.7 / (1 + 0.2 * round); /* wider for a fold that resists */
        vf_buffer *report = NULL;
        for (int i = 0; i < PASSES; i++) {
            /* The last pass only looks: its result stays in the spare buffer. */
            if (i > 0)
                exchange(&field->shifts, &field->spare);
            vf_job_discard(job, report);
            report = vf_job_zeros(job, sizeof(int32_t));
            VF_TRY(VF_LAUNCH(field->program, "unfold", range_of(job, field, 60),
                             VF_IN(field->shifts), VF_IN(heat), VF_RASTER(field->cells),
                             VF_FLOAT(least_jacobian), VF_FLOAT(spread), VF_INOUT(report),
                             VF_OUT(field->spare), VF_OUT(new_heat)));
            exchange(&heat, &new_heat);
        }
        const int32_t *nearly_folds = NULL;
        VF_TRY(vf_job_read(job, report, (const void **)&nearly_folds));
        *succeeded = !*nearly_folds;
    }
    return VF_OK;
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
