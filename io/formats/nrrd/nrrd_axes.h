/* What the axes of a NRRD array mean: space, components or frames. */
#ifndef VF_IO_NRRD_AXES_H
#define VF_IO_NRRD_AXES_H

#include "io/common/text_header.h"
#include "io/payload/payload.h"

/* Sets the source's grid, components and frames, and the payload's order. */
vf_status vf_nrrd_get_axes(const vf_text_header *header, const vf_read_request *request,
                           vf_source *source, vf_payload *payload, vf_error **err);

/* Appends the fields that say the same. */
void vf_nrrd_append_axes(GString *text, const vf_write_request *request);

/* Whether those include a measurement frame, which came with version 5 of the format. */
bool vf_nrrd_has_measurement_frame(const vf_write_request *request);

#endif
