/* What `read`, `write` and `info` do for one kind of value. The table is in io/nodes/kinds.c. */
#ifndef VF_IO_KIND_FILES_H
#define VF_IO_KIND_FILES_H

#include "io/common/read_args.h"
#include "io/common/write_args.h"

/* The plan's state is the row's own. A key that some rows list is refused for the others. */
typedef struct vf_kind_files {
    vf_kind kind;
    const char *noun;   /* with its article, for messages */
    const char *maker;  /* optional: a filter that gives one, as an example */
    const char *advice; /* how such a value is written, and what turns it into another kind */
    bool takes_images;  /* the inputs `like` and `moving` of `read` and `write` */

    const char *const *read_keys;
    bool (*is_file)(const vf_read_args *args); /* the last row takes what no other does */
    vf_status (*plan_read)(vf_plan *plan, const vf_read_args *args);
    vf_status (*read)(vf_job *job, const vf_read_args *args);
    /* The object of `voxflow info --json`. The caller owns *out. */
    vf_status (*describe)(const vf_read_args *args, const vf_warnings *warnings, json_t **out,
                          vf_error **err);

    const char *const *write_keys;
    bool (*takes_name)(const char *path); /* whether such a value can be written there */
    vf_status (*check_write)(vf_plan *plan, const vf_write_args *args); /* optional */
    vf_status (*plan_write)(vf_plan *plan, const vf_write_args *args);  /* optional */
    vf_status (*write)(vf_job *job, const vf_write_args *args);         /* for each frame */
    vf_status (*commit)(vf_job *job, const vf_write_args *args);        /* after the last */
} vf_kind_files;

#endif
