/* What lies between a NIfTI header and its voxels, or at the end of a pair's header. */
#ifndef VF_IO_NIFTI_EXTENSIONS_H
#define VF_IO_NIFTI_EXTENSIONS_H

#include "io/formats/nifti/nifti_header.h"

/* The code given to bytes that are there although the header announces no extension. */
enum { VF_NIFTI_UNANNOUNCED = -1 };

typedef struct vf_nifti_extension {
    int64_t code;
    char *bytes; /* followed by a NUL */
    size_t size;
} vf_nifti_extension;

/*
 * An array of vf_nifti_extension, in the file's order, which owns their bytes. It ends before one
 * that is damaged or past the limits.
 */
GArray *vf_nifti_read_extensions(const vf_nifti_header *header, const char *header_path);

#endif
