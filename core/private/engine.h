/*
 * What this build's own program and modules, above all the viewer, need beyond the public headers.
 * It changes without notice.
 */
#ifndef VF_CORE_PRIVATE_ENGINE_H
#define VF_CORE_PRIVATE_ENGINE_H

#include "core/base/interruption.h"
#include "core/device/trial.h"
#include "core/memory/buffer.h"
#include "core/private/dicomweb.h"
#include "core/private/nodes.h"
#include "core/registry/args.h"

struct vf_viewer;

typedef struct vf_engine {
    vf_status (*load_viewer)(const struct vf_viewer **out, vf_error **err);
    __typeof__(vf_dicomweb_load) *load_dicomweb;

    __typeof__(vf_buffer_copy_on) *buffer_copy_on;
    __typeof__(vf_device_choose_shared) *device_choose_shared;
    __typeof__(vf_devices_waive_trials) *devices_waive_trials;
    __typeof__(vf_interrupt) *interrupt;
    __typeof__(vf_interruption_hold) *interruption_hold;
    __typeof__(vf_interruption_release) *interruption_release;
    __typeof__(vf_is_interrupted) *is_interrupted;
    __typeof__(vf_param_key) *param_key;

    /* Changes one value in the text of a .flow file. Without `node` it is a param. */
    vf_status (*flow_set)(GString *text, const char *node, const char *key, const char *value,
                          vf_error **err);
    /* Gives every `write` the key force=true. */
    vf_status (*pipeline_force_writes)(vf_pipeline *p, vf_error **err);
    /* Checks the pipeline, and tells whether a CPU would do all of it. No driver is loaded. */
    vf_status (*pipeline_needs_no_gpu)(vf_pipeline *p, const vf_run_options *options, bool *out,
                                       vf_error **err);

    __typeof__(vf_node_at) *node_at;
    __typeof__(vf_node_in_order) *node_in_order;
    __typeof__(vf_node_named) *node_named;
    __typeof__(vf_node_info_of) *node_info;
    __typeof__(vf_node_input_info) *node_input;
    __typeof__(vf_node_key_at) *node_key_at;
    __typeof__(vf_output_named) *output_named;
    __typeof__(vf_pipeline_param_text) *param_text;
} vf_engine;

VF_API extern const vf_engine vf_private_engine;

/* In the order of their lines. `break` ends the loop. */
#define VF_FOR_EACH_NODE(node, pipeline)                                                           \
    for (size_t node##_index = 0, node##_once = 1; node##_once; node##_once = 0)                   \
        for (const vf_node *node; ((node) = vf_private_engine.node_at(pipeline, node##_index));    \
             node##_index++)

#endif
