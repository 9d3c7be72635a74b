#include "filters/skeletons/scan.h"

#include "scan.cl.h"

vf_status vf_scan(vf_job *job, vf_buffer *values, int64_t count, int64_t *total)
{
    bool gpu = vf_job_is_gpu(job);
    int64_t block = gpu ? 1024 : 32768, blocks = MAX(vf_divide_up(count, block), 1);
    vf_program *program = vf_job_program(job, 1);
    vf_program_define(program, "BLOCK", block);
    vf_program_add(program, scan_cl);
    vf_range range = { { blocks }, { gpu ? 256 : 1 } };

    vf_buffer *sums = vf_job_scratch(job, blocks * sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(program, "scan_blocks", range, VF_IN(values), VF_INT(count), VF_IN(NULL),
                     VF_OUT(sums)));
    uint32_t *offsets = NULL;
    VF_TRY(vf_job_write(job, sums, (void **)&offsets));
    *total = 0;
    for (int64_t i = 0; i < blocks; i++) {
        uint32_t sum = offsets[i];
        offsets[i] = (uint32_t)*total;
        *total += sum;
    }
    if (*total > INT32_MAX - block)
        return vf_fail(vf_job_error(job), VF_EDATA, "the image has more than 2^31 separate pieces");
    return VF_LAUNCH(program, "scan_blocks", range, VF_INOUT(values), VF_INT(count), VF_IN(sums),
                     VF_OUT(NULL));
}
