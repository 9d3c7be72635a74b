#include "filters/skeletons/labelling.h"

struct fill_holes {
    int axis;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct fill_holes, axis), .choices = VF_AXIS_NAMES,
      .help = "Fill each slice across this axis of the image by itself" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, 6));
    return vf_plan_mask(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    int flat_axis = ((const struct fill_holes *)args)->axis % 3, long_axes = 0;
    vf_image *in = vf_job_input(job, 0);
    for (int axis = 0; axis < 3; axis++)
        long_axes += axis != flat_axis && vf_image_shape(in)->grid.size[axis] > 1;
    /* A lone voxel has no border, and yet nothing encloses it. */
    if (long_axes == 0) {
        vf_bits bits;
        VF_TRY(vf_bits_pack(job, in, false, &bits));
        return vf_bits_unpack(job, &bits, false, vf_job_output(job, 0));
    }

    vf_labelling background;
    vf_buffer *is_open = NULL;
    VF_TRY(vf_label_components(job, in, true, (vf_neighbours){ 1, flat_axis }, &background));
    VF_TRY(vf_labelling_borders(job, &background, &is_open));
    return vf_labelling_paint(job, &background, is_open, 1, vf_job_output(job, 0));
}

const vf_filter vf_filter_fill_holes = {
    VF_FILTER_ABI,
    .name = "fill-holes",
    .summary = "Fill the background that a mask encloses",
    .details = "A hole is background with no path through faces to the border. Axes of one voxel "
               "are ignored.",
    .reference = "scipy.ndimage.binary_fill_holes",
    .example = "fill-holes mask axis=z",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct fill_holes),
    .plan = plan,
    .run = run,
};
