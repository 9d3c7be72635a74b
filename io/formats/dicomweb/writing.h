/* Stores what a DICOM format would write into files. This is part of the library. */
#ifndef VF_IO_DICOMWEB_WRITING_H
#define VF_IO_DICOMWEB_WRITING_H

#include "io/common/format.h"

/* `format` is the loaded one that the end of the URL names. */
vf_status vf_dicomweb_check_write(const vf_format_entry *format, const vf_write_request *request,
                                  vf_error **err);
vf_status vf_dicomweb_create(const vf_format_entry *format, const vf_write_request *request,
                             vf_sink *sink, vf_error **err);

#endif
