/* The part of `write` for tables. The extension picks the format. */
#ifndef VF_IO_TABLE_WRITE_H
#define VF_IO_TABLE_WRITE_H

#include "io/common/write_args.h"

#include <voxflow/filter.h>

bool vf_is_table_name(const char *path);
vf_status vf_check_table_writing(vf_plan *plan, const vf_write_args *args);
vf_status vf_write_table_frame(vf_job *job, const vf_write_args *args);
vf_status vf_commit_table_file(vf_job *job, const vf_write_args *args);

#endif
