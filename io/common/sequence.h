/* Frames with their own times, in the text headers that PLUS and 3D Slicer write. */
#ifndef VF_IO_SEQUENCE_H
#define VF_IO_SEQUENCE_H

#include "io/common/format.h"
#include "io/common/text_header.h"

/* Whether the functions below need this free key of a header. */
bool vf_is_sequence_key(const char *key);

/* Whether PLUS has stamped each sample of an axis of this size, which makes those frames. */
bool vf_plus_has_frames(const vf_text_header *header, int64_t size);

/* Whether Slicer's keys, or its label, make this axis of a NRRD array the frames. */
bool vf_slicer_has_frames(const vf_text_header *header, int axis);

/* These give an opened source its frames' times and its time step, if the header has those keys. */
vf_status vf_plus_take_times(const vf_text_header *header, const vf_read_request *request,
                             vf_source *source, vf_error **err);
vf_status vf_slicer_take_times(const vf_text_header *header, const vf_read_request *request,
                               vf_source *source, vf_error **err);

#endif
