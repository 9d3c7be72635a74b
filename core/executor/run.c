#include "core/executor/run.h"

#include "core/base/sized.h"
#include "core/device/device.h"
#include "core/executor/frames/live.h"
#include "core/executor/frames/pull.h"
#include "core/executor/memory/memory_plan.h"
#include "core/executor/memory/placement.h"
#include "core/executor/overwriting.h"
#include "core/executor/schedule/schedule.h"
#include "core/job/losses.h"
#include "core/job/progress.h"
#include "core/registry/registry.h"

#include <inttypes.h>

static vf_status read_options(vf_pipeline *p, const vf_run_options *given, vf_run_options *options,
                              vf_error **err)
{
    VF_TRY(vf_sized_copy(options, sizeof *options, given, "VF_RUN_OPTIONS", err));
    p->warnings = (vf_warnings){ options->warning, options->user };
    return VF_OK;
}

static const vf_script_param *first_unset_param(const vf_pipeline *p)
{
    for (guint i = 0; i < p->script->params->len; i++) {
        const vf_script_param *param = &g_array_index(p->script->params, vf_script_param, i);
        if (!param->value.text)
            return param;
    }
    return NULL;
}

static GPtrArray *sinks_to_run(const vf_pipeline *p)
{
    GPtrArray *sinks = g_ptr_array_new();
    FOR_EACH_NODE(node, p->nodes) {
        if (vf_node_is_sink(node) && !(node->plan.filter->flags & VF_VIEWER_ONLY))
            g_ptr_array_add(sinks, node);
    }
    return sinks;
}

static vf_status plan_memory(vf_pipeline *p, vf_run_options options, vf_error **err)
{
    g_auto(vf_run) run = { p, options, err, g_new0(vf_task, p->order->len) };
    g_autoptr(GPtrArray) sinks = sinks_to_run(p);
    vf_run_schedule(&run, sinks);
    VF_TRY(vf_run_plan_host_memory(&run));
    /* A pipeline may well be checked on a machine that lacks its devices. */
    bool asks_devices = options.device || !vf_run_fits_any_device(&run);
    if (asks_devices && vf_run_choose_devices(&run, NULL) == VF_OK)
        VF_TRY(vf_run_plan_device_memory(&run));
    return VF_OK;
}

vf_status vf_pipeline_check(vf_pipeline *p, const vf_run_options *options, vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(vf_graph_check(p, &chosen, err));
    VF_TRY(plan_memory(p, chosen, err));
    const vf_script_param *unset = first_unset_param(p);
    if (unset)
        vf_warn(&p->warnings,
                "param '%s' has no value, so what depends on it is only partly checked",
                unset->name);
    return VF_OK;
}

static vf_status check_for_run(vf_pipeline *p, const vf_run_options *options, vf_error **err)
{
    VF_TRY(vf_graph_link(p, err));
    const vf_script_param *unset = first_unset_param(p);
    if (unset) {
        vf_fail(err, VF_EUSAGE, "param '%s' has no value; give it as %s=VALUE", unset->name,
                unset->name);
        return vf_place_error(&unset->place, VF_EUSAGE, err);
    }
    return vf_graph_check(p, options, err);
}

/* Plugins and networks may reach a GPU in ways of their own. */
static bool may_want_gpu(const vf_node *node)
{
    const vf_filter *filter = node->plan.filter;
    return node->device || filter->flags & VF_BRINGS_OWN_RUNTIME || vf_filter_plugin(filter);
}

vf_status vf_pipeline_needs_no_gpu(vf_pipeline *p, const vf_run_options *options, bool *out,
                                   vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(check_for_run(p, &chosen, err));
    g_auto(vf_run) run = { p, chosen, err, g_new0(vf_task, p->order->len) };
    g_autoptr(GPtrArray) sinks = sinks_to_run(p);
    /* Without a sink, any output may be asked for. */
    vf_run_schedule(&run, sinks->len ? sinks : p->order);
    *out = vf_choice_means_cpu(run.options.device, run.work);
    FOR_EACH_NODE(node, p->order)
        *out &= !may_want_gpu(node);
    return VF_OK;
}

static bool outlasts(const vf_node *node, const vf_task *task, vf_status failure)
{
    if (!vf_node_streams(node))
        return node->computed && task->kept;
    return failure == VF_ECANCELLED || failure == VF_EENDED || vf_node_is_live_source(node);
}

/* After a failure, half-done nodes start afresh, and their unfinished files vanish. */
static void finish(vf_run *run, vf_status status)
{
    if (run->opener)
        g_thread_join(run->opener);
    vf_error_free(run->opener_error);
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_task *task = vf_task_of(run, node);
        vf_plan_report_losses(&node->plan);
        if (task->needed && status != VF_OK && !outlasts(node, task, status))
            vf_node_reset(node);
        else if (task->needed && !task->kept)
            vf_node_drop_outputs(node);
    }
}

static void watch_nodes(vf_pipeline *p, const vf_watcher *watcher)
{
    FOR_EACH_NODE(node, p->order)
        node->plan.watcher = watcher;
}

