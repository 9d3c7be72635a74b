/* The XML in which Connectome Workbench and TotalSegmentator name the labels of a NIfTI file. */
#ifndef VF_IO_CARET_TABLE_H
#define VF_IO_CARET_TABLE_H

#include <voxflow/labels.h>

#define VF_CARET_ROOT "<CaretExtension"

/* *out stays as it is if there is no label. */
vf_status vf_caret_table_parse(const char *xml, vf_label_set **out, vf_error **err);

/* Free it with g_free. */
char *vf_caret_table_text(const vf_label_set *set);

#endif
