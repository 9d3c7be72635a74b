/*
 * Tables of 64-bit integers that a kernel adds to, so that the order of the work cannot change the
 * result. On a CPU each work-item has a copy of its own; on a GPU groups share copies, atomically.
 */
#ifndef VF_FILTERS_TALLY_H
#define VF_FILTERS_TALLY_H

#include "filters/skeletons/common.h"

typedef struct vf_tally {
    vf_buffer *buffer;
    int64_t length, copies;
    vf_range range; /* to launch with */
} vf_tally;

/* Three arguments, which the kernel passes to own_tally. */
#define VF_TALLY(t) VF_INOUT((t).buffer), VF_LONG((t).length), VF_INT((t).copies)

/* A program as from vf_reduction_program, with tally.cl in it. */
vf_program *vf_tally_program(vf_job *job, vf_type in);

/* Zeroed tables of `length` entries, for a kernel that visits `count` values. */
vf_tally vf_tally_new(vf_job *job, const vf_program *program, int64_t length, int64_t count);

/*
 * Waits, and joins the copies. Of every `fields` entries the first `sums` are added, and of the
 * rest the greatest is kept. The table lasts until the tally's buffer is discarded.
 */
vf_status vf_tally_read(vf_job *job, const vf_tally *tally, int fields, int sums,
                        const uint64_t **table);

#endif
