#include "core/private/engine.h"

#include "core/executor/run.h"
#include "core/registry/module.h"

static vf_status load_viewer(const struct vf_viewer **out, vf_error **err)
{
    return vf_module_symbol("viewer", "vf_viewer_module", (const void **)out, err);
}

const vf_engine vf_private_engine = {
    .load_viewer = load_viewer,
    .load_dicomweb = vf_dicomweb_load,
    .buffer_copy_on = vf_buffer_copy_on,
    .device_choose_shared = vf_device_choose_shared,
    .devices_waive_trials = vf_devices_waive_trials,
    .flow_set = vf_flow_set,
    .interrupt = vf_interrupt,
    .interruption_hold = vf_interruption_hold,
    .interruption_release = vf_interruption_release,
    .is_interrupted = vf_is_interrupted,
    .param_key = vf_param_key,
    .pipeline_force_writes = vf_pipeline_force_writes,
    .pipeline_needs_no_gpu = vf_pipeline_needs_no_gpu,
    .node_at = vf_node_at,
    .node_in_order = vf_node_in_order,
    .node_named = vf_node_named,
    .node_info = vf_node_info_of,
    .node_input = vf_node_input_info,
    .node_key_at = vf_node_key_at,
    .output_named = vf_output_named,
    .param_text = vf_pipeline_param_text,
};
