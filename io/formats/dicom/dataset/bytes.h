/* Integers at any alignment in a stream. */
#ifndef VF_IO_DICOM_BYTES_H
#define VF_IO_DICOM_BYTES_H

#include <stdint.h>

static inline uint32_t little_endian_32(const uint8_t *at)
{
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline int big_endian_16(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

#endif
