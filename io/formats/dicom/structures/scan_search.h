/* Finds the series that a segmentation or a structure set refers to. */
#ifndef VF_IO_DICOM_SCAN_SEARCH_H
#define VF_IO_DICOM_SCAN_SEARCH_H

#include "io/formats/dicom/structures/contents.h"

/*
 * Looks among the `instances` of the folder that was asked for, or else beside the file and one
 * folder down. *out has the series' grid and metadata but no voxels, and stays NULL if there is
 * none. Its files are noted in `source`.
 */
vf_status dicom_find_scan(const vf_read_request *request, const dicom_contents *contents,
                          GPtrArray *instances, vf_source *source, vf_image **out, vf_error **err);

#endif
