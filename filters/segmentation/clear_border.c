#include "filters/skeletons/labelling.h"

struct clear_border {
    int axis;
    int64_t connectivity;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct clear_border, axis), .choices = VF_AXIS_NAMES,
      .help = "Clear each slice across this axis of the image by itself" },
    VF_CONNECTIVITY_PARAM(struct clear_border),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct clear_border *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct clear_border *c = args;
    /* Slices are 2D, so they take any connectivity. */
    VF_TRY(vf_plan_labelling(plan, c->axis < 0 ? c->connectivity : 6));
    return vf_plan_mask(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct clear_border *c = args;
    vf_neighbours neighbours = vf_neighbours_of(c->connectivity);
    neighbours.flat_axis = c->axis % 3;
    vf_labelling labelling;
    vf_buffer *touches = NULL;
    uint32_t *flags = NULL;
    VF_TRY(vf_label_components(job, vf_job_input(job, 0), false, neighbours, &labelling));
    VF_TRY(vf_labelling_borders(job, &labelling, &touches));
    VF_TRY(vf_job_write(job, touches, (void **)&flags));
    for (int64_t i = 0; i < labelling.count; i++)
        flags[i] = !flags[i];
    return vf_labelling_paint(job, &labelling, touches, 0, vf_job_output(job, 0));
}

const vf_filter vf_filter_clear_border = {
    VF_FILTER_ABI,
    .name = "clear-border",
    .summary = "Remove the connected parts of a mask that touch the image's border",
    .details = "Axes of one voxel have no border, so an image of one voxel is kept. To clear "
               "labels, apply the result to them with `mask`.",
    .reference = "skimage.segmentation.clear_border of a mask, with connectivity=26",
    .example = "clear-border mask axis=z",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct clear_border),
    .check = check,
    .plan = plan,
    .run = run,
};
