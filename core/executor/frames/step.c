#include "core/executor/frames/step.h"

#include "core/device/commands.h"
#include "core/executor/memory/fitting.h"
#include "core/executor/memory/placement.h"
#include "core/executor/memory/settling.h"
#include "core/executor/memory/tiles.h"
#include "core/job/execute.h"
#include "core/job/need.h"
#include "core/job/progress.h"
#include "core/job/voxel.h"
#include "core/memory/buffer.h"
#include "core/registry/registry.h"

static const vf_value *value_on(const vf_node *node, int input)
{
    static const vf_value left_out = { 0 };
    const vf_edge *edge = vf_node_input(node, input);
    return edge ? &edge->from->outputs[edge->port] : &left_out;
}

static vf_status await_inputs(vf_job *job)
{
    for (int input = 0; input < job->input_count; input++) {
        vf_image *image = vf_job_input(job, input);
        if (image && !vf_job_port(job, input)->grid_only)
            VF_TRY(vf_job_await(job, vf_image_buffer(image)));
    }
    return VF_OK;
}

static vf_status execute(vf_run *run, vf_node *node, vf_job *job)
{
    if (job->site.device) {
        VF_TRY(vf_job_keep_pace(job));
        run->progress.device = job->site.device;
    } else if (!node->receiver.receive) {
        VF_TRY(await_inputs(job));
    }
    VF_TRY(vf_run_execute_fitted(run, node, job));
    if (job->site.device && run->options.profile)
        VF_TRY(vf_device_finish(job->site.device, run->err));
    return VF_OK;
}

/* The job has its inputs already. */
static vf_status run_job(vf_run *run, vf_node *node, vf_job *job, int64_t frame)
{
    vf_task *task = vf_task_of(run, node);
    double compile_ms = 0;
    job->plan = &node->plan;
    job->args = vf_node_args(node);
    job->site = vf_site_on(node->plan.filter->flags & VF_ON_HOST ? NULL : task->device);
    job->compile_ms = &compile_ms;
    job->frame = node->plan.frames.count ? frame : 0;
    for (int output = 0; task->has_gathered && output < VF_MAX_OUTPUTS; output++)
        vf_value_set(&job->outputs[output], node->outputs[output]);
    vf_node_drop_outputs(node);

    vf_traffic before = vf_thread_traffic();
    gint64 start = g_get_monotonic_time();
    VF_TRY(vf_node_error(node, NULL, execute(run, node, job), run->err));
    vf_cost *cost = &node->cost;
    double ms = (double)(g_get_monotonic_time() - start) / 1000;
    cost->ms += MAX(ms - compile_ms - vf_run_collect_tiles(run), 0);
    cost->compile_ms += compile_ms;
    cost->uploaded += vf_thread_traffic().uploaded - before.uploaded;
    cost->downloaded += vf_thread_traffic().downloaded - before.downloaded;
    cost->device = job->site.device;
    cost->runs++;

    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        vf_value_set(&node->outputs[output], job->outputs[output]);
    task->has_gathered = vf_node_gathers(node);
    node->computed = !task->has_gathered || vf_job_is_last_frame(job);
    node->frame = frame;
    return VF_OK;
}

static vf_status run_alone(vf_run *run, vf_node *node, int64_t frame)
{
    g_auto(vf_job) job = { .input_count = node->plan.input_count };
    for (int input = 0; input < job.input_count; input++)
        vf_value_set(&job.inputs[input], *value_on(node, input));
    return run_job(run, node, &job, frame);
}

/* The stage's source for one input: an earlier stage, or an input of the job. -1 if it is full. */
static int find_source(vf_job *job, GPtrArray *chain, const vf_node *node, int input)
{
    guint stage = 0;
    if (g_ptr_array_find(chain, vf_node_input(node, input)->from, &stage))
        return VF_MAX_INPUTS + (int)stage;
    const vf_value *value = value_on(node, input);
    for (int known = 0; known < job->input_count; known++) {
        if (job->inputs[known].image == value->image)
            return known;
    }
    if (job->input_count == VF_MAX_INPUTS)
        return -1;
    vf_value_set(&job->inputs[job->input_count], *value);
    return job->input_count++;
}

/* Metadata follow first inputs, so the job's must be the one that the last node's lead back to. */
static void take_first_input(vf_job *job, GPtrArray *chain)
{
    const vf_node *node = chain->pdata[chain->len - 1];
    for (int source; (source = find_source(job, chain, node, 0)) >= VF_MAX_INPUTS;)
        node = chain->pdata[source - VF_MAX_INPUTS];
}

static vf_status run_chain(vf_run *run, GPtrArray *chain, int64_t frame)
{
    vf_node *root = chain->pdata[chain->len - 1];
    vf_stage stages[VF_MAX_STAGES];
    g_auto(vf_job) job = { .stages = stages };
    take_first_input(&job, chain);
    bool fits = true;
    FOR_EACH_NODE(node, chain) {
        vf_stage *stage = &stages[job.stage_count++];
        *stage = (vf_stage){ &node->plan, vf_node_args(node) };
        fits &= !node->plan.inspect;
        for (int input = 0; input < node->plan.input_count; input++) {
            stage->sources[input] = find_source(&job, chain, node, input);
            fits &= stage->sources[input] >= 0;
        }
    }
    if (!fits || !vf_stages_fit_one_kernel(stages, job.stage_count)) {
        FOR_EACH_NODE(node, chain) {
            /* An inspection further up may have marked its input as labels. */
            VF_TRY(vf_node_prepare(node, true, run->err));
            VF_TRY(run_alone(run, node, frame));
        }
        return VF_OK;
    }

    VF_TRY(run_job(run, root, &job, frame));
    FOR_EACH_NODE(node, chain) {
        if (node != root)
            node->cost = (vf_cost){ root->cost.runs, root->cost.device, .fused_into = root };
    }
    return VF_OK;
}

vf_status vf_run_step(vf_run *run, vf_node *node, int64_t frame)
{
    vf_task *task = vf_task_of(run, node);
    if (node->plan.frames.count == VF_OPEN_ENDED)
        run->progress.open_frames = frame + 1;
    if (!vf_progress_begin_job(&run->progress, vf_node_name(node), task->step->len))
        return vf_fail(run->err, VF_ECANCELLED, "the run was cancelled");

    /* Only sources go ahead, so that nothing is written by a run that finds no device. */
    if (node->plan.input_count > 0 || !(node->plan.filter->flags & VF_ON_HOST))
        VF_TRY(vf_run_await_devices(run));
    FOR_EACH_NODE(member, task->step) {
        if (member != node)
            vf_node_drop_outputs(member);
        VF_TRY(vf_node_prepare(member, !task->has_gathered, run->err));
    }
    if (vf_node_gathers(node) && frame < node->plan.first_frame)
        return VF_OK;
    return task->step->len > 1 ? run_chain(run, task->step, frame) : run_alone(run, node, frame);
}

vf_status vf_run_finish_node(vf_run *run, vf_node *node)
{
    vf_task *task = vf_task_of(run, node);
    task->is_finished = true; /* also if this fails, so that it is not tried again */
    g_auto(vf_job) job = { &node->plan, vf_node_args(node), .site = vf_site_on(task->device),
                           .compile_ms = &node->cost.compile_ms, .frame = node->frame };
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        vf_value_set(&job.outputs[output], node->outputs[output]);
    VF_TRY(vf_job_finish(&job));
    VF_TRY(vf_run_settle_outputs(run, node, &job));
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        vf_value_set(&node->outputs[output], job.outputs[output]);
    node->computed = true;
    return VF_OK;
}
