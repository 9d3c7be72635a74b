/* What `read` does for images. It plans from the headers; voxels are read when they are needed. */
#ifndef VF_IO_IMAGE_READING_H
#define VF_IO_IMAGE_READING_H

#include "io/common/read_args.h"

vf_status vf_plan_image_reading(vf_plan *plan, const vf_read_args *args);
vf_status vf_read_image_frame(vf_job *job, const vf_read_args *args);

#endif
