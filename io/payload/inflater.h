/* Reads the bytes that a gzip or zlib stream holds. */
#ifndef VF_IO_INFLATER_H
#define VF_IO_INFLATER_H

#include "io/input_file.h"

/* Deflate cannot pack tighter than this, which bounds what a file can hold. */
enum { VF_MOST_DEFLATE_RATIO = 1032 };

typedef struct vf_inflater vf_inflater;

bool vf_is_gzip(const vf_input_file *file, uint64_t start);

/* For the stream that begins at `start`. The file must outlive the result. */
vf_inflater *vf_inflater_new(const vf_input_file *file, uint64_t start);

/* Accepts NULL. */
void vf_inflater_free(vf_inflater *inflater);
VF_DEFINE_AUTO(vf_inflater, vf_inflater_free)

/* Whether any place is as quick to reach as the next. */
bool vf_inflater_has_index(const vf_inflater *inflater);

/*
 * Reads all `count` bytes or fails. Going backwards may start over. `last` says that the stream
 * should end there, and has its checksum verified.
 */
vf_status vf_inflater_read(vf_inflater *inflater, uint64_t offset, void *bytes, size_t count,
                           bool last, vf_error **err);

#endif
