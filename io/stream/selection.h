/* The keys of `read` that choose frames: start, step, count, loop and rate. */
#ifndef VF_IO_SELECTION_H
#define VF_IO_SELECTION_H

#include "io/common/read_args.h"

/* Makes the opened source give the chosen frames, each with the geometry that the keys state. */
vf_status vf_select_frames(const vf_read_args *args, vf_source *source, vf_error **err);

#endif
