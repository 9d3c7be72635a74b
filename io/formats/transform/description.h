#ifndef VF_IO_TRANSFORM_DESCRIPTION_H
#define VF_IO_TRANSFORM_DESCRIPTION_H

#include "io/formats/transform/contents.h"

#include <jansson.h>

/* The object of `voxflow info --json`. Of a list, it describes the first. The caller owns it. */
json_t *vf_transform_file_describe(const vf_transform_file *file);

#endif
