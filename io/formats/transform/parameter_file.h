/* The files that hold only transforms. Their content tells them apart, whatever their name. */
#ifndef VF_IO_TRANSFORM_PARAMETER_FILE_H
#define VF_IO_TRANSFORM_PARAMETER_FILE_H

#include "io/formats/transform/contents.h"

/* Adds the transforms of the file's path. Its messages name that. */
vf_status vf_parameter_file_read(vf_convention convention, vf_transform_file *file, vf_error **err);

#endif
