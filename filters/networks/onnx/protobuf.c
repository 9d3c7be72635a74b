#include "filters/networks/onnx/protobuf.h"

enum { VARINT = 0, FIXED64 = 1, SIZED = 2, FIXED32 = 5 };

static uint64_t read_varint(vf_message *message)
{
    uint64_t value = 0;
    for (unsigned shift = 0; message->at < message->end && shift < 64; shift += 7) {
        uint8_t byte = *message->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return value;
}

bool vf_next_field(vf_message *message, vf_field *field)
{
    const uint8_t *start = message->at;
    if (start == message->end)
        return false;
    uint64_t tag = read_varint(message), wire = tag & 7;
    uint64_t number = wire == VARINT || wire == SIZED ? read_varint(message) : 0;
    uint64_t bytes = wire == SIZED ? number : wire == FIXED64 ? 8 : wire == FIXED32 ? 4 : 0;
    if (bytes > (uint64_t)(message->end - message->at))
        return false;
    *field = (vf_field){ tag >> 3, wire == SIZED, start, { message->at, message->at + bytes } };
    message->at += bytes;
    return true;
}
