/* Siemens' mosaics and UIH's grids, which hold the slices of a volume as tiles of one frame. */
#ifndef VF_IO_DICOM_MOSAIC_H
#define VF_IO_DICOM_MOSAIC_H

#include "io/formats/dicom/objects/facts.h"

/* Each replaces the instance's only slice by its tiles. */
vf_status dicom_mosaic_split(dicom_item *dataset, dicom_instance *instance, vf_error **err);
vf_status dicom_grid_split(dicom_item *dataset, dicom_instance *instance, vf_error **err);

#endif
