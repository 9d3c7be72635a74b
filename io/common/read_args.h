/* The keys of `read`. The node and `info` share them. */
#ifndef VF_IO_READ_ARGS_H
#define VF_IO_READ_ARGS_H

#include "io/common/format.h"

#include <voxflow/filter.h>

#define VF_RAW_EXAMPLE "size=512,512,100 type=int16 spacing=0.5,0.5,2"

typedef enum vf_decimal { VF_DECIMAL_AUTO, VF_DECIMAL_POINT, VF_DECIMAL_COMMA } vf_decimal;

typedef struct vf_read_args {
    const char *path;
    bool labels;
    const char *names, *segment;
    const vf_image *like; /* no key: the node's input, once that exists */
    vf_plan *plan;        /* no key: the node's, while it opens the path */
    const char *series, *image, *accept;
    vf_regrid regrid;
    bool quantitative;
    int64_t level;
    double magnification;
    vf_numbers spacing, origin, direction;

    /* For a file without a header. */
    vf_numbers size;
    int type;
    int64_t components, offset;
    int endian; /* 0 for little, 1 for big */

    /* For frames. */
    int64_t start, step, count;
    bool loop;
    double rate;
    vf_keep keep;
    double reconnect;

    /* For tables. */
    vf_decimal decimal;
    const char *columns;

    /* For transforms. */
    int convention; /* a vf_convention, or -1 */
    const char *inverse;
} vf_read_args;

extern const vf_filter vf_filter_read;

/* Checks the keys against each other, without looking at the file. */
vf_status vf_read_args_check(const vf_read_args *args, vf_error **err);

/* A bit for each vf_doubt. `info` gives no voxels and should show the cause, so it accepts all. */
vf_status vf_read_args_accepted(const vf_read_args *args, bool describing, unsigned *accepted,
                                vf_error **err);

/* Gives a grid the geometry that the keys state. */
vf_status vf_read_args_place(const vf_read_args *args, vf_grid *grid, vf_error **err);

#endif
