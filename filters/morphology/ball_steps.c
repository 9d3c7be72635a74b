#include "filters/morphology/ball_steps.h"

#include "filters/measure/label_boxes.h"
#include "filters/morphology/label_dilation.h"
#include "filters/morphology/label_erosion.h"

#include <voxflow/call.h>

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
    VF_TRY(vf_plan_labelwise(plan, asked->labels));
    double scratch = vf_ball_scratch(ball);
    if (vf_plan_expects_labels(plan) && steps == 1 && !erodes_first)
        scratch = fmax(scratch, vf_label_dilation_scratch(ball, vf_plan_input(plan, 0)->type));
    vf_plan_scratch(plan, scratch);
    return VF_OK;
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
    if (ball->erodes_first)
        return vf_erode_labels(job, subject->labels, &subject->bits, ball->steps == 2,
                               subject->out);
    if (ball->steps == 2)
        return close_labels(job, subject);
    return vf_dilate_labels(job, subject->labels, &subject->bits, subject->out);
}

vf_status vf_run_ball_steps(vf_job *job, const void *args)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    return vf_run_labelwise(job, args, ball->erodes_first, take_steps);
}
