/* Tables without headings that have a line for each label: ITK-SNAP's, FreeSurfer's and others. */
#ifndef VF_IO_NAME_LINES_H
#define VF_IO_NAME_LINES_H

#include <voxflow/labels.h>

/* The message names the line, but not the file. *out stays as it is if there is no label. */
vf_status vf_parse_name_lines(const char *text, vf_label_set **out, vf_error **err);

#endif
