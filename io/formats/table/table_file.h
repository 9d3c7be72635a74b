/* Tables as CSV, or as a JSON array with an object for each row. */
#ifndef VF_IO_TABLE_FILE_H
#define VF_IO_TABLE_FILE_H

#include "io/common/kind_files.h"

extern const vf_kind_files vf_table_files;

#endif
