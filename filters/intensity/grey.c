#include "filters/intensity/planes.h"
#include "filters/skeletons/real_type.h"
#include "grey.cl.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_channels(plan, 1);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    if (shape->components < 3)
        return vf_join_planes(job, &(vf_plane){ in, 0 }, out);

    int64_t count = vf_grid_voxels(&shape->grid);
    vf_type real;
    VF_TRY(vf_job_real_type(job, in, &real));
    vf_program *program = vf_planes_program(job, shape->type, shape->components);
    vf_program_define_type(program, "REAL", real);
    vf_program_add(program, grey_cl);
    return VF_LAUNCH(program, "luminance", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(out), VF_LONG(count), VF_TYPED(real, 0.2125),
                     VF_TYPED(real, 0.7154), VF_TYPED(real, 0.0721));
}

const vf_filter vf_filter_grey = {
    VF_FILTER_ABI,
    .name = "grey",
    .summary = "Turn colour into its luminance",
    .details = "Red, green and blue weigh 0.2125, 0.7154 and 0.0721. A grey image stays as it is, "
               "and alpha is dropped. The type and its scale are kept, where scikit-image gives "
               "floats from 0 to 1.",
    .reference = "skimage.color.rgb2gray",
    .example = "grey scan",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Grey or RGB, with or without alpha" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "One component of the same type" }),
    .plan = plan,
    .run = run,
};
