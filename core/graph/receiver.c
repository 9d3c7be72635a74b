/* The sink that hands a result to the caller of vf_pipeline_receive. */
#include "core/graph/graph.h"

static vf_status run(vf_job *job, const void *args)
{
    const vf_receiver *receiver = args;
    const vf_result result = {
        .output = receiver->output,
        .image = vf_job_input(job, 0),
        .table = (vf_table *)vf_job_input_table(job, 0),
        .mesh = vf_job_input_mesh(job, 0),
        .frame = vf_job_frame(job),
        .frames = vf_plan_frames(vf_job_plan(job)),
        .value = vf_job_input_value(job, 0),
    };
    if (!receiver->receive(receiver->user, &result))
        return vf_fail(vf_job_error(job), VF_ECANCELLED, "the run was cancelled");
    return VF_OK;
}

const vf_filter vf_receiving_filter = {
    VF_FILTER_ABI,
    .name = "result",
    .inputs = VF_PORTS({ "in", VF_ANY_KIND, "What the caller asked for" }),
    .flags = VF_ON_HOST,
    .run = run,
};
