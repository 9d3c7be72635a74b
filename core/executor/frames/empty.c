#include "core/executor/frames/empty.h"

#include "core/executor/frames/step.h"
#include "core/executor/frames/stream.h"
#include "core/executor/memory/placement.h"
#include "core/job/execute.h"
#include "core/job/job.h"
#include "core/registry/registry.h"

bool vf_run_is_empty(const vf_run *run, vf_node *node)
{
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, VF_NODES(node));
    FOR_EACH_NODE(stream, streams) {
        const vf_task *task = vf_task_of(run, stream);
        if (stream->plan.filter->flags & VF_EMITS_FRAMES && task->has_ended && !task->end_frame)
            return true;
    }
    return false;
}

/* `jobs` has one for each rank. */
static vf_status prepare_job(vf_run *run, vf_node *node, vf_job *jobs)
{
    VF_TRY(vf_node_prepare_without_frames(node, run->err));
    vf_job *job = &jobs[node->rank];
    *job = (vf_job){ &node->plan, vf_node_args(node), .input_count = node->plan.input_count,
                     .compile_ms = &node->cost.compile_ms };
    for (int input = 0; input < job->input_count; input++) {
        const vf_edge *edge = vf_node_input(node, input);
        if (!edge)
            continue;
        const vf_node *from = edge->from;
        const vf_value *outputs = vf_node_streams(from) ? jobs[from->rank].outputs : from->outputs;
        vf_value_set(&job->inputs[input], outputs[edge->port]);
    }
    return VF_OK;
}

/* Images without voxels, and tables without rows. What depends on the data is left out. */
static vf_status outline_outputs(vf_node *node, vf_job *job)
{
    const vf_plan *plan = &node->plan;
    for (int output = 0; output < vf_port_count(plan->filter->outputs); output++) {
        if (plan->columns && vf_node_output_kind(node, output) == VF_TABLE) {
            VF_AUTO(vf_table) table = plan->columns(plan, job->args);
            vf_job_set_output_table(job, output, table);
        } else if (node->planned && plan->has_shape[output] && !vf_job_output(job, output)) {
            return VF_ENOMEM;
        }
    }
    return plan->without_frames ? plan->without_frames(job, job->args) : VF_OK;
}

static bool streams_are_tables(const vf_node *sink, vf_job *job)
{
    FOR_EACH_EDGE(edge, sink) {
        if (vf_node_streams(edge->from) && (edge->key || !vf_job_input_table(job, edge->input)))
            return false;
    }
    return true;
}

static const char *find_older_file(void *found, const char *path, bool written)
{
    if (written && !*(char **)found && g_file_test(path, G_FILE_TEST_EXISTS))
        *(char **)found = g_strdup(path);
    return NULL;
}

static vf_status gather_nothing(vf_run *run, vf_node *node, vf_job *job)
{
    vf_plan *plan = &node->plan;
    if (plan->without_frames && vf_job_input(job, 0)) {
        VF_TRY(plan->without_frames(job, job->args));
        return vf_run_finish_node(run, node);
    }
    if (!vf_node_is_sink(node))
        return vf_fail(run->err, VF_EDATA, "the stream has no frames%s",
                       plan->without_frames ? ", and only they could tell their size and type"
                                            : "");
    if (node->planned && streams_are_tables(node, job)) {
        job->site = vf_site_on(vf_task_of(run, node)->device);
        VF_TRY(vf_job_execute(job));
        return vf_job_is_last_frame(job) ? VF_OK : vf_run_finish_node(run, node);
    }
    g_autofree char *older = NULL;
    vf_node_visit_paths(node, find_older_file, &older);
    if (older)
        return vf_fail(run->err, VF_EDATA,
                       "the stream has no frames, so %s would pass for its result; remove it",
                       older);
    vf_plan_warn(plan, "the stream has no frames, so there is no result");
    plan->finishes_last = false;
    return VF_OK;
}

vf_status vf_run_without_frames(vf_run *run, vf_node *gatherer)
{
    VF_TRY(vf_run_await_devices(run));
    g_autoptr(GArray) jobs = g_array_new(FALSE, TRUE, sizeof(vf_job));
    g_array_set_clear_func(jobs, (GDestroyNotify)vf_job_clear);
    g_array_set_size(jobs, run->pipeline->order->len);
    g_autoptr(GPtrArray) streams = vf_run_streams_behind(run, VF_NODES(gatherer));
    FOR_EACH_NODE(node, streams) {
        VF_TRY(prepare_job(run, node, &g_array_index(jobs, vf_job, 0)));
        vf_job *job = &g_array_index(jobs, vf_job, node->rank);
        vf_status status =
            node == gatherer ? gather_nothing(run, node, job) : outline_outputs(node, job);
        VF_TRY(vf_node_error(node, NULL, status, run->err));
    }
    gatherer->computed = true;
    return VF_OK;
}
