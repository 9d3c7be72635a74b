#include "core/job/call.h"

#include "core/base/text.h"
#include "core/job/execute.h"
#include "core/job/job.h"
#include "core/job/need.h"
#include "core/job/recipe.h"
#include "core/job/targets.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"

enum { MOST_NESTED_CALLS = 16 };

struct vf_call {
    const vf_job *caller;
    vf_args *args;
    vf_plan plan; /* holds references to its `values` */
    vf_job job;
};

static void free_call(vf_call *call)
{
    vf_job_clear(&call->job);
    vf_plan_set_state(&call->plan, NULL, NULL);
    vf_plan_set_files(&call->plan, NULL);
    for (int input = 0; input < VF_MAX_INPUTS; input++)
        vf_value_clear(&call->plan.values[input]);
    g_clear_pointer(&call->args, vf_args_free);
    g_free(call);
}
VF_DEFINE_AUTO(vf_call, free_call)

vf_status vf_job_find_filter(vf_job *job, const char *name, const vf_filter **out)
{
    const vf_filter *caller = job->plan->filter;
    VF_TRY(vf_filter_find(name, out, vf_job_error(job)));
    const char *plugin = vf_filter_plugin(*out);
    if (plugin && vf_builtin_filter(name) && (*out == caller || plugin != vf_filter_plugin(caller)))
        *out = vf_builtin_filter(name);
    return VF_OK;
}

/* Up to the last that is present. */
static int count_inputs(const vf_value *inputs)
{
    int count = 0;
    for (int input = 0; inputs && inputs[input].kind; input++)
        count = inputs[input].object ? input + 1 : count;
    return count;
}

static vf_kind kind_of(vf_value value)
{
    return value.object ? value.kind : 0;
}

static bool suit_ports(const vf_filter *filter, const vf_value *inputs, int count)
{
    for (int input = 0; input < MAX(count, vf_port_count(filter->inputs)); input++) {
        const vf_port *port = input < VF_MAX_INPUTS ? vf_filter_input_port(filter, input) : NULL;
        vf_kind kind = input < count ? kind_of(inputs[input]) : 0;
        if (!port || (kind ? !vf_kind_name(kind) || !(port->kind & kind) : !port->optional))
            return false;
    }
    return true;
}

static vf_status take_settings(vf_call *call, const vf_setting *settings, vf_error **err)
{
    call->args = vf_args_new(call->plan.filter);
    call->job.args = vf_args_values(call->args);
    for (const vf_setting *s = settings; s && s->key; s++)
        VF_TRY(vf_args_set(call->args, s->key, s->text ? s->text : vf_number_text(s->number).text,
                           NULL, err));
    return vf_args_complete(call->args, err);
}

static vf_status new_call(vf_job *job, const vf_filter *filter, const vf_value *inputs,
                          const vf_setting *settings, vf_call **out)
{
    vf_error **err = vf_job_error(job);
    int count = count_inputs(inputs);
    if (job->depth == MOST_NESTED_CALLS)
        return vf_fail(err, VF_EUSAGE, "calls of '%s' nest more than %d deep; does it call itself?",
                       filter->name, MOST_NESTED_CALLS);
    if (!filter->outputs)
        return vf_fail(err, VF_EUSAGE, "'%s' gives no image, nor any other value", filter->name);
    if (!suit_ports(filter, inputs, count))
        return vf_fail(err, VF_EUSAGE, "the values given to '%s' do not match its inputs",
                       filter->name);

    VF_AUTO(vf_call) call = g_new0(vf_call, 1);
    call->caller = job;
    call->plan = (vf_plan){ filter, count, .watcher = job->plan->watcher, .err = err,
                            .warnings = job->plan->warnings };
    call->job =
        (vf_job){ &call->plan,          .site = job->site,          .compile_ms = job->compile_ms,
                  .input_count = count, .depth = job->depth + 1,    .tiling = job->tiling,
                  .node = job->node,    .is_pinned = job->is_pinned };
    VF_TRY(take_settings(call, settings, err));
    for (int input = 0; input < count; input++) {
        call->plan.input_kinds[input] = kind_of(inputs[input]);
        if (call->plan.input_kinds[input] == VF_IMAGE)
            call->plan.inputs[input] = *vf_image_shape(inputs[input].image);
        else if (inputs[input].object)
            vf_value_set(&call->plan.values[input], inputs[input]);
    }
    VF_TRY(vf_plan_check(&call->plan, call->job.args));
    VF_TRY(vf_plan_make(&call->plan, call->job.args));
    *out = VF_MOVE(call);
    return VF_OK;
}

