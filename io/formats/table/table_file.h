/* What `read`, `write` and `info` do for tables. */
#ifndef VF_IO_TABLE_FILE_H
#define VF_IO_TABLE_FILE_H

#include "io/common/kind_files.h"

extern const vf_kind_files vf_table_files;

#endif
