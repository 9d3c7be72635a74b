/* What `write` does for images. It opens its file on the first frame, and names it at the end. */
#ifndef VF_IO_IMAGE_WRITING_H
#define VF_IO_IMAGE_WRITING_H

#include "io/common/write_args.h"

bool vf_is_image_name(const char *path);

/* Lists the formats, for a message. Free it with g_free. */
char *vf_image_writing_advice(void);

vf_status vf_check_image_writing(vf_plan *plan, const vf_write_args *args);
vf_status vf_plan_image_writing(vf_plan *plan, const vf_write_args *args);
vf_status vf_write_image_frame(vf_job *job, const vf_write_args *args);
vf_status vf_commit_image_file(vf_job *job, const vf_write_args *args);

#endif
