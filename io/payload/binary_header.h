/* Numbers at fixed places in a header, which need not be aligned. */
#ifndef VF_IO_BINARY_HEADER_H
#define VF_IO_BINARY_HEADER_H

#include <voxflow/image.h>

typedef struct vf_binary_header {
    uint8_t *bytes;
    bool big_endian;
} vf_binary_header;

/* Element `index` of the array of that type which starts at byte `at`. */
double vf_header_get(const vf_binary_header *header, size_t at, vf_type type, int index);
void vf_header_put(const vf_binary_header *header, size_t at, vf_type type, int index,
                   double value);

#endif
