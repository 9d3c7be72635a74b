/* What the readers of tables are told. */
#ifndef VF_IO_TABLE_REQUEST_H
#define VF_IO_TABLE_REQUEST_H

#include "core/base/error.h"

#include <voxflow/table.h>

typedef struct vf_table_request {
    const char *path;
    const vf_warnings *warnings; /* may be NULL */
    char decimal_mark;           /* '.' or ','; 0 lets the file show it */
    const char *columns; /* may be NULL: names with commas between, in place of any headings */
    bool as_text;        /* no cell of a CSV file becomes a number */
} vf_table_request;

#endif
