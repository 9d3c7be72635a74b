/* Writes transforms in the format that a path's ending and a convention choose. */
#ifndef VF_IO_TRANSFORM_OUTPUT_H
#define VF_IO_TRANSFORM_OUTPUT_H

#include "core/private/transform_file.h"

/* Whether only transforms have this ending, which those of images' formats are not. */
bool vf_is_transform_name(const char *path);

/* Before there is a transform. `is_list` says that there are several frames. */
vf_status vf_transform_output_check(const char *path, vf_convention convention, bool is_list,
                                    vf_error **err);

/* For a path that vf_is_transform_name takes. */
vf_status vf_transform_output_write(const char *path, vf_convention convention,
                                    const GPtrArray *transforms, const vf_warnings *warnings,
                                    vf_error **err);

#endif
