#include "filters/measure/tally.h"

#include "filters/skeletons/reduction.h"
#include "tally.cl.h"

/* A GPU's copies only keep groups from queueing, and must all be downloaded. */
enum { MOST_GPU_COPIES = 64, GPU_ENTRIES = 1 << 17, CPU_ENTRIES = 1 << 22 };

vf_program *vf_tally_program(vf_job *job, vf_type in)
{
    vf_program *program = vf_reduction_program(job, in);
    vf_program_add(program, tally_cl);
    return program;
}

vf_tally vf_tally_new(vf_job *job, const vf_program *program, int64_t length, int64_t count)
{
    vf_tally tally = { .length = length, .range = vf_reduction_range(job, program, count) };
    int64_t groups = (int64_t)tally.range.groups[0];
    if (vf_job_is_gpu(job)) {
        tally.copies = CLAMP(GPU_ENTRIES / length, 1, MIN(groups, MOST_GPU_COPIES));
    } else {
        tally.range = vf_program_workers(program, MIN(groups, MAX(CPU_ENTRIES, count) / length));
        tally.copies = (int64_t)tally.range.groups[0];
    }
    tally.buffer = vf_job_zeros(job, tally.copies * length * sizeof(uint64_t));
    return tally;
}

vf_status vf_tally_read(vf_job *job, const vf_tally *tally, int fields, int sums,
                        const uint64_t **table)
{
    uint64_t *first = NULL;
    VF_TRY(vf_job_write(job, tally->buffer, (void **)&first));
    for (int64_t copy = 1; copy < tally->copies; copy++) {
        const uint64_t *other = first + copy * tally->length;
        for (int field = 0; field < fields; field++) {
            for (int64_t i = field; i < tally->length; i += fields)
                first[i] = field < sums ? first[i] + other[i] : MAX(first[i], other[i]);
        }
    }
    *table = first;
    return VF_OK;
}
