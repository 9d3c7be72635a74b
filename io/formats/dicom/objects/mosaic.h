/* Siemens mosaics: the slices of a volume as tiles of one frame. */
#ifndef VF_IO_DICOM_MOSAIC_H
#define VF_IO_DICOM_MOSAIC_H

#include "io/formats/dicom/objects/facts.h"

/* Replaces the one slice in `slices`, which covers the whole mosaic, with its tiles. */
vf_status dicom_mosaic_split(dicom_item *dataset, GArray *slices, vf_error **err);

#endif
