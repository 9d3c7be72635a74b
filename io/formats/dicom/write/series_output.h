/* The files of a series in the making. They appear together or not at all. */
#ifndef VF_IO_DICOM_SERIES_OUTPUT_H
#define VF_IO_DICOM_SERIES_OUTPUT_H

#include "io/common/format.h"
#include "io/files/output_file.h"

typedef struct dicom_series_output dicom_series_output;

/* Refuses an image in another frame of reference than `like`, and to lose other files unless
 * forced. It knows more once the request has a first frame. */
vf_status dicom_series_output_check(const vf_write_request *request, vf_error **err);

/* The path becomes a folder, unless there is one file to write and it is no folder's name. */
vf_status dicom_series_output_new(const vf_write_request *request, dicom_series_output **out,
                                  vf_error **err);

/* Removes what was not committed. */
void dicom_series_output_free(dicom_series_output *output);

/* Opens file number `index`. Thread-safe. */
vf_status dicom_series_output_add(dicom_series_output *output, int64_t index, vf_output_file **file,
                                  vf_error **err);

/* Also removes what is left of a longer series that we wrote there before. */
vf_status dicom_series_output_commit(dicom_series_output *output, vf_error **err);

#endif
