/* Deflate for any data, by ISA-L. */
#ifndef VF_IO_DEFLATE_BYTES_H
#define VF_IO_DEFLATE_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* A zlib stream is this, blocks that the last below ends, and their Adler checksum. */
#define VF_ZLIB_HEADER "\x78\x01"

/* An empty last block. */
#define VF_DEFLATE_END "\x03\x00"
enum { VF_ZLIB_HEADER_BYTES = 2, VF_DEFLATE_END_BYTES = 2 };

/*
 * Makes blocks that end on a byte and not the stream, the same for the same bytes. Returns their
 * size, or 0 if room or memory is short.
 */
size_t vf_deflate_bytes(const uint8_t *plain, size_t count, uint8_t *packed, size_t room);

#endif
