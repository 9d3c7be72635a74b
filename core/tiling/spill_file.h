/* A temporary file without a name, for a result that does not fit in memory. */
#ifndef VF_CORE_SPILL_FILE_H
#define VF_CORE_SPILL_FILE_H

#include <voxflow/base.h>

typedef struct vf_spill_file {
    size_t result_bytes; /* for messages */
    int descriptor;      /* -1 until the first write */
} vf_spill_file;

#define VF_SPILL_FILE(result_bytes) ((vf_spill_file){ result_bytes, -1 })

/* Reads or writes all `bytes`. Several threads may read at once. */
vf_status vf_spill_file_move(vf_spill_file *file, bool writes, void *data, size_t bytes,
                             uint64_t offset, vf_error **err);

void vf_spill_file_close(vf_spill_file *file);

#endif
