/* The JSON file of BIDS that describes an acquisition. Only listed fields go in or out. */
#ifndef VF_IO_SIDECAR_H
#define VF_IO_SIDECAR_H

#include "io/common/format.h"

/* The fields that hold for the frame on its own grid. The caller owns them. */
json_t *vf_sidecar_of_frame(const vf_image *frame);

/* The text for an image whose frames have those fields. Free it with g_free. */
char *vf_sidecar_text(const json_t *fields_of_frames, double time_step);

/* Refuses a sidecar beside the path whose phase encoding or slice timing is not the frame's. */
vf_status vf_check_older_sidecar(const char *image_path, const vf_image *frame, vf_error **err);

/* Takes what a sidecar beside the image says. JSON of any other kind is passed over. */
void vf_read_sidecar(const char *image_path, vf_source *source);

#endif
