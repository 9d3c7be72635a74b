#include "filters/measure/label_boxes.h"
#include "filters/skeletons/labelwise.h"
#include "filters/smoothing/blur.h"

#include <voxflow/call.h>

struct smooth_labels {
    vf_lengths sigma;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct smooth_labels, sigma), .def = "1vox", .min = 0, .max = 1e4,
      .slider_max = 10, .help = "Standard deviation of the blur" },
    VF_LABELS_PARAM(struct smooth_labels),
    { 0 },
};

struct smoothing {
    vf_labelwise labelwise;
    vf_blur blur;
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct smooth_labels *s = args;
    struct smoothing *state = vf_plan_new_state(plan, sizeof *state);
    VF_TRY(vf_plan_blur(plan, &s->sigma, &state->blur));
    vf_plan_halo(plan, state->blur.radius);
    vf_plan_scratch(plan, 3 * sizeof(float) + 2.25);
    return vf_plan_labelwise(plan, s->labels);
}

static vf_status vote(vf_job *step, vf_image *labels, const vf_label_box *box, vf_buffer *best,
                      vf_image *out)
{
    const struct smoothing *state = vf_plan_state(vf_job_plan(step));
    vf_bits bits;
    vf_image *mask = NULL, *share = NULL;
    VF_TRY(vf_box_bits(step, labels, box, false, &bits));
    VF_TRY(vf_job_image(step, &(vf_shape){ vf_box_grid(labels, box), VF_U8, 1 }, &mask));
    VF_TRY(vf_bits_unpack(step, &bits, false, mask));
    VF_TRY(vf_box_image(step, labels, box, &share));
    VF_TRY(vf_blur_into(step, &state->blur, mask, share));
    return vf_claim_voxels(step, box, share, best, out);
}

static vf_status smooth(vf_job *job, const void *args G_GNUC_UNUSED, const vf_subject *subject)
{
    const struct smoothing *state = vf_plan_state(vf_job_plan(job));
    vf_image *labels = NULL;
    vf_label_boxes boxes;
    VF_TRY(vf_subject_as_labels(job, subject, &labels));
    VF_TRY(vf_find_label_boxes(job, labels, state->blur.radius, &boxes));
    VF_TRY(vf_job_copy_voxels(job, labels, subject->out));
    vf_buffer *best = vf_job_zeros(job, vf_input_values(job) * sizeof(float));
    vf_label_box background = { 0, vf_region_whole(vf_image_shape(labels)) };
    VF_FOR_EACH_ITERATION(step, job, 1 + boxes.count) {
        int64_t index = vf_job_iteration(step);
        VF_TRY(vote(step, labels, index ? &boxes.of[index - 1] : &background, best, subject->out));
    }
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, smooth);
}

const vf_filter vf_filter_smooth_labels = {
    VF_FILTER_ABI,
    .name = "smooth-labels",
    .summary = "Smooth the outlines of a mask or of labels, without gaps or overlaps",
    .details = "Each label and the background are blurred, and each voxel goes to the strongest. "
               "So corners are rounded off, and what is thinner than about 1.3 sigma vanishes.",
    .reference = "the argmax of scipy.ndimage.gaussian_filter(mode=\"nearest\") of each label",
    .example = "smooth-labels mask sigma=1.5",
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT }),
    .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),
    .params = params,
    .args_size = sizeof(struct smooth_labels),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_labelwise_label_set,
};
