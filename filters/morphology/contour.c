#include "contour.cl.h"
#include "filters/skeletons/labelling.h"
#include "inside.cl.h"

#include <voxflow/neighbourhood.h>

struct contour {
    int64_t connectivity;
};

static const vf_param params[] = {
    VF_CONNECTIVITY_PARAM(struct contour),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct contour *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_connectivity(plan, ((const struct contour *)args)->connectivity));
    vf_plan_halo(plan, (int64_t[]){ 1, 1, 1 });
    return (vf_plan_input(plan, 0)->labels ? vf_plan_same : vf_plan_mask)(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    const vf_neighbourhood *n =
        VF_NEIGHBOURHOOD(.in = in, .out = out, .radius = { 1, 1, shape->grid.size[2] > 1 },
                         .staged = vf_image_shape(out)->type, .rows = 4);
    vf_program *program = NULL;
    VF_TRY(vf_neighbourhood_program(job, n, &program));
    vf_program_define(program, "LABELS", shape->labels);
    vf_program_define(program, "MOST_STEPS",
                      vf_neighbours_of(((const struct contour *)args)->connectivity).most_steps);
    vf_program_add(program, inside_cl);
    vf_program_add(program, contour_cl);
    return vf_neighbourhood_run(job, program, n);
}

const vf_filter vf_filter_contour = {
    VF_FILTER_ABI,
    .name = "contour",
    .summary = "Keep the outermost voxels of a mask, or of each label",
    .details = "A voxel stays if a neighbour is outside, or has another label. The image's border "
               "makes no contour. Only an image that is marked as labels keeps its values.",
    .reference = "sitk.BinaryContour, and for labels sitk.LabelContour",
    .example = "contour mask",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask or labels", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask, or labels of the input's type" }),
    .params = params,
    .args_size = sizeof(struct contour),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
