/* Picks the format for a path. */
#ifndef VF_IO_FORMATS_H
#define VF_IO_FORMATS_H

#include "io/format.h"

/* The entry that lists the path's extension or else claims the path; NULL if there is none. */
const vf_format_entry *vf_format_for(const char *path, bool writing);

/* The entry with its functions, from its module if it has one. */
vf_status vf_format_load(const vf_format_entry *listed, vf_format_entry *out, vf_error **err);

#endif
