#include "filters/morphology/ball_steps.h"

#include "core/private/callee.h"
#include "filters/measure/label_boxes.h"
#include "filters/morphology/label_reach.h"

const vf_param vf_ball_steps_params[] = {
    VF_BALL_RADIUS_PARAM(struct vf_ball_steps_args),
    VF_LABELS_PARAM(struct vf_ball_steps_args),
    { 0 },
};

vf_status vf_plan_ball_steps(vf_plan *plan, const void *args, bool erodes_first, int steps)
{
    const struct vf_ball_steps_args *asked = args;
    VF_TRY(vf_plan_ball(plan, &asked->radius, steps));
    vf_ball *ball = vf_plan_state(plan);
    ball->erodes_first = erodes_first;
    ball->steps = steps;
    /* Most of what is marked as labels is a mask. Where labels need more, tiles are halved. */
    vf_plan_scratch(plan, vf_ball_scratch(ball));
    return vf_plan_labelwise(plan, asked->labels);
}

/* All that is within a ball of what erosion has left of a label lay in that label. */
static vf_status open_labels(vf_job *job, const vf_subject *subject)
{
    vf_image *kept = NULL;
    vf_bits cores;
    VF_TRY(vf_erode_labels(job, subject->labels, &subject->bits, subject->out));
    VF_TRY(vf_bits_pack(job, subject->out, false, &cores));
    VF_TRY(vf_job_image(job, &(vf_shape){ vf_image_shape(subject->out)->grid, VF_U8, 1 }, &kept));
    VF_TRY(vf_ball_steps_on_mask(job, &cores, false, 1, kept));
    vf_call *mask = NULL;
    const vf_value *inputs =
        VF_VALUES({ VF_IMAGE, .image = subject->labels }, { VF_IMAGE, .image = kept });
    VF_TRY(vf_call_plan(job, VF_BUILTIN(mask), inputs, NULL, &mask));
    return vf_call_run(mask, inputs, VF_IMAGES(subject->out));
}

static vf_status close_label(vf_job *step, const vf_subject *subject, const vf_label_box *box)
{
    vf_bits own, closed;
    VF_TRY(vf_box_bits(step, subject->labels, box, false, &own));
    VF_TRY(vf_dilate_bits(step, &own, true, &closed));
    VF_TRY(vf_dilate_bits(step, &closed, true, &closed));
    return vf_give_label(step, box, &closed, &own, subject->out);
}

/* The labels' dilations overlap, so no one image can hold the step between. */
static vf_status close_labels(vf_job *job, const vf_subject *subject)
{
    const int64_t *reach = ((const vf_ball *)vf_plan_state(vf_job_plan(job)))->reach;
    /* The edge of a box does not erode, so a layer must lie between it and the dilation. */
    int64_t margin[3] = { reach[0] + 1, reach[1] + 1, reach[2] + 1 };
    vf_label_boxes boxes;
    VF_TRY(vf_find_label_boxes(job, subject->labels, margin, &boxes));
    VF_TRY(vf_job_copy_voxels(job, subject->labels, subject->out));
    VF_FOR_EACH_ITERATION(step, job, boxes.count)
        VF_TRY(close_label(step, subject, &boxes.of[vf_job_iteration(step)]));
    return VF_OK;
}

static vf_status take_steps(vf_job *job, const void *args G_GNUC_UNUSED, const vf_subject *subject)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    if (!subject->labels)
        return vf_ball_steps_on_mask(job, &subject->bits, ball->erodes_first, ball->steps,
                                     subject->out);
    if (ball->steps == 2)
        return (ball->erodes_first ? open_labels : close_labels)(job, subject);
    return (ball->erodes_first ? vf_erode_labels : vf_dilate_labels)(job, subject->labels,
                                                                     &subject->bits, subject->out);
}

vf_status vf_run_ball_steps(vf_job *job, const void *args)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    return vf_run_labelwise(job, args, ball->erodes_first, take_steps);
}
