/* The voxels behind a header. A format only says where and how they are stored. */
#ifndef VF_IO_PAYLOAD_H
#define VF_IO_PAYLOAD_H

#include "io/common/format.h"

#include <glib.h>

/* For `skip_bytes`: the voxels are the last bytes of the file. */
enum { VF_AT_THE_END = -1 };

typedef struct vf_payload {
    GPtrArray *paths; /* each file holds an equal share */
    vf_encoding encoding;

    /* In each file, in this order. Compressed data are inflated before `skip_bytes` applies. */
    uint64_t start;
    int64_t skip_lines;
    int64_t skip_bytes;

    bool big_endian;
    double slope, intercept; /* a slope of 0 means that values are as stored */
    bool negates_xy; /* turns vectors from RAS into LPS; for binary data in the order "xyztc" */

    /* The axes from fastest to slowest, as letters of "cxyzt". Empty means that very order. */
    char order[6];

    /* If set, bytes to spare are a doubt of this request. It must last only while opening. */
    const vf_read_request *wants_exact_size;
} vf_payload;

/*
 * Completes a source whose shape, with the stored type, and frames are set. Fails if the files
 * are too small for them. Scaling changes the shape's type.
 */
vf_status vf_payload_open(const char *header_path, const vf_payload *payload, vf_source *source,
                          vf_error **err);

/* The same for voxels in the header's own file, so the payload needs no `paths`. */
vf_status vf_payload_open_attached(const char *path, const vf_payload *payload, vf_source *source,
                                   vf_error **err);

typedef struct vf_payload_target {
    const char *header_path;
    const char *data_path; /* NULL if the voxels follow the header */
    const void *header;
    size_t header_bytes;
    const void *footer; /* follows the voxels, and is compressed with them */
    size_t footer_bytes;

    vf_encoding encoding;
    bool zlib;            /* wrap compressed data as zlib, not gzip */
    bool compress_header; /* as well */
    bool components_last; /* in the order "xyztc" */

    /* These two are for binary data without `components_last`. */
    bool big_endian;
    const vf_type *wider_type; /* to store the values as; may be NULL */

    /* If not 0, a place in the header with VF_SIZE_DIGITS blanks for the size of the data. */
    size_t data_size_at;
} vf_payload_target;

enum { VF_SIZE_DIGITS = 20 };

vf_status vf_payload_create(const vf_write_request *request, const vf_payload_target *target,
                            vf_sink *sink, vf_error **err);

#endif
