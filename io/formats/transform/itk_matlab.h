/* ITK's .mat files, in MATLAB 4 format: for each entry a variable of its name, then "fixed". */
#ifndef VF_IO_TRANSFORM_ITK_MATLAB_H
#define VF_IO_TRANSFORM_ITK_MATLAB_H

#include "io/files/output_file.h"
#include "io/formats/transform/itk_entry.h"

vf_status vf_itk_matlab_parse(const char *bytes, size_t size, GArray *entries, vf_error **err);

vf_status vf_itk_matlab_write(const GArray *entries, vf_output_file *file, vf_error **err);

#endif
