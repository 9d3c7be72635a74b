/* Settling a vf_inference from a model and the keys. */
#ifndef VF_FILTERS_ONNX_PLANNING_H
#define VF_FILTERS_ONNX_PLANNING_H

#include "filters/networks/onnx/inference.h"

/* Becomes the plan's state. */
vf_status vf_inference_plan(vf_plan *plan, const vf_network_args *args, vf_inference **out);
void vf_inference_unref(vf_inference *inference);

GPtrArray *vf_inference_weight_paths(const vf_plan *plan, const vf_network_args *args);

#endif
