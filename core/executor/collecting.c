/* vf_pipeline_collect, for callers to whom a callback is a burden. */
#include "core/base/sized.h"
#include "core/graph/graph.h"

/* The run has one `user` for all callbacks, so the caller's own are passed on from here. */
typedef struct collector {
    vf_run_options callers;
    GArray *results;
} collector;

static void pass_on_warning(void *user, const char *message)
{
    const vf_run_options *callers = &((collector *)user)->callers;
    callers->warning(callers->user, message);
}

static bool pass_on_progress(void *user, const char *node, double done)
{
    const vf_run_options *callers = &((collector *)user)->callers;
    return callers->progress(callers->user, node, done);
}

static bool keep(void *user, const vf_result *result)
{
    vf_result kept = *result;
    kept.value = (vf_value){ 0 };
    vf_value_set(&kept.value, result->value);
    g_array_append_val(((collector *)user)->results, kept);
    return true;
}

/* The results follow the pointers to them, in one allocation. */
static vf_result **as_list(const GArray *results)
{
    guint count = results->len;
    vf_result **list = g_malloc((count + 1) * sizeof(vf_result *) + count * sizeof(vf_result));
    vf_result *copies = (vf_result *)(list + count + 1);
    for (guint i = 0; i < count; i++) {
        copies[i] = g_array_index(results, vf_result, i);
        list[i] = &copies[i];
    }
    list[count] = NULL;
    return list;
}

vf_status vf_pipeline_collect(vf_pipeline *p, const char *const *outputs,
                              const vf_run_options *options, vf_result ***out, vf_error **err)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(vf_result));
    collector self = { .results = results };
    VF_TRY(vf_sized_copy(&self.callers, sizeof self.callers, options, "VF_RUN_OPTIONS", err));
    vf_run_options own = self.callers;
    own.size = sizeof own;
    own.warning = own.warning ? pass_on_warning : NULL;
    own.progress = own.progress ? pass_on_progress : NULL;
    own.user = &self;
    vf_status status = vf_pipeline_receive(p, outputs, &own, keep, err);
    p->warnings = (vf_warnings){ self.callers.warning, self.callers.user }; /* `self` ends here */
    if (status == VF_OK)
        *out = as_list(results);
    for (guint i = 0; status != VF_OK && i < results->len; i++)
        vf_value_clear(&g_array_index(results, vf_result, i).value);
    return status;
}
