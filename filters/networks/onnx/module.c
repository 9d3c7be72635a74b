#include "filters/networks/onnx/inference.h"

VF_API const vf_network_module vf_onnx_module = {
    .plan_image = vf_plan_image,
    .give_image = vf_give_image,
    .plan_table = vf_plan_table,
    .give_table = vf_give_table,
};
