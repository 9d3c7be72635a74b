/* Writes one gzip member or zlib stream on all cores. The bytes do not depend on their number. */
#ifndef VF_IO_DEFLATER_H
#define VF_IO_DEFLATER_H

#include "io/files/output_file.h"

typedef struct vf_deflater vf_deflater;

/* Starts a stream of `total` bytes at the end of the file. */
vf_status vf_deflater_new(vf_output_file *file, bool gzip, uint64_t total, vf_deflater **out,
                          vf_error **err);

/* Accepts NULL. */
void vf_deflater_free(vf_deflater *deflater);
VF_DEFINE_AUTO(vf_deflater, vf_deflater_free)

vf_status vf_deflater_write(vf_deflater *deflater, const void *bytes, size_t count, vf_error **err);
vf_status vf_deflater_finish(vf_deflater *deflater, vf_error **err);

#endif
