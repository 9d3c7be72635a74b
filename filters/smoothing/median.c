#include "core/private/builtin.h"
#include "filters/skeletons/common.h"
#include "filters/smoothing/median_network.h"
#include "median.cl.h"
#include "median_other.cl.h"

#include <voxflow/neighbourhood.h>

/* On a CPU, the network of a larger box compiles and runs faster as a loop over rows. */
enum { LARGEST_UNROLLED_BOX = 27, ROWS_IN_LOOP = 16 };

struct median {
    vf_lengths radius;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct median, radius), .def = "1vox", .min = 0, .max = 1e4,
      .slider_max = 5, .help = "How far the box reaches from its centre" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    int64_t *radius = vf_plan_new_state(plan, 3 * sizeof *radius);
    VF_TRY(vf_plan_box_radius(plan, "radius", &((const struct median *)args)->radius, radius));
    VF_TRY(vf_plan_box_halo(plan, "radius", radius, VF_LARGEST_BOX));
    vf_plan_effort(plan, vf_box_voxels(radius) / 12);
    return vf_plan_same(plan, args);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const int64_t *radius = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    bool has_network = vf_box_voxels(radius) <= VF_LARGEST_NETWORK_BOX;
    bool loops = has_network && !vf_job_is_gpu(job) && radius[1] > 0 &&
                 vf_box_voxels(radius) > LARGEST_UNROLLED_BOX;
    vf_neighbourhood *n =
        VF_NEIGHBOURHOOD(.in = in, .out = vf_job_output(job, 0),
                         .radius = { radius[0], radius[1], radius[2] },
                         .staged = vf_unsigned_type_for(vf_image_shape(in)->type));
    /* Without a network, each bit of the keys may take a pass over the box. */
    n->steps = vf_box_voxels(radius) * (has_network ? 2 : 8 * (double)vf_type_size(n->staged) + 1);
    const char *network = "";
    if (has_network) {
        n->rows = loops ? ROWS_IN_LOOP : VF_MOST_NETWORK_ROWS;
        network = loops ? vf_median_network_parts(radius) : vf_median_network(radius, n->rows);
    }
    vf_program *program = NULL;
    VF_TRY(vf_neighbourhood_program(job, n, &program));
    vf_program_define(program, "NETWORK", has_network);
    vf_program_define(program, "REACH", loops ? radius[1] : 0);
    vf_program_define(program, "PLANE", loops ? (2 * radius[0] + 1) * (2 * radius[2] + 1) : 0);
    vf_program_define(program, "KEY_BYTES", (int64_t)vf_type_size(n->staged));
    vf_program_add(program, median_other_cl);
    vf_program_add(program, network);
    vf_program_add(program, median_cl);
    return vf_neighbourhood_run(job, program, n);
}

const vf_filter vf_filter_median = {
    VF_FILTER_ABI,
    .name = "median",
    .summary = "Replace each voxel by the median of a box",
    .details =
        "The edge voxels repeat beyond the border, and NaN sorts above all numbers. A box of up to "
        "125 voxels gets a kernel of its own, which is compiled on first use.",
    .reference = "sitk.Median",
    .example = "median scan radius=1vox",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The medians, of the input's type" }),
    .params = params,
    .args_size = sizeof(struct median),
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
