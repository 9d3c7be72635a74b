/* `read segment=`: one segment of a label image. */
#ifndef VF_IO_SEGMENT_CHOICE_H
#define VF_IO_SEGMENT_CHOICE_H

#include "io/common/format.h"

/* For a source without `find_frame`: leaves one layer, with only the label of that number or name.
 */
vf_status vf_source_choose_segment(vf_source *source, const char *path, const char *wanted,
                                   vf_error **err);

#endif
