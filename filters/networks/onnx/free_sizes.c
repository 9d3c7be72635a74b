/*
 * A convolutional network runs at any size, but its file often names the one it was exported with,
 * and the runtime then insists on that. Protobuf readers skip fields that they do not know, so a
 * size is taken out by renumbering its field, which moves no byte.
 */
#include "filters/networks/onnx/free_sizes.h"

#include "filters/networks/onnx/protobuf.h"

enum { UNKNOWN_FIELD = 15 };

/* A bit for each field of onnx.proto that leads on, from the model down to a size. */
static const unsigned route[] = {
    1U << 7,                        /* ModelProto.graph */
    1U << 11 | 1U << 12 | 1U << 13, /* GraphProto.input, output and value_info */
    1U << 2,                        /* ValueInfoProto.type */
    1U << 1,                        /* TypeProto.tensor_type */
    1U << 2,                        /* Tensor.shape */
    1U << 1,                        /* TensorShapeProto.dim */
    1U << 1,                        /* Dimension.dim_value */
};
enum { LAST_STEP = sizeof route / sizeof *route - 1 };

static void follow(uint8_t *model, vf_message message, int step)
{
    for (vf_field field; vf_next_field(&message, &field);) {
        bool on_route = field.number < UNKNOWN_FIELD && route[step] >> field.number & 1;
        if (on_route && step == LAST_STEP)
            model[field.tag - model] = (uint8_t)((*field.tag & 0x87) | UNKNOWN_FIELD << 3);
        else if (on_route && field.is_sized)
            follow(model, field.content, step + 1);
    }
}

void vf_model_free_sizes(uint8_t *model, size_t bytes)
{
    follow(model, (vf_message){ model, model + bytes }, 0);
}
