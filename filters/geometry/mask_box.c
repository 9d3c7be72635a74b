#include "filters/geometry/mask_box.h"

#include "helpers.cl.h"
#include "inside.cl.h"
#include "mask_box.cl.h"

static vf_status widen_box(vf_job *job, vf_index_box *box)
{
    vf_image *mask = vf_job_input(job, 0);
    bool gpu = vf_job_is_gpu(job);
    const int64_t *size = vf_image_shape(mask)->grid.size;
    const int64_t extent[3] = { gpu ? 256 : 4096, 32, 4 };
    vf_program *program = vf_job_program(job, gpu ? 1 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(mask)->type);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, inside_cl);
    vf_program_add(program, mask_box_cl);
    const int32_t *reach = NULL;
    vf_buffer *found = vf_job_zeros(job, 6 * sizeof *reach);
    VF_TRY(VF_LAUNCH(program, "mask_box", vf_program_workers(program, vf_tile_count(size, extent)),
                     VF_IMAGE_IN(mask), VF_INT3(size), VF_INT3(extent), VF_INOUT(found),
                     VF_TICKET(job)));
    VF_TRY(vf_job_read(job, found, (const void **)&reach));
    const int64_t *offset = vf_job_offset(job);
    for (int axis = 0; reach[3] > 0 && axis < 3; axis++) {
        box->start[axis] = MIN(box->start[axis], offset[axis] + size[axis] - reach[axis]);
        box->end[axis] = MAX(box->end[axis], offset[axis] + reach[3 + axis]);
    }
    return VF_OK;
}

vf_status vf_mask_box(vf_job *job, vf_image *mask, vf_index_box *box)
{
    const int64_t *size = vf_image_shape(mask)->grid.size;
    *box = (vf_index_box){ .start = { size[0], size[1], size[2] } };
    VF_FOR_EACH_PART(part, job, mask)
        VF_TRY(widen_box(part, box));
    return VF_OK;
}
