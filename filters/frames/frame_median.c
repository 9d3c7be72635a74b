#include "filters/frames/frame_median.h"

#include "frame_median.cl.h"

/* A slab is a stretch of voxels from every frame. Larger ones would only save launches. */
enum { MOST_SLAB_BYTES = 64 << 20, GPU_LANES = 4, CPU_LANES = 16, GPU_BLOCK = 1024 };

vf_status vf_frame_median(vf_job *job, const GPtrArray *frames, vf_image *out)
{
    const vf_shape *shape = vf_image_shape(frames->pdata[0]);
    const bool is_gpu = vf_job_is_gpu(job);
    const int64_t block = is_gpu ? GPU_BLOCK : CPU_LANES, values = vf_shape_values(shape);
    const int64_t block_bytes = block * frames->len * (int64_t)vf_type_size(shape->type);
    const int64_t blocks = CLAMP(MOST_SLAB_BYTES / block_bytes, 1, (values + block - 1) / block);
    vf_buffer *keys = vf_job_scratch(job, (size_t)(blocks * block_bytes));

    vf_program *program = vf_job_program(job, is_gpu ? GPU_LANES : CPU_LANES);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define(program, "BLOCK", block);
    vf_program_add(program, frame_median_cl);
    for (int64_t start = 0; start < values; start += blocks * block) {
        const int64_t count = MIN(blocks * block, values - start);
        const vf_range range = vf_program_spans(program, count);
        for (guint frame = 0; frame < frames->len; frame++)
            VF_TRY(VF_LAUNCH(program, "file_keys", range, VF_IMAGE_IN(frames->pdata[frame]),
                             VF_INOUT(keys), VF_LONG(start), VF_LONG(count), VF_INT(frame),
                             VF_INT(frames->len)));
        VF_TRY(VF_LAUNCH(program, "pick_middle", range, VF_IN(keys), VF_INOUT(vf_image_buffer(out)),
                         VF_LONG(start), VF_LONG(count), VF_INT(frames->len)));
    }
    return VF_OK;
}
