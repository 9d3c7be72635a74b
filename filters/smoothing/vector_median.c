#include "core/private/callee.h"
#include "filters/skeletons/common.h"
#include "vector_median.cl.h"

enum { MOST_COMPONENTS = 4, USUAL_BOX = 64, LARGEST_BOX = 512 };

struct vector_median {
    vf_lengths radius;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct vector_median, radius), .def = "1vox", .min = 0, .max = 1e4,
      .slider_max = 3, .help = "How far the box reaches from its centre" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    int64_t *radius = vf_plan_new_state(plan, 3 * sizeof *radius);
    VF_TRY(
        vf_plan_box_radius(plan, "radius", &((const struct vector_median *)args)->radius, radius));
    VF_TRY(vf_plan_box_halo(plan, "radius", radius, LARGEST_BOX));
    if (vf_plan_input(plan, 0)->components > MOST_COMPONENTS)
        return vf_fail(vf_plan_error(plan), VF_EDATA, "a vector may have at most %d components",
                       MOST_COMPONENTS);
    vf_plan_scratch(plan, sizeof(float));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const int64_t *radius = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    if (shape->type != VF_F32)
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(in),
                                VF_SETTINGS({ "type", "float32" }), &in));
    int64_t count = vf_grid_voxels(&shape->grid);
    vf_program *program = vf_job_program(job, 1);
    vf_program_define(program, "COMPONENTS", shape->components);
    vf_program_define(program, "ROOM", vf_box_voxels(radius) > USUAL_BOX ? LARGEST_BOX : USUAL_BOX);
    vf_program_add(program, vector_median_cl);
    double pairs = vf_box_voxels(radius) * vf_box_voxels(radius);
    vf_program_expect_steps(program, (double)count * pairs * shape->components);
    return VF_LAUNCH(program, "vector_median", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(vf_job_output(job, 0)), VF_LONG(count), VF_INT3(shape->grid.size),
                     VF_INT3(radius));
}

const vf_filter vf_filter_vector_median = {
    VF_FILTER_ABI,
    .name = "vector-median",
    .summary = "Replace each vector by the one in a box that is nearest to all the others",
    .details =
        "Euclidean distances are summed. Of equal sums the centre's wins, and then the first. "
        "The edge voxels repeat beyond the border. A box that holds NaN keeps its centre.",
    .example = "vector-median field radius=1vox",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Vectors or colours of up to 4 components" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The chosen vectors as float32" }),
    .params = params,
    .args_size = sizeof(struct vector_median),
    .plan = plan,
    .run = run,
};