static vf_status run_targets(vf_pipeline *p, vf_run_options options, const GPtrArray *targets,
                             int64_t frame, vf_error **err)
{
    g_auto(vf_run) run = { p, options, err, g_new0(vf_task, p->order->len) };
    FOR_EACH_NODE(node, p->order)
        node->cost = (vf_cost){ 0 };
    vf_run_schedule(&run, targets);
    VF_TRY(vf_run_plan_host_memory(&run));
    vf_run_start_opening(&run);
    vf_run_find_overwriters(&run);
    /* What a stated limit rules out is refused before anything is read. */
    vf_status status = options.device_bytes ? vf_run_await_devices(&run) : VF_OK;
    run.progress.tell = options.progress;
    run.progress.user = options.user;
    vf_watcher watcher = { options.progress ? vf_progress_goes_on : NULL, &run.progress,
                           &p->live.must_end };
    watch_nodes(p, &watcher);
    for (guint i = 0; i < targets->len && status == VF_OK; i++)
        status = vf_run_pull(&run, targets->pdata[i], frame);
    status = vf_run_finish_overwriters(&run, status);
    watch_nodes(p, NULL);
    finish(&run, status);
    return status;
}

vf_status vf_pipeline_run(vf_pipeline *p, const vf_run_options *options, vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(check_for_run(p, &chosen, err));
    g_autoptr(GPtrArray) sinks = sinks_to_run(p);
    if (sinks->len == 0)
        vf_warn(&p->warnings, "%s",
                p->author.without_sinks
                    ? p->author.without_sinks
                    : "the pipeline has no `write` line, so there is nothing to do");
    vf_status status = run_targets(p, chosen, sinks, 0, err);
    vf_pipeline_close_streams(p);
    return status;
}

vf_status vf_pipeline_frames(vf_pipeline *p, const char *output, const vf_run_options *options,
                             vf_frames *out, vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(check_for_run(p, &chosen, err));
    vf_edge edge = { 0 };
    VF_TRY(vf_graph_find_output(p, output, &edge, err));
    *out = vf_node_streams(edge.from) ? edge.from->plan.frames : (vf_frames){ 0 };
    return VF_OK;
}

static vf_status pull_value(vf_pipeline *p, const char *output, vf_kind kind, int64_t frame,
                            const vf_run_options *options, vf_value *value, vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(check_for_run(p, &chosen, err));
    vf_edge edge = { 0 };
    VF_TRY(vf_graph_find_output(p, output, &edge, err));
    if (!(vf_node_output_kind(edge.from, edge.port) & kind)) {
        g_autofree char *wanted = vf_kind_text(kind);
        return vf_fail(err, VF_EUSAGE, "'%s' is no %s", output, wanted);
    }
    int64_t frames = vf_node_streams(edge.from) ? edge.from->plan.frames.count : 1;
    if (frame < 0 || frame >= frames)
        return vf_fail(err, VF_EUSAGE, "'%s' has frames 0 to %" PRId64 ", not %" PRId64, output,
                       frames - 1, frame);

    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    g_ptr_array_add(targets, edge.from);
    VF_TRY(run_targets(p, chosen, targets, frame, err));
    vf_value_set(value, edge.from->outputs[edge.port]);
    return VF_OK;
}

vf_status vf_pipeline_value(vf_pipeline *p, const char *output, int64_t frame,
                            const vf_run_options *options, vf_value *out, vf_error **err)
{
    vf_value value = { 0 };
    VF_TRY(pull_value(p, output, VF_ANY_KIND, frame, options, &value, err));
    *out = value;
    return VF_OK;
}

vf_status vf_pipeline_image(vf_pipeline *p, const char *output, int64_t frame,
                            const vf_run_options *options, vf_image **out, vf_error **err)
{
    vf_value value = { 0 };
    VF_TRY(pull_value(p, output, VF_IMAGE, frame, options, &value, err));
    *out = value.image;
    return VF_OK;
}

vf_status vf_pipeline_table(vf_pipeline *p, const char *output, int64_t frame,
                            const vf_run_options *options, vf_table **out, vf_error **err)
{
    vf_value value = { 0 };
    VF_TRY(pull_value(p, output, VF_TABLE, frame, options, &value, err));
    *out = value.table;
    return VF_OK;
}

vf_status vf_pipeline_mesh(vf_pipeline *p, const char *output, int64_t frame,
                           const vf_run_options *options, vf_mesh **out, vf_error **err)
{
    vf_value value = { 0 };
    VF_TRY(pull_value(p, output, VF_MESH, frame, options, &value, err));
    *out = value.mesh;
    return VF_OK;
}

vf_status vf_pipeline_receive(vf_pipeline *p, const char *const *outputs,
                              const vf_run_options *options, vf_receive_fn *receive, vf_error **err)
{
    vf_run_options chosen;
    VF_TRY(read_options(p, options, &chosen, err));
    VF_TRY(check_for_run(p, &chosen, err));
    g_autoptr(GPtrArray) sinks = g_ptr_array_new();
    vf_status status =
        vf_graph_add_receivers(p, outputs, (vf_receiver){ receive, chosen.user }, sinks, err);
    if (status == VF_OK)
        status = vf_graph_check(p, &chosen, err);
    if (status == VF_OK) {
        status = run_targets(p, chosen, sinks, 0, err);
        vf_pipeline_close_streams(p);
    }
    vf_graph_remove_receivers(p, sinks);
    return status;
}
