/* Transforms in the formats of images: the fields of ITK, ANTs, FSL, SPM and NiftyReg. */
#ifndef VF_IO_TRANSFORM_FIELD_FILE_H
#define VF_IO_TRANSFORM_FIELD_FILE_H

#include "io/formats/transform/contents.h"

/* Whether it is a name for NIfTI, NRRD or MetaImage, the formats that other programs take. */
bool vf_is_field_name(const char *path);

/* Adds the one transform of `path`. Its messages name that file. */
vf_status vf_field_file_read(const char *path, vf_convention convention,
                             const vf_warnings *warnings, vf_transform_file *file, vf_error **err);

#endif
