/* What `dilate`, `erode`, `open` and `close` share: one step with a ball, or two opposite ones. */
#ifndef VF_FILTERS_BALL_STEPS_H
#define VF_FILTERS_BALL_STEPS_H

#include "filters/morphology/ball.h"

struct vf_ball_steps_args {
    vf_lengths radius;
    vf_label_choice labels;
};

extern const vf_param vf_ball_steps_params[];

/* The rest of such a filter's descriptor, after `plan`. */
#define VF_BALL_STEPS_FILTER                                                                       \
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT }), .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),      \
    .params = vf_ball_steps_params, .args_size = sizeof(struct vf_ball_steps_args),                \
    .flags = VF_EACH_COMPONENT, .run = vf_run_ball_steps, .label_set = vf_labelwise_label_set

vf_status vf_plan_ball_steps(vf_plan *plan, const void *args, bool erodes_first, int steps);
vf_status vf_run_ball_steps(vf_job *job, const void *args);

#endif
