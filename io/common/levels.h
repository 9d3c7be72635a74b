/* Files that hold a pyramid: `read` lists their levels and picks one. */
#ifndef VF_IO_LEVELS_H
#define VF_IO_LEVELS_H

#include "io/common/format.h"

/*
 * Gives the source's levels the place and labels of its shape, and then makes it the wanted level.
 * `magnification` is NaN if it is not wanted.
 */
vf_status vf_source_choose_level(vf_source *source, const char *path, int64_t level,
                                 double magnification, vf_error **err);

/* Many writers state a screen's or printer's resolution, which counts as no size. */
void vf_warn_if_slide_lacks_size(const vf_source *source, const vf_read_request *request);

#endif
