/* The files beside a model that hold its weights. */
#ifndef VF_ONNX_WEIGHT_FILES_H
#define VF_ONNX_WEIGHT_FILES_H

#include <glib.h>
#include <voxflow/base.h>

enum { VF_MOST_WEIGHT_FILES = 1 << 16, VF_LONGEST_WEIGHT_NAME = 4096, VF_DEEPEST_MODEL = 200 };

/*
 * Appends each name that the bytes of an ONNX file give, once, relative to the model's folder. It
 * fails only past the limits above; damage is for the runtime to report.
 */
vf_status vf_model_weight_files(const uint8_t *model, size_t bytes, GPtrArray *names,
                                vf_error **err);

#endif
