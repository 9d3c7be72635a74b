/* The files that a new series would replace, and whether it may. */
#ifndef VF_IO_DICOM_OLDER_H
#define VF_IO_DICOM_OLDER_H

#include "io/formats/dicom/objects/origin.h"

/* What a new series is made from. It is all zero until its image is computed. */
typedef struct dicom_source {
    dicom_origin origin;
    char *patient_id, *patient_name;
} dicom_source;

dicom_source dicom_source_of(const vf_image *image);
void dicom_source_clear(dicom_source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_source, dicom_source_clear)

/* Fails unless we wrote all the files at `paths`, and from that source if it is known. */
vf_status dicom_check_older(const GPtrArray *paths, const dicom_source *source, vf_error **err);

#endif
