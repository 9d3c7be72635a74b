/* The values of a DataArray in one of VTK's XML files. */
#ifndef VF_IO_VTK_XML_ARRAY_H
#define VF_IO_VTK_XML_ARRAY_H

#include "io/common/format.h"

typedef struct vf_vtk_array {
    uint64_t start; /* in the file */
    enum { VF_VTK_RAW, VF_VTK_BASE64, VF_VTK_TEXT } encoding;
    bool compressed, big_endian;
    vf_type size_type; /* of the byte counts that precede binary values */
} vf_vtk_array;

/* Completes a source that has its shape. */
vf_status vf_vtk_array_open(const char *path, const vf_vtk_array *array, vf_source *source,
                            vf_error **err);

#endif
