#include "filters/intensity/planes.h"

#include "join_planes.cl.h"
#include "planes.cl.h"
#include "take_plane.cl.h"

/* Grey and colour. Images with more components are rare, and are copied value by value. */
enum { MOST_CHANNELS = 4 };

vf_status vf_plan_planes(vf_plan *plan, const vf_shape *shape)
{
    vf_plan_halo(plan, (int64_t[3]){ 0 });
    vf_plan_scratch(plan, (double)vf_type_size(shape->type) *
                              MIN(shape->components, MOST_CHANNELS) /
                              vf_plan_input(plan, 0)->components);
    return vf_plan_output(plan, 0, shape);
}

vf_status vf_plan_channels(vf_plan *plan, int components)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    if (shape.components > MOST_CHANNELS)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "an image of %d components is neither grey nor colour; pick with `split`",
                       shape.components);
    shape.components = components;
    return vf_plan_planes(plan, &shape);
}

vf_program *vf_planes_program(vf_job *job, vf_type type, int components)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "T", type);
    vf_program_define(program, "COMPONENTS", components);
    vf_program_add(program, planes_cl);
    return program;
}

static vf_status take_plane(vf_job *job, vf_plane plane, vf_image *out)
{
    const vf_shape *shape = vf_image_shape(plane.image);
    if (shape->components > MOST_CHANNELS)
        return vf_job_copy_component(job, plane.image, plane.component, out, 0);
    int64_t count = vf_grid_voxels(&shape->grid);
    vf_program *program =
        vf_planes_program(job, vf_unsigned_type_for(shape->type), shape->components);
    vf_program_add(program, take_plane_cl);
    return VF_LAUNCH(program, "take_plane", vf_program_spans(program, count),
                     VF_IMAGE_IN(plane.image), VF_IMAGE_OUT(out), VF_LONG(count),
                     VF_INT(plane.component));
}

vf_status vf_join_planes(vf_job *job, const vf_plane *planes, vf_image *out)
{
    const vf_shape *shape = vf_image_shape(out);
    if (shape->components == 1)
        return take_plane(job, planes[0], out);
    if (shape->components > MOST_CHANNELS) {
        for (int i = 0; i < shape->components; i++)
            VF_TRY(vf_job_copy_component(job, planes[i].image, planes[i].component, out, i));
        return VF_OK;
    }

    vf_image *scalars[MOST_CHANNELS] = { NULL };
    for (int i = 0; i < shape->components; i++) {
        scalars[i] = planes[i].image;
        if (vf_image_shape(scalars[i])->components > 1) {
            VF_TRY(vf_job_image(job, &(vf_shape){ shape->grid, shape->type, 1 }, &scalars[i]));
            VF_TRY(take_plane(job, planes[i], scalars[i]));
        }
    }
    int64_t count = vf_grid_voxels(&shape->grid);
    vf_program *program =
        vf_planes_program(job, vf_unsigned_type_for(shape->type), shape->components);
    vf_program_add(program, join_planes_cl);
    return VF_LAUNCH(program, "join_planes", vf_program_spans(program, count),
                     VF_IMAGE_IN(scalars[0]), VF_IMAGE_IN(scalars[1]), VF_IMAGE_IN(scalars[2]),
                     VF_IMAGE_IN(scalars[3]), VF_IMAGE_OUT(out), VF_LONG(count));
}
