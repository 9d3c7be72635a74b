#include "filters/morphology/label_holes.h"
#include "filters/skeletons/labelling.h"

struct fill_holes {
    int axis;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct fill_holes, axis), .choices = VF_AXIS_NAMES,
      .help = "Fill each slice across this axis of the image by itself" },
    VF_LABELS_PARAM(struct fill_holes),
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, 6));
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    return vf_plan_labelwise(plan, ((const struct fill_holes *)args)->labels);
}

static vf_status fill(vf_job *job, const void *args, const vf_subject *subject)
{
    int flat_axis = ((const struct fill_holes *)args)->axis % 3, long_axes = 0;
    if (subject->labels)
        return vf_fill_label_holes(job, subject->labels, flat_axis, subject->out);
    vf_image *in = vf_job_input(job, 0);
    for (int axis = 0; axis < 3; axis++)
        long_axes += axis != flat_axis && vf_image_shape(in)->grid.size[axis] > 1;
    /* A lone voxel has no border, and yet nothing encloses it. */
    if (long_axes == 0) {
        vf_bits bits;
        VF_TRY(vf_bits_pack(job, in, false, &bits));
        return vf_bits_unpack(job, &bits, false, subject->out);
    }

    vf_labelling background;
    vf_buffer *is_open = NULL;
    VF_TRY(vf_label_subject(job, subject, true, (vf_neighbours){ 1, flat_axis }, &background));
    VF_TRY(vf_labelling_borders(job, &background, &is_open));
    return vf_labelling_paint(job, &background, is_open, 1, subject->out);
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, true, fill);
}

const vf_filter vf_filter_fill_holes = {
    VF_FILTER_ABI,
    .name = "fill-holes",
    .summary = "Fill the background that a mask or a label encloses",
    .details = "A hole is background with no path through faces to the border. Axes of one voxel "
               "are ignored. Other labels in a label's hole stay, and fill their own holes first.",
    .reference = "scipy.ndimage.binary_fill_holes",
    .example = "fill-holes mask axis=z",
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT, .by_region = true }),
    .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),
    .params = params,
    .args_size = sizeof(struct fill_holes),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_labelwise_label_set,
};
