/* Finds the files under a path and reads their headers on all cores. */
#ifndef VF_IO_DICOM_SCAN_H
#define VF_IO_DICOM_SCAN_H

#include "io/formats/dicom/objects/instance.h"

/* Gives a dicom_instance for every file, image or not, sorted by path. */
vf_status dicom_scan(const char *path, GPtrArray **instances, vf_error **err);

#endif
