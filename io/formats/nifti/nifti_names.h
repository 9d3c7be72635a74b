/* The names of a NIfTI file's labels: in an extension, in MRIcron's way, or in a table beside it.
 */
#ifndef VF_IO_NIFTI_NAMES_H
#define VF_IO_NIFTI_NAMES_H

#include "io/formats/nifti/nifti_header.h"

/* For an opened source whose values are not scaled. A damaged table only gives a warning. */
void vf_nifti_take_names(const vf_nifti_header *header, const char *header_path,
                         const vf_read_request *request, vf_source *source);

/* What follows the header: the flag for extensions, and one with the request's label set. */
GByteArray *vf_nifti_names_extension(const vf_write_request *request);

/* Marks the header so that no table beside the file is taken for its own. */
void vf_nifti_disown_tables(const vf_write_request *request, vf_nifti_header *header);

#endif
