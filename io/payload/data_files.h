/* The values in a payload's files, as one array in the host's byte order. For one thread. */
#ifndef VF_IO_DATA_FILES_H
#define VF_IO_DATA_FILES_H

#include "io/payload/payload.h"

typedef struct vf_data_files vf_data_files;

/* Fails if the files are too small for `total_bytes`. */
vf_status vf_data_files_open(const char *header_path, const vf_payload *payload, vf_type type,
                             size_t total_bytes, vf_data_files **out, vf_error **err);

/* Accepts NULL. */
void vf_data_files_free(vf_data_files *files);
VF_DEFINE_AUTO(vf_data_files, vf_data_files_free)

/* Whether going back is slow. */
bool vf_data_files_in_order(const vf_data_files *files);

/* Whether a read may leave its checksum to vf_data_files_verify. */
bool vf_data_files_defer_checksum(const vf_data_files *files);

/* Verifies what has been read. From then on, each read does so by itself. */
vf_status vf_data_files_verify(vf_data_files *files, vf_error **err);

/* Offset and count are in bytes. Text can only be read whole. */
vf_status vf_data_files_read(vf_data_files *files, size_t offset, void *values, size_t count,
                             vf_error **err);

#endif
