/* The list of a folder's series that users see, and their choice from it. */
#ifndef VF_IO_DICOM_CATALOGUE_H
#define VF_IO_DICOM_CATALOGUE_H

#include "io/formats/dicom/series/images.h"

#include <jansson.h>

/* A catalogue is an array of these objects. */
json_t *dicom_catalogue_entry(const char *path, const dicom_series *series);
void dicom_catalogue_add_problem(json_t *entry, const vf_error *problem);

/* The index of the series that `choice` names, or of the only one if `choice` is NULL. */
vf_status dicom_catalogue_pick(const char *path, json_t *catalogue, const char *choice,
                               size_t *index, vf_error **err);

/* The same among the images of one entry of the catalogue. Without a choice it lists them. */
vf_status dicom_catalogue_pick_image(const char *path, json_t *series, const char *choice,
                                     size_t *index, vf_error **err);

#endif
