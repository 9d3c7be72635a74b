/* Turns a painting into the source of an image. */
#ifndef VF_IO_DICOM_STRUCTURE_LABELS_H
#define VF_IO_DICOM_STRUCTURE_LABELS_H

#include "io/formats/dicom/structures/contents.h"
#include "io/formats/dicom/structures/painting.h"

/* Gives the source its shape, label set and voxels. It takes over the painting, come what may. */
vf_status dicom_source_take_painting(const vf_read_request *request, const dicom_contents *contents,
                                     dicom_painting *painting, vf_source *source, vf_error **err);

/* Adds to its metadata that of the file, and the patient, space and images of a `scan` that is not
 * NULL. */
void dicom_source_take_metadata(const dicom_contents *contents, const vf_image *scan,
                                vf_source *source);

/* Such as "'liver'", or "3" for a label without a name. Free it with g_free. */
char *dicom_segment_text(const dicom_contents *contents, int64_t label);

#endif
