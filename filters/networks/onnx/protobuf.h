/* Walking the fields of a Protocol Buffers message, as in an ONNX file. */
#ifndef VF_ONNX_PROTOBUF_H
#define VF_ONNX_PROTOBUF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes that are still to be read. */
typedef struct vf_message {
    const uint8_t *at, *end;
} vf_message;

typedef struct vf_field {
    uint64_t number;
    bool is_sized; /* it holds a text, bytes or a message */
    const uint8_t *tag;
    vf_message content;
} vf_field;

/* False at the end, and at a field that reaches past it. */
bool vf_next_field(vf_message *message, vf_field *field);

#endif
