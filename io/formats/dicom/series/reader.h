#ifndef VF_IO_DICOM_READER_H
#define VF_IO_DICOM_READER_H

#include "io/common/format.h"
#include "io/formats/dicom/series/series.h"

/*
 * `instances` holds the series' files, and `entry` is its place in the catalogue. The source stays
 * empty if `info` is to list the series' images.
 */
vf_status dicom_open_series(const vf_read_request *request, GPtrArray *instances,
                            const dicom_series *series, json_t *entry, vf_source *source,
                            vf_error **err);

#endif
