/* ITK's transform files as text: .tfm and .txt. */
#ifndef VF_IO_TRANSFORM_ITK_TEXT_H
#define VF_IO_TRANSFORM_ITK_TEXT_H

#include "io/files/output_file.h"
#include "io/formats/transform/itk_entry.h"

#define VF_ITK_TEXT_SIGNATURE "#Insight Transform File"

/* Cuts the text into pieces. */
vf_status vf_itk_text_parse(char *text, GArray *entries, vf_error **err);

vf_status vf_itk_text_write(const GArray *entries, vf_output_file *file, vf_error **err);

#endif
