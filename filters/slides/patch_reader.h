/* Cuts chosen patches out of an image. Those of a lazy image are read ahead, on other threads. */
#ifndef VF_FILTERS_PATCH_READER_H
#define VF_FILTERS_PATCH_READER_H

#include "filters/slides/patch_layout.h"

typedef struct vf_patch_reader vf_patch_reader;

/* `numbers` holds the patches' numbers as int64_t. It takes a reference to that and to `image`. */
vf_patch_reader *vf_patch_reader_new(vf_image *image, const vf_patch_layout *layout,
                                     GArray *numbers, double outside);

/* Waits for what is being read. */
void vf_patch_reader_free(vf_patch_reader *reader);

/* The patch at that place in `numbers`, marked; VF_EENDED past the last. The caller owns *out. */
vf_status vf_patch_reader_take(vf_patch_reader *reader, int64_t place, vf_image **out,
                               vf_error **err);

#endif
