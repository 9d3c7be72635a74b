/* Picks the row of io/common/kind_files.h for a file or a value. */
#ifndef VF_IO_KINDS_H
#define VF_IO_KINDS_H

#include "io/common/kind_files.h"

/* The kind that the keys of `read` name; all that can be read while there is no path. */
vf_kind vf_read_args_kind(const void *args);

const vf_kind_files *vf_files_to_read(const vf_read_args *args);

/* Checks the keys against each other and against the kind of the file. */
vf_status vf_check_read_keys(const vf_read_args *args, vf_error **err);
vf_status vf_check_read_inputs(vf_plan *plan, const vf_read_args *args);

/* The row for the input of a `write` node. NULL while that may still be of several kinds. */
const vf_kind_files *vf_files_to_write(const vf_plan *plan);

/* Refuses a name that no possible kind of the input goes under, and the keys of other kinds. */
vf_status vf_check_write_keys(vf_plan *plan, const vf_write_args *args);

#endif
