/* A small filter on each skeleton but the separable one, on which the tests build `gaussian`. */
#include <voxflow/gather.h>
#include <voxflow/neighbourhood.h>
#include <voxflow/plugin.h>
#include <voxflow/reduction.h>

static const int64_t radius[3] = { 2, 1, 1 };

/* Two results for each component, two rows at a time, in the input's own type. */
static const char extremes[] =
    "INLINE VEC(STAGED) stage(VEC(IN) values) { return values; }\n"
    "INLINE void visit(window w, VEC(OUT) *results, global const void *params) {\n"
    "    for (int row = 0; row < ROWS; row++) {\n"
    "        VEC(OUT) low = AT(w, 0, row, 0), high = low;\n"
    "        for (int z = -w.radius.z; z <= w.radius.z; z++)\n"
    "            for (int y = -w.radius.y; y <= w.radius.y; y++)\n"
    "                for (int x = -w.radius.x; x <= w.radius.x; x++) {\n"
    "                    low = LESSER(low, AT(w, x, y + row, z));\n"
    "                    high = GREATER(high, AT(w, x, y + row, z));\n"
    "                }\n"
    "        results[2 * row] = low;\n"
    "        results[2 * row + 1] = high;\n"
    "    }\n"
    "}\n";

static vf_status plan_extremes(vf_plan *plan, const void *args)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    shape.components *= 2;
    vf_plan_halo(plan, radius);
    return vf_plan_output(plan, 0, &shape);
}

static vf_status run_extremes(vf_job *job, const void *args)
{
    const vf_neighbourhood *n =
        VF_NEIGHBOURHOOD(.in = vf_job_input(job, 0), .out = vf_job_output(job, 0),
                         .radius = { radius[0], radius[1], radius[2] },
                         .staged = vf_image_shape(vf_job_input(job, 0))->type, .rows = 2);
    vf_program *program = NULL;
    VF_TRY(vf_neighbourhood_program(job, n, &program));
    vf_program_add(program, extremes);
    return vf_neighbourhood_run(job, program, n);
}

static const vf_filter box_extremes = {
    VF_FILTER_ABI,
    .name = "box-extremes",
    .summary = "The least and the greatest value of a box",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Two components for each" }),
    .plan = plan_extremes,
    .run = run_extremes,
};

struct shift {
    double by;
    vf_interpolation interpolation;
    double outside;
};

static const vf_param shift_params[] = {
    { VF_PARAM(REAL, struct shift, by), .required = true, .help = "Voxels along x" },
    VF_INTERPOLATION_PARAMS(struct shift),
    { 0 },
};

static vf_status plan_shift(vf_plan *plan, const void *args)
{
    const struct shift *s = args;
    vf_affine map = { { { 1, 0, 0, -s->by }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };
    return vf_plan_affine_gather(plan, &vf_plan_input(plan, 0)->grid, &map, VF_SAMPLING_OF(s),
                                 "shift it less");
}

static const vf_filter shift = {
    VF_FILTER_ABI,
    .name = "shift-x",
    .summary = "Move the voxels along x",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The moved image" }),
    .params = shift_params,
    .args_size = sizeof(struct shift),
    .plan = plan_shift,
    .run = vf_run_affine_gather,
};

static const char products[] =
    "INLINE void measure(const VEC(float) *a, const VEC(float) *b, VEC(float) *terms,\n"
    "                    global const void *params) {\n"
    "    terms[0] = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];\n"
    "    terms[1] = *(global const float *)params;\n"
    "}\n";

static vf_status run_dot(vf_job *job, const void *args)
{
    vf_image *a = vf_job_input(job, 0);
    if (vf_image_shape(a)->components != 3 || vf_image_shape(vf_job_input(job, 1))->components != 3)
        return vf_fail(vf_job_error(job), VF_EDATA, "the inputs need 3 components");
    vf_buffer *sums = vf_job_scratch(job, sizeof(float[2]));
    vf_buffer *lows = vf_job_scratch(job, sizeof(float[3]));
    VF_TRY(vf_job_reduce(job, VF_REDUCTION(.a = a, .b = vf_job_input(job, 1), .source = products,
                                           .terms = 2, .results = sums,
                                           .params = vf_job_copy(job, &(float){ 1 }, 4))));
    VF_TRY(vf_job_reduce(job, VF_REDUCTION(.a = a, .fold = VF_FOLD_LEAST, .results = lows)));
    const float *sum = NULL, *low = NULL;
    VF_TRY(vf_job_read(job, sums, (const void **)&sum));
    VF_TRY(vf_job_read(job, lows, (const void **)&low));
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range(job, a, &least, &greatest));
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS("dot", "voxels", "x", "y", "z", "greatest"));
    vf_table_add_row(table, (double[]){ sum[0], sum[1], low[0], low[1], low[2], greatest });
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

static const vf_filter dot = {
    VF_FILTER_ABI,
    .name = "dot",
    .summary = "The dot product of two fields, and the extremes of the first",
    .inputs = VF_PORTS({ "a", VF_IMAGE, "Vectors", .by_region = true },
                       { "b", VF_IMAGE, "Other vectors", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "One row" }),
    .run = run_dot,
};

VF_PLUGIN(&box_extremes, &shift, &dot);
