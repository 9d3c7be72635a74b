/* What SPM adds to Analyze: a matrix in a MATLAB file of the same name, and a range as a scale. */
#ifndef VF_IO_NIFTI_SPM_H
#define VF_IO_NIFTI_SPM_H

#include "io/formats/nifti/nifti_header.h"

/* Puts both into an Analyze header as NIfTI has them. `path` is that of the header. */
vf_status vf_spm_complete_header(const vf_read_request *request, const char *path,
                                 vf_nifti_header *header, vf_source *source, vf_error **err);

#endif
