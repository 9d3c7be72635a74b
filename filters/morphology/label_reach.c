#include "filters/morphology/label_reach.h"

#include "label_reach.cl.h"
#include "shifted_load.cl.h"

enum { SLACK_VALUES = 16, STEPS_PER_NEIGHBOUR = 3 };

/* What one axis leaves for the next. Only voxels that may change are written. */
struct nearest {
    vf_buffer *costs, *labels;
};

vf_status vf_reach_labels(vf_job *job, vf_image *labels, const vf_bits *bits, vf_buffer *grown,
                          vf_image *out)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    const vf_shape *shape = vf_image_shape(labels);
    int last = 0;
    double longest = 1; /* costs are in units of the finest step, so even ones are exact */
    for (int axis = 0; axis < 3; axis++) {
        last = ball->reach[axis] > 0 ? axis : last;
        longest = fmax(longest, ball->radius[axis]);
    }
    vf_program *program = vf_bits_program(job);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "SHIFTED", shape->type);
    vf_program_define(program, "ERODES", !grown);
    vf_program_add(program, shifted_load_cl);
    vf_program_add(program, label_reach_cl);

    size_t values = vf_shape_values(shape) + SLACK_VALUES;
    struct nearest before = { 0 };
    for (int axis = 0; axis <= last; axis++) {
        if (ball->reach[axis] == 0)
            continue;
        struct nearest after = { .labels = vf_image_buffer(out) };
        if (axis < last)
            after =
                (struct nearest){ vf_job_scratch(job, values * sizeof(float)),
                                  grown ? vf_job_scratch(job, values * vf_type_size(shape->type))
                                        : NULL };
        double step = longest / ball->radius[axis];
        vf_program_expect_steps(program, (double)values * STEPS_PER_NEIGHBOUR *
                                             (double)(2 * ball->reach[axis] + 1));
        VF_TRY(VF_LAUNCH(program, "reach_along", vf_bits_pieces(job, program, bits),
                         VF_IMAGE_IN(labels), VF_IN(bits->words), VF_IN(grown), VF_IN(before.costs),
                         VF_IN(before.labels), VF_OUT(after.costs), VF_OUT(after.labels),
                         VF_BITS_LAYOUT(bits), VF_INT(axis), VF_INT(ball->reach[axis]),
                         VF_FLOAT(step * step), VF_FLOAT(longest * longest)));
        if (before.costs)
            vf_job_discard(job, before.costs);
        if (before.labels)
            vf_job_discard(job, before.labels);
        before = after;
    }
    return VF_OK;
}
