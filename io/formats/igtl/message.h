/* OpenIGTLink's IMAGE message, as bytes. Errors do not name the peer. */
#ifndef VF_IO_IGTL_MESSAGE_H
#define VF_IO_IGTL_MESSAGE_H

#include "io/common/format.h"

enum {
    IGTL_NEWEST_VERSION = 2,
    IGTL_HEADER_BYTES = 58,
    IGTL_IMAGE_HEADER_BYTES = 72,
    IGTL_NAME_BYTES = 20,
    IGTL_MOST_BODY_BYTES = 1 << 30,
};

typedef struct igtl_header {
    int version;
    bool is_image;
    char name[IGTL_NAME_BYTES + 1];
    double seconds;
    uint64_t body_bytes, checksum;
} igtl_header;

typedef struct igtl_image {
    vf_shape shape;
    int64_t start[3], size[3]; /* of the part that the message holds */
    bool big_endian;
    uint8_t *voxels; /* of that part, within the body; NULL if the device says that it has none */
} igtl_image;

vf_status igtl_parse_header(const uint8_t bytes[IGTL_HEADER_BYTES], igtl_header *out,
                            vf_error **err);

/* Checks the body, and adds its metadata to that object. */
vf_status igtl_parse_image(const igtl_header *header, uint8_t *body, igtl_image *out,
                           json_t *metadata, vf_error **err);

vf_status igtl_check_shape(const vf_shape *shape, vf_error **err);

/* All of a message that comes before the voxels. */
GByteArray *igtl_image_lead(const char *name, vf_image *image, const void *voxels);

#endif
