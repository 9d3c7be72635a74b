/* `read segment=`: one segment of a label image. */
#ifndef VF_IO_SEGMENT_CHOICE_H
#define VF_IO_SEGMENT_CHOICE_H

#include "io/common/format.h"

/* The label of that number or name. The message of a failure lists what the file has. */
vf_status vf_find_segment(const vf_label_set *set, const char *path, const char *wanted,
                          vf_label *out, vf_error **err);

/* For a source without `find_frame`: leaves one layer, with only the label of that number or name.
 */
vf_status vf_source_choose_segment(vf_source *source, const char *path, const char *wanted,
                                   vf_error **err);

#endif
