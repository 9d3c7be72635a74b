#include "core/job/copying.h"

#include "components.cl.h"
#include "core/job/launch_extras.h"

#include <string.h>

/* The values of an image that lie so many `apart`, from its value `first` on. */
struct walk {
    vf_image *image;
    int apart, first;
};

static vf_status copy_values(vf_job *job, struct walk from, struct walk to, int64_t count)
{
    static const vf_type by_size[] = { [1] = VF_U8, [2] = VF_U16, [4] = VF_U32, [8] = VF_U64 };
    vf_program *program = vf_job_own_program(job, 1);
    vf_program_define_type(program, "T", by_size[vf_type_size(vf_image_shape(from.image)->type)]);
    vf_program_add(program, components_cl);
    return VF_LAUNCH(program, "copy_component", vf_program_spans(program, count),
                     VF_IN(vf_image_buffer(from.image)), VF_INT(from.apart), VF_INT(from.first),
                     to.apart == 1 ? VF_OUT(vf_image_buffer(to.image))
                                   : VF_INOUT(vf_image_buffer(to.image)),
                     VF_INT(to.apart), VF_INT(to.first), VF_LONG(count));
}

vf_status vf_job_copy_component(vf_job *job, vf_image *from, int from_index, vf_image *to,
                                int to_index)
{
    const vf_shape *shape = vf_image_shape(from);
    return copy_values(job, (struct walk){ from, shape->components, from_index },
                       (struct walk){ to, vf_image_shape(to)->components, to_index },
                       vf_grid_voxels(&shape->grid));
}

vf_status vf_job_copy_voxels(vf_job *job, vf_image *from, vf_image *to)
{
    const vf_shape *shape = vf_image_shape(from);
    if (vf_job_device_info(job))
        return copy_values(job, (struct walk){ from, 1 }, (struct walk){ to, 1 },
                           vf_grid_voxels(&shape->grid) * shape->components);
    const void *source = NULL;
    void *target = NULL;
    VF_TRY(vf_job_read(job, vf_image_buffer(from), &source));
    VF_TRY(vf_job_write(job, vf_image_buffer(to), &target));
    memcpy(target, source, vf_shape_bytes(shape));
    return VF_OK;
}
