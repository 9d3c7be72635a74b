/* Files that only name or colour labels, as `read names=` takes them. */
#ifndef VF_IO_NAME_TABLE_H
#define VF_IO_NAME_TABLE_H

#include "io/common/format.h"

/*
 * Makes the source one of labels. If the table has any names they replace all of the source's, and
 * so do its colours; layers stay. MRIcron's NAME.nii.txt brings along a NAME.nii.lut beside it.
 */
vf_status vf_source_take_name_table(vf_source *source, const char *path, vf_error **err);

#endif
