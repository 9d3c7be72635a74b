/* Reads the bytes that a gzip or zlib stream holds. */
#ifndef VF_IO_INFLATER_H
#define VF_IO_INFLATER_H

#include "io/files/input_file.h"

typedef struct vf_inflater vf_inflater;

bool vf_is_gzip(const vf_input_file *file, uint64_t start);

/*
 * For the stream that begins at `start` and should hold `total` bytes, or more unless it is
 * `exact`. With a total of 0 reading verifies nothing, which serves for a header. The file must
 * outlive the result.
 */
vf_inflater *vf_inflater_new(const vf_input_file *file, uint64_t start, uint64_t total, bool exact);

/* Accepts NULL. */
void vf_inflater_free(vf_inflater *inflater);
VF_DEFINE_AUTO(vf_inflater, vf_inflater_free)

/* Whether any place is as quick to reach as the next. */
bool vf_inflater_has_index(const vf_inflater *inflater);

/*
 * Reads all `count` bytes or fails. Going backwards may start over. The stream's checksum is
 * verified once reading comes within VF_MOST_SPARE_BYTES of the total; listed chunks always are.
 */
vf_status vf_inflater_read(vf_inflater *inflater, uint64_t offset, void *bytes, size_t count,
                           vf_error **err);

/* Runs to the checksum, unless all that was read is verified. */
vf_status vf_inflater_verify(vf_inflater *inflater, vf_error **err);

#endif
