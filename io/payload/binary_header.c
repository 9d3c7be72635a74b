#include "io/payload/binary_header.h"

#include "io/payload/values.h"

#include <string.h>

/* Aligned for any type. */
union number {
    uint64_t u64;
    double f64;
    float f32;
    uint32_t u32;
    uint16_t u16;
};

double vf_header_get(const vf_binary_header *header, size_t at, vf_type type, int index)
{
    union number number = { 0 };
    size_t size = vf_type_size(type);
    memcpy(&number, header->bytes + at + (size_t)index * size, size);
    if (header->big_endian)
        vf_values_swap_bytes(&number, size, 1);
    return vf_type_load(type, &number, 0);
}

void vf_header_put(const vf_binary_header *header, size_t at, vf_type type, int index, double value)
{
    union number number = { 0 };
    size_t size = vf_type_size(type);
    vf_type_store(type, &number, 0, value);
    if (header->big_endian)
        vf_values_swap_bytes(&number, size, 1);
    memcpy(header->bytes + at + (size_t)index * size, &number, size);
}
