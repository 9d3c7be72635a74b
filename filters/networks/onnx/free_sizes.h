#ifndef VF_ONNX_FREE_SIZES_H
#define VF_ONNX_FREE_SIZES_H

#include <stddef.h>
#include <stdint.h>

/* Edits the bytes of an ONNX file so that its tensors declare no sizes, only their ranks. */
void vf_model_free_sizes(uint8_t *model, size_t bytes);

#endif
