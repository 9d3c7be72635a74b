/* What `info` says of an image file. */
#ifndef VF_IO_IMAGE_DESCRIPTION_H
#define VF_IO_IMAGE_DESCRIPTION_H

#include "io/common/read_args.h"

vf_status vf_describe_image_file(const vf_read_args *args, const vf_warnings *warnings,
                                 json_t **out, vf_error **err);

#endif
