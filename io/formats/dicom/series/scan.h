/* Finds the files under a path and reads their headers on all cores. */
#ifndef VF_IO_DICOM_SCAN_H
#define VF_IO_DICOM_SCAN_H

#include "io/formats/dicom/objects/instance.h"

/* Gives a dicom_instance for every file, image or not, sorted by path. */
vf_status dicom_scan(const char *path, GPtrArray **instances, vf_error **err);

/*
 * The same for the files that lie just so deep in a folder, less the one that has the name of
 * `except`. It passes over hidden folders and what it cannot list. Past a limit it gives none.
 */
GPtrArray *dicom_scan_level(const char *folder, int depth, const char *except);

#endif
