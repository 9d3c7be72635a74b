/*
 * What this build's own program and modules, above all the viewer, need beyond the public headers.
 * It changes without notice.
 */
#ifndef VF_CORE_PRIVATE_ENGINE_H
#define VF_CORE_PRIVATE_ENGINE_H

#include "core/base/interruption.h"
#include "core/device/trial.h"
#include "core/executor/run.h"
#include "core/graph/graph.h"
#include "core/memory/buffer.h"

struct vf_viewer;

typedef struct vf_engine {
    vf_status (*load_viewer)(const struct vf_viewer **out, vf_error **err);

    __typeof__(vf_buffer_copy_on) *buffer_copy_on;
    __typeof__(vf_device_choose_shared) *device_choose_shared;
    __typeof__(vf_devices_waive_trials) *devices_waive_trials;
    __typeof__(vf_flow_set) *flow_set;
    __typeof__(vf_graph_find) *graph_find;
    __typeof__(vf_graph_find_output) *graph_find_output;
    __typeof__(vf_interrupt) *interrupt;
    __typeof__(vf_interruption_hold) *interruption_hold;
    __typeof__(vf_interruption_release) *interruption_release;
    __typeof__(vf_is_interrupted) *is_interrupted;
    __typeof__(vf_node_args) *node_args;
    __typeof__(vf_node_output_kind) *node_output_kind;
    __typeof__(vf_param_key) *param_key;
    __typeof__(vf_pipeline_force_writes) *pipeline_force_writes;
    __typeof__(vf_pipeline_needs_no_gpu) *pipeline_needs_no_gpu;
    __typeof__(vf_script_expand) *script_expand;
    __typeof__(vf_script_find_param) *script_find_param;
} vf_engine;

VF_API extern const vf_engine vf_private_engine;

#endif
