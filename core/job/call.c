/* One filter runs another. */
#include "core/base/text.h"
#include "core/job/job.h"
#include "core/job/need.h"
#include "core/job/recipe.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"

#include <string.h>

enum { MOST_NESTED_CALLS = 16 };

static void clear_plan(vf_plan *plan)
{
    vf_plan_set_state(plan, NULL, NULL);
    vf_plan_set_files(plan, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_plan, clear_plan)

static bool takes_images(const vf_filter *filter, vf_image *const *inputs)
{
    int count = 0;
    for (; inputs[count]; count++) {
        const vf_port *port = vf_filter_input_port(filter, count);
        if (!port || !(port->kind & VF_IMAGE))
            return false;
    }
    return count >= vf_port_count(filter->inputs) || filter->inputs[count].optional;
}

/* A plugin's filter hides a built-in one only from the other filters of that plugin. */
static vf_status find_callee(const vf_filter *caller, const char *name, const vf_filter **out,
                             vf_error **err)
{
    VF_TRY(vf_filter_find(name, out, err));
    const char *plugin = vf_filter_plugin(*out);
    if (plugin && vf_builtin_filter(name) && (*out == caller || plugin != vf_filter_plugin(caller)))
        *out = vf_builtin_filter(name);
    return VF_OK;
}

vf_status vf_job_call(vf_job *job, const char *filter, vf_image *const *inputs,
                      const vf_setting *settings, vf_image **out)
{
    vf_error **err = vf_job_error(job);
    if (job->depth == MOST_NESTED_CALLS)
        return vf_fail(err, VF_EUSAGE, "calls of '%s' nest more than %d deep; does it call itself?",
                       filter, MOST_NESTED_CALLS);
    g_auto(vf_plan) plan = { .err = err, .warnings = job->plan->warnings };
    VF_TRY(find_callee(job->plan->filter, filter, &plan.filter, err));
    if (!plan.filter->outputs)
        return vf_fail(err, VF_EUSAGE, "'%s' gives no image", filter);
    if (!takes_images(plan.filter, inputs))
        return vf_fail(err, VF_EUSAGE, "the images given to '%s' do not match its inputs", filter);
    VF_AUTO(vf_args) args = vf_args_new(plan.filter);
    for (const vf_setting *s = settings; s && s->key; s++)
        VF_TRY(vf_args_set(args, s->key, s->text ? s->text : vf_number_text(s->number).text, NULL,
                           err));
    VF_TRY(vf_args_complete(args, err));

    g_auto(vf_job) child = vf_job_child(job, &plan);
    for (; inputs[plan.input_count]; plan.input_count++) {
        vf_image *image = inputs[plan.input_count];
        plan.input_kinds[plan.input_count] = VF_IMAGE;
        plan.inputs[plan.input_count] = *vf_image_shape(image);
        vf_value_set(&child.inputs[plan.input_count], (vf_value){ VF_IMAGE, .image = image });
    }
    child.args = vf_args_values(args);
    child.input_count = plan.input_count;
    child.frame = 0;
    child.depth++;
    memset(child.offset, 0, sizeof child.offset);
    memset(child.output_offset, 0, sizeof child.output_offset);
    VF_TRY(vf_plan_check(&plan, child.args));
    VF_TRY(vf_plan_make(&plan, child.args));
    child.is_in_parts = job->is_in_parts && vf_plan_works_in_parts(&plan);
    VF_TRY(job->is_in_parts && vf_plan_is_tileable(&plan) ? vf_job_defer(&child)
                                                          : vf_job_execute(&child));
    if (!vf_value_image(&child.outputs[0]))
        return vf_fail(err, VF_EUSAGE, "'%s' gives no image", filter);
    *out = vf_job_own_image(job, vf_image_ref(child.outputs[0].image));
    return VF_OK;
}
