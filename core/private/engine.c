#include "core/private/engine.h"

#include "core/registry/module.h"

static vf_status load_viewer(const struct vf_viewer **out, vf_error **err)
{
    return vf_module_symbol("viewer", "vf_viewer_module", (const void **)out, err);
}

const vf_engine vf_private_engine = {
    .load_viewer = load_viewer,
    .buffer_copy_on = vf_buffer_copy_on,
    .device_choose_shared = vf_device_choose_shared,
    .devices_waive_trials = vf_devices_waive_trials,
    .flow_set = vf_flow_set,
    .graph_find = vf_graph_find,
    .graph_find_output = vf_graph_find_output,
    .interrupt = vf_interrupt,
    .interruption_hold = vf_interruption_hold,
    .interruption_release = vf_interruption_release,
    .is_interrupted = vf_is_interrupted,
    .node_args = vf_node_args,
    .node_output_kind = vf_node_output_kind,
    .param_key = vf_param_key,
    .pipeline_force_writes = vf_pipeline_force_writes,
    .pipeline_needs_no_gpu = vf_pipeline_needs_no_gpu,
    .script_expand = vf_script_expand,
    .script_find_param = vf_script_find_param,
};
