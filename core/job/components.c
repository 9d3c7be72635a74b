/* Runs a filter that is written for one component on each in turn. */
#include "components.cl.h"
#include "core/job/job.h"

vf_status vf_job_copy_component(vf_job *job, vf_image *from, int from_index, vf_image *to,
                                int to_index)
{
    const vf_shape *source = vf_image_shape(from), *target = vf_image_shape(to);
    static const vf_type by_size[] = { [1] = VF_U8, [2] = VF_U16, [4] = VF_U32, [8] = VF_U64 };
    vf_program *program = vf_job_program(job, 1);
    vf_program_define_type(program, "T", by_size[vf_type_size(source->type)]);
    vf_program_add(program, components_cl);
    int64_t count = vf_grid_voxels(&source->grid);
    return VF_LAUNCH(program, "copy_component", vf_program_spans(program, count),
                     VF_IN(vf_image_buffer(from)), VF_INT(source->components), VF_INT(from_index),
                     VF_INOUT(vf_image_buffer(to)), VF_INT(target->components), VF_INT(to_index),
                     VF_LONG(count));
}

vf_status vf_job_execute_components(vf_job *job)
{
    vf_plan single = *job->plan;
    single.inspect = NULL;
    single.inputs[0].components = single.outputs[0].components = 1;
    for (int index = 0; index < job->plan->inputs[0].components; index++) {
        g_auto(vf_job) part = vf_job_child(job, &single);
        vf_image *component = NULL;
        VF_TRY(vf_job_image(&part, &single.inputs[0], &component));
        VF_TRY(vf_job_copy_component(&part, vf_job_input(job, 0), index, component, 0));
        for (int input = 1; input < job->input_count; input++)
            vf_value_set(&part.inputs[input], job->inputs[input]);
        vf_value_set(&part.inputs[0], (vf_value){ VF_IMAGE, .image = component });
        vf_status status = vf_job_execute(&part);
        job->plan->state = single.state; /* the filter may have replaced it */
        job->plan->release_state = single.release_state;
        VF_TRY(status);
        VF_TRY(
            vf_job_copy_component(&part, vf_job_output(&part, 0), 0, vf_job_output(job, 0), index));
    }
    return VF_OK;
}
