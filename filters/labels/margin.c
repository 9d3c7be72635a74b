#include "filters/labels/slice_distances.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/labelwise.h"
#include "margin.cl.h"
#include "shifted_load.cl.h"

#include <voxflow/call.h>

/* An outline that moves further from one slice to the next, in slice distances, is a flat end. */
static const double flattest_slope = 3.01;

enum { STEPS_PER_SLAB = 8 };

struct margin {
    vf_lengths by;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct margin, by), .required = true, .min = -1e4, .max = 1e4,
      .slider_max = 20, .help = "How far the surface moves outwards; below 0 it moves inwards" },
    VF_LABELS_PARAM(struct margin),
    { 0 },
};

/* Lengths are in margins, and the names are those of margin.cl. */
struct reach {
    vf_labelwise labelwise;
    vf_slicing slicing;
    int64_t box_margin[3], slabs;
    double thickness, jump, far;
    bool shrinks;
};

static int thickest_axis(const vf_grid *grid)
{
    int thickest = 2;
    for (int axis = 1; axis >= 0 && grid->size[2] > 1; axis--) {
        if (grid->size[axis] > 1 && grid->spacing[axis] > 1.01 * grid->spacing[thickest])
            thickest = axis;
    }
    return thickest;
}

static vf_status check(vf_plan *plan, const void *args)
{
    const vf_lengths *by = &((const struct margin *)args)->by;
    for (int i = 0; i < by->count; i++) {
        if (by->value[i] * by->value[(i + 1) % by->count] < 0)
            return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                           "by= must grow or shrink along all axes; use two margins for both");
    }
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct margin *m = args;
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    struct reach *r = vf_plan_new_state(plan, sizeof *r);
    double voxels[3];
    VF_TRY(vf_plan_round_lengths(plan, "by", &m->by, voxels));
    for (int axis = 0; axis < 3; axis++) {
        r->shrinks |= voxels[axis] < 0;
        /* A margin so thin changes no voxel, and its steps would overflow. */
        voxels[axis] = fabs(voxels[axis]) < 1e-3 ? 0 : fabs(voxels[axis]) * (1 + VF_LENGTH_SLACK);
        r->slicing.step[axis] = 1 / voxels[axis];
    }
    int thick = r->slicing.axis = thickest_axis(grid);
    if (voxels[thick] > 0) {
        r->thickness = r->slicing.step[thick];
        r->slabs = (int64_t)fmin(voxels[thick] + 1, (double)grid->size[thick] - 1);
    }
    r->jump = flattest_slope * r->thickness;
    r->far = 1.01 * (1 + r->jump);
    r->slicing.horizon = 1.01 * (r->far + vf_half_pixel(&r->slicing));

    int64_t halo[3];
    for (int axis = 0; axis < 3; axis++) {
        double most = (double)grid->size[axis] - 1;
        halo[axis] =
            axis == thick ? r->slabs : (int64_t)fmin(ceil(r->slicing.horizon * voxels[axis]), most);
        r->box_margin[axis] = 1 + (r->shrinks ? 0 : (int64_t)fmin(ceil(voxels[axis]), most));
    }
    vf_plan_halo(plan, halo);
    vf_plan_scratch(plan, VF_DISTANCE_MAP_SCRATCH + 3 * sizeof(float) + 1.5);
    return vf_plan_labelwise(plan, m->labels);
}

/* To shrink, all else grows into the label, and what it takes there becomes background. */
static vf_status move_surface(vf_job *step, vf_image *labels, const vf_label_box *box,
                              vf_buffer *best, vf_image *out)
{
    const struct reach *r = vf_plan_state(vf_job_plan(step));
    vf_image *distances[2] = { NULL }, *scores = NULL;
    vf_bits layout;
    VF_TRY(vf_slice_distances(step, labels, box, &r->slicing, distances));
    VF_TRY(vf_box_image(step, labels, box, &scores));
    VF_TRY(vf_bits_lay_out(step, &vf_image_shape(scores)->grid, &layout));
    vf_program *program = vf_bits_program(step);
    vf_program_define_type(program, "SHIFTED", VF_F32);
    vf_program_add(program, shifted_load_cl);
    vf_program_add(program, margin_cl);
    vf_program_expect_steps(program, (double)vf_shape_values(vf_image_shape(scores)) *
                                         STEPS_PER_SLAB * (double)(2 * r->slabs + 1));
    VF_TRY(VF_LAUNCH(program, "score_margin", vf_bits_pieces(step, program, &layout),
                     VF_IMAGE_IN(distances[r->shrinks]), VF_IMAGE_IN(distances[!r->shrinks]),
                     VF_IMAGE_OUT(scores), VF_BITS_LAYOUT(&layout), VF_INT(r->slicing.axis),
                     VF_INT(r->slabs), VF_FLOAT(r->thickness), VF_FLOAT(vf_half_pixel(&r->slicing)),
                     VF_FLOAT(r->jump), VF_FLOAT(r->far), VF_INT(r->shrinks)));
    vf_label_box taker = { r->shrinks ? 0 : box->value, box->region };
    return vf_claim_voxels(step, &taker, scores, best, out);
}

static vf_status add_margins(vf_job *job, const void *args G_GNUC_UNUSED, const vf_subject *subject)
{
    const struct reach *r = vf_plan_state(vf_job_plan(job));
    vf_image *labels = NULL;
    vf_label_boxes boxes;
    VF_TRY(vf_subject_as_labels(job, subject, &labels));
    VF_TRY(vf_find_label_boxes(job, labels, r->box_margin, &boxes));
    VF_TRY(vf_job_copy_voxels(job, labels, subject->out));
    vf_buffer *best = vf_job_zeros(job, vf_input_values(job) * sizeof(float));
    VF_FOR_EACH_ITERATION(step, job, boxes.count)
        VF_TRY(move_surface(step, labels, &boxes.of[vf_job_iteration(step)], best, subject->out));
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, add_margins);
}

const vf_filter vf_filter_margin = {
    VF_FILTER_ABI,
    .name = "margin",
    .summary = "Move the surface of a mask or of each label by true millimetres",
    .details = "`dilate` measures between voxel centres, and so loses up to a whole slice. Here "
               "the surface lies between the voxels: it is interpolated across the thickest "
               "axis, and a flat end lies half a slice beyond the last. A voxel is inside if its "
               "centre is. Labels grow only into the background, where the nearest wins. The "
               "image's border is no surface.",
    .reference = "the same solid made larger or smaller, and then sampled",
    .example = "margin mask by=3",
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT }),
    .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),
    .params = params,
    .args_size = sizeof(struct margin),
    .flags = VF_EACH_COMPONENT,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_labelwise_label_set,
};
