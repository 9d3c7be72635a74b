/*
 * A convolutional network runs at any size, but its file often names the one it was exported with,
 * and the runtime then insists on that. Protobuf readers skip fields that they do not know, so a
 * size is taken out by renumbering its field, which moves no byte.
 */
#include "filters/networks/onnx/free_sizes.h"

#include <stdbool.h>

enum { VARINT = 0, FIXED64 = 1, SIZED = 2, FIXED32 = 5, UNKNOWN_FIELD = 15 };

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

static uint64_t read_varint(uint8_t **at, const uint8_t *end)
{
    uint64_t value = 0;
    for (unsigned shift = 0; *at < end && shift < 64; shift += 7) {
        uint8_t byte = *(*at)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return value;
}

static void follow(uint8_t *at, const uint8_t *end, int step)
{
    while (at < end) {
        uint8_t *tag_byte = at;
        uint64_t tag = read_varint(&at, end), field = tag >> 3, wire = tag & 7;
        uint64_t number = wire == VARINT || wire == SIZED ? read_varint(&at, end) : 0;
        uint64_t bytes = wire == SIZED ? number : wire == FIXED64 ? 8 : wire == FIXED32 ? 4 : 0;
        if (bytes > (uint64_t)(end - at))
            return;
        bool on_route = field < UNKNOWN_FIELD && route[step] >> field & 1;
        if (on_route && step == LAST_STEP)
            *tag_byte = (uint8_t)((*tag_byte & 0x87) | UNKNOWN_FIELD << 3);
        else if (on_route && wire == SIZED)
            follow(at, at + bytes, step + 1);
        at += bytes;
    }
}

void vf_model_free_sizes(uint8_t *model, size_t bytes)
{
    follow(model, model + bytes, 0);
}
