#include "argmax.cl.h"
#include "filters/skeletons/real_type.h"

struct argmax {
    double threshold;
    int ties;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct argmax, threshold),
      .help = "Give 0 unless the highest score is above this" },
    { VF_PARAM(CHOICE, struct argmax, ties), .def = "first", .choices = VF_WORDS("first", "last"),
      .help = "Which of equal scores wins" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const vf_shape *in = vf_plan_input(plan, 0);
    vf_plan_halo(plan, (int64_t[3]){ 0 });
    vf_type type = in->components > UINT8_MAX + 1 ? VF_U16 : VF_U8;
    return vf_plan_output(plan, 0, &(vf_shape){ in->grid, type, 1, .labels = true });
}

static vf_status run(vf_job *job, const void *args)
{
    const struct argmax *a = args;
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    int64_t count = vf_grid_voxels(&shape->grid);
    vf_type real;
    VF_TRY(vf_job_real_type(job, in, &real));
    /* Rounded down, so that a float32 just above the threshold does not equal it. */
    double bound = isnan(a->threshold) ? -INFINITY : -vf_least_not_below(real, -a->threshold);
    vf_program *program = vf_job_program(job, 1);
    vf_program_define_type(program, "T", shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_define_type(program, "OUT", vf_image_shape(out)->type);
    vf_program_add(program, argmax_cl);
    return VF_LAUNCH(program, "argmax", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(out), VF_LONG(count), VF_INT(shape->components),
                     VF_TYPED(real, bound), VF_INT(a->ties));
}

const vf_filter vf_filter_argmax = {
    VF_FILTER_ABI,
    .name = "argmax",
    .summary = "Label each voxel with the number of its highest component",
    .details = "Components count from 0, but a single one is the score of label 1. NaN never wins.",
    .reference = "numpy.argmax",
    .example = "argmax scan threshold=100",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A score for each class" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "uint8 labels, or uint16 past 256 components" }),
    .params = params,
    .args_size = sizeof(struct argmax),
    .plan = plan,
    .run = run,
};
