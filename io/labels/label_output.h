/* Fits an image's labels to what a format can hold. */
#ifndef VF_IO_LABEL_OUTPUT_H
#define VF_IO_LABEL_OUTPUT_H

#include "io/common/format.h"

/*
 * The set to store with the request's first frame, whose layers are merged if the request has one
 * component. If the format cannot hold the set, it warns and leaves *out as it is.
 */
vf_status vf_label_set_to_store(const vf_write_request *request, const vf_format_entry *format,
                                vf_label_set **out, vf_error **err);

/* An image, or a part of one, with its layers as one. Fails where two segments overlap. */
vf_status vf_merge_layers(vf_image *image, const char *path, vf_image **out, vf_error **err);

#endif