vf_status vf_call_plan(vf_job *job, const vf_filter *filter, const vf_value *inputs,
                       const vf_setting *settings, vf_call **out)
{
    VF_TRY(new_call(job, filter, inputs, settings, out));
    (*out)->job.is_repeated = true;
    if (!job->calls)
        job->calls = g_ptr_array_new_with_free_func((GDestroyNotify)free_call);
    g_ptr_array_add(job->calls, *out);
    return VF_OK;
}

const vf_shape *vf_call_output_shape(const vf_call *call, int output)
{
    bool has = output >= 0 && output < VF_MAX_OUTPUTS && call->plan.has_shape[output];
    return has ? &call->plan.outputs[output] : NULL;
}

vf_value vf_call_output(const vf_call *call, int output)
{
    return output >= 0 && output < VF_MAX_OUTPUTS ? call->job.outputs[output] : (vf_value){ 0 };
}

static bool are_as_planned(const vf_plan *plan, const vf_value *inputs)
{
    if (count_inputs(inputs) != plan->input_count)
        return false;
    for (int input = 0; input < plan->input_count; input++) {
        const vf_shape *planned = vf_plan_input(plan, input);
        if (kind_of(inputs[input]) != plan->input_kinds[input])
            return false;
        if (planned && (!vf_image_fits(inputs[input].image, planned) ||
                        vf_image_shape(inputs[input].image)->labels != planned->labels))
            return false;
    }
    return true;
}

/* A plan that has looked at a value is made again, unless that is the same immutable transform. */
static vf_status take_inputs(vf_call *call, const vf_value *inputs)
{
    vf_plan *plan = &call->plan;
    if (!are_as_planned(plan, inputs))
        return vf_fail(plan->err, VF_EUSAGE,
                       "the inputs given to '%s' lack the kinds or shapes that it was planned for",
                       plan->filter->name);
    bool is_stale = false;
    for (int input = 0; input < plan->input_count; input++) {
        vf_value value = inputs[input];
        if (!value.object)
            continue;
        vf_value_set(&call->job.inputs[input], value);
        if (value.kind == VF_IMAGE)
            continue;
        is_stale |= plan->needs_value[input] &&
                    (value.kind != VF_TRANSFORM || value.object != plan->values[input].object);
        vf_value_set(&plan->values[input], value);
    }
    return is_stale ? vf_plan_make(plan, call->job.args) : VF_OK;
}

static vf_status run(vf_call *call, const vf_value *inputs, vf_image *const *targets)
{
    vf_job *job = &call->job;
    bool is_in_parts = call->caller->is_in_parts;
    VF_TRY(take_inputs(call, inputs));
    if (is_in_parts && targets && targets[0])
        return vf_fail(vf_job_error(job), VF_EUSAGE, "a job in parts cannot give '%s' targets",
                       job->plan->filter->name);
    g_auto(vf_targets) given = { 0 };
    VF_TRY(vf_targets_lend(&given, targets, job));
    job->is_in_parts = is_in_parts && vf_plan_works_in_parts(job->plan);
    VF_TRY(is_in_parts && vf_plan_is_tileable(job->plan) ? vf_job_defer(job) : vf_job_execute(job));
    return vf_targets_fill(&given, job);
}

vf_status vf_call_run(vf_call *call, const vf_value *inputs, vf_image *const *targets)
{
    vf_status status = run(call, inputs, targets);
    vf_job_recycle(&call->job);
    for (int input = 0; input < call->job.input_count; input++)
        vf_value_clear(&call->job.inputs[input]);
    for (int output = 0; status != VF_OK && output < VF_MAX_OUTPUTS; output++)
        vf_value_clear(&call->job.outputs[output]);
    return status;
}

vf_status vf_job_call_once(vf_job *job, const vf_filter *filter, vf_image *const *inputs,
                           const vf_setting *settings, vf_image **out)
{
    vf_value values[VF_MAX_INPUTS + 2] = { 0 }; /* one too many is refused, and a zero ends them */
    for (int input = 0; input <= VF_MAX_INPUTS && inputs[input]; input++)
        values[input] = (vf_value){ VF_IMAGE, .image = inputs[input] };
    VF_AUTO(vf_call) call = NULL;
    VF_TRY(new_call(job, filter, values, settings, &call));
    VF_TRY(vf_call_run(call, values, NULL));
    vf_value result = vf_call_output(call, 0);
    if (result.kind != VF_IMAGE)
        return vf_fail(vf_job_error(job), VF_EUSAGE, "'%s' gives no image", filter->name);
    *out = vf_job_own_image(job, vf_image_ref(result.image));
    return VF_OK;
}

vf_status vf_job_call(vf_job *job, const char *filter, vf_image *const *inputs,
                      const vf_setting *settings, vf_image **out)
{
    const vf_filter *callee = NULL;
    VF_TRY(vf_job_find_filter(job, filter, &callee));
    return vf_job_call_once(job, callee, inputs, settings, out);
}
