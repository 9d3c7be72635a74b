/*
 * We write gzip as one member whose data are chunks that refer to no other chunk, and list them in
 * the header's extra field (RFC 1952, 2.3.1.1). Other readers skip the list; we use it to inflate
 * on all cores and from any place.
 */
#ifndef VF_IO_GZIP_INDEX_H
#define VF_IO_GZIP_INDEX_H

#include "io/files/input_file.h"

#include <glib.h>

enum { VF_CHUNK_BYTES = 1 << 20 };

/* The most bytes that one deflated chunk takes. */
enum { VF_PACKED_CHUNK_BYTES = VF_CHUNK_BYTES + VF_CHUNK_BYTES / 4 };

/* The header of a member that inflates to `total` bytes, with room for its index if it gets one. */
GByteArray *vf_gzip_header_new(uint64_t total);

void vf_gzip_header_note_chunk(GByteArray *header, size_t chunk, uint32_t packed_bytes,
                               uint32_t crc);

typedef struct vf_gzip_index vf_gzip_index;

/* The index of the member at `start`; NULL unless it has one that fits the file and its checksum.
 */
vf_gzip_index *vf_gzip_index_load(const vf_input_file *file, uint64_t start);

/* Accepts NULL. */
void vf_gzip_index_free(vf_gzip_index *index);

/* Inflates a range and checks it. False if that fails for any reason. */
bool vf_gzip_index_read(vf_gzip_index *index, uint64_t offset, void *bytes, size_t count);

#endif
