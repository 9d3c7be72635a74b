/* A plain file to read, by any number of threads. */
#ifndef VF_IO_INPUT_FILE_H
#define VF_IO_INPUT_FILE_H

#include <voxflow/base.h>

typedef struct vf_input_file {
    char *path;
    int descriptor;
    uint64_t size;
} vf_input_file;

/* Refuses pipes and devices without waiting for them, since a header may name any path. */
vf_status vf_input_file_open(const char *path, vf_input_file **out, vf_error **err);

/* Accepts NULL. */
void vf_input_file_free(vf_input_file *file);
VF_DEFINE_AUTO(vf_input_file, vf_input_file_free)

/* Reads all `count` bytes or fails. */
vf_status vf_input_file_read(const vf_input_file *file, uint64_t offset, void *bytes, size_t count,
                             vf_error **err);

/* Whether those bytes, at most 16, are at that place. */
bool vf_input_file_has(const vf_input_file *file, uint64_t offset, const char *bytes, size_t count);

vf_status vf_fail_truncated(const char *path, vf_error **err);

/* Refuses a claim of far more than any real compressed file holds. `subject` starts the message. */
vf_status vf_check_packing(const char *subject, double claimed_bytes, uint64_t stored_bytes,
                           vf_error **err);

#endif
