/* How an array of Zarr v2 or v3 is stored. Dimensions are in Zarr's order, the slowest first. */
#ifndef VF_IO_ZARR_ARRAY_H
#define VF_IO_ZARR_ARRAY_H

#include "io/formats/zarr/codecs.h"
#include "io/formats/zarr/node.h"

enum { ZARR_MOST_DIMS = 5, ZARR_INDEX_ENTRY_BYTES = 16 };

typedef struct zarr_array {
    int rank;
    int64_t shape[ZARR_MOST_DIMS];
    vf_type type;
    uint64_t fill; /* holds one value of the type, which stands for missing chunks */

    int64_t chunk[ZARR_MOST_DIMS];
    size_t step[ZARR_MOST_DIMS]; /* within a chunk, in values */
    size_t chunk_bytes;
    zarr_codecs codecs;

    bool key_has_prefix; /* "c" comes before the numbers in a file's name */
    char separator;

    /* A shard is a file of several chunks, with an index of their offsets and lengths. */
    int64_t chunks_per_file[ZARR_MOST_DIMS];
    size_t index_bytes; /* less its checksum; 0 without shards */
    zarr_codecs index_codecs;
    bool index_first;
} zarr_array;

vf_status zarr_array_parse(const zarr_node *node, zarr_array *array, vf_error **err);

/* The name of a type in Zarr v2 without the byte order, such as "i2". */
const char *zarr_type_code(vf_type type);

#endif
