#include "filters/networks/network.h"

#include "core/base/error.h"

static vf_status load(const char *work, const vf_network_work **out, vf_error **err)
{
    vf_status status = vf_module_symbol("onnx", work, (const void **)out, err);
    if (status != VF_OK)
        vf_error_append(err, "\n  Networks need a voxflow that was built with ONNX Runtime: run "
                             "scripts/install-onnxruntime,\n  which takes onnxruntime-cpp from "
                             "conda-forge, and build again.");
    return status;
}

vf_status vf_network_check(vf_plan *plan, const void *args)
{
    const vf_network_args *a = args;
    if (a->window.count > 3)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "window takes one value, or one per axis");
    if (a->window.count && a->fit == VF_FIT_SLIDE)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "fit=slide takes the window from the model, so give only one of them");
    if (a->grid == VF_GRID_OF_MODEL && (a->window.count || a->fit == VF_FIT_SLIDE))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "grid=model is for a whole image; windows are joined on the input's grid");
    return VF_OK;
}

vf_status vf_network_plan(const char *work, vf_plan *plan, const void *args)
{
    const vf_network_work *loaded = NULL;
    VF_TRY(load(work, &loaded, vf_plan_error(plan)));
    VF_TRY(loaded->plan(plan, args));
    g_autoptr(GPtrArray) weights = loaded->weight_paths(plan, args);
    vf_plan_set_files(plan, weights);
    vf_plan_columns(plan, loaded->columns);
    return VF_OK;
}

vf_status vf_network_run(const char *work, vf_job *job, const void *args)
{
    const vf_network_work *loaded = NULL;
    VF_TRY(load(work, &loaded, vf_job_error(job)));
    return loaded->run(job, args);
}
