/* What `read`, `write` and `info` do for transforms. */
#ifndef VF_IO_TRANSFORM_FILES_H
#define VF_IO_TRANSFORM_FILES_H

#include "io/common/kind_files.h"

extern const vf_kind_files vf_transform_files;

#endif
