/* What turns the bytes of a chunk into those of its file, and back. */
#ifndef VF_IO_ZARR_CODECS_H
#define VF_IO_ZARR_CODECS_H

#include "io/common/format.h"

enum { ZARR_CHECKSUM_BYTES = 4 };

typedef enum zarr_compressor {
    ZARR_UNCOMPRESSED,
    ZARR_BLOSC,
    ZARR_ZSTD,
    ZARR_GZIP,
    ZARR_ZLIB,
} zarr_compressor;

typedef struct zarr_codecs {
    bool big_endian;
    zarr_compressor compressor;
    bool checks_plain, checks_packed; /* a CRC-32C follows, before or after compression */
} zarr_codecs;

/* Appends a codec from bytes to bytes. False if it is unknown, or one too many. */
bool zarr_codecs_add(zarr_codecs *codecs, const char *name);

/* The most that so many bytes take when stored. */
size_t zarr_packed_room(size_t plain_bytes);

/*
 * Gives the bytes, in `packed` itself or in `plain`, which needs room for a checksum too. NULL
 * unless they are sound and exactly `plain_bytes`. Their order is not changed.
 */
void *zarr_decode(const zarr_codecs *codecs, void *packed, size_t packed_bytes, void *plain,
                  size_t plain_bytes);

/* For gzip or else blosc, into zarr_packed_room bytes. Returns their number; 0 without memory. */
size_t zarr_compress(zarr_compressor compressor, const void *plain, size_t plain_bytes,
                     size_t value_bytes, void *packed);

/* How Zarr v2 states what zarr_compress does. */
json_t *zarr_compressor_json(zarr_compressor compressor);

#endif
