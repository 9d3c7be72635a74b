#include "filters/geometry/plane.h"
#include "filters/skeletons/real_type.h"
#include "helpers.cl.h"
#include "project.cl.h"

enum method { MAXIMUM, MINIMUM, MEAN, SUM };
enum { CPU_COLUMNS = 2048, CPU_ROWS = 64, GPU_COLUMNS = 256, GPU_ROWS = 8 };

struct project {
    int axis;
    enum method method;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct project, axis), .def = "z", .choices = VF_AXIS_NAMES,
      .help = "The axis of the image to look along" },
    { VF_PARAM(CHOICE, struct project, method), .def = "max",
      .choices = VF_WORDS("max", "min", "mean", "sum"), .help = "What to take of each line" },
    { 0 },
};

static bool adds(enum method method)
{
    return method == MEAN || method == SUM;
}

/* A tile holds whole lines. */
static void plan_tiles(vf_plan *plan, int axis)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    vf_affine map = { 0 };
    int64_t halo[3] = { 0 };
    for (int k = 0; k < 3; k++)
        map.m[vf_plane_source_axis(grid, axis, k)][k] = 1;
    halo[axis] = grid->size[axis];
    vf_plan_mapped_halo(plan, &map, halo);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct project *p = args;
    plan_tiles(plan, p->axis % 3);
    vf_shape shape = *vf_plan_input(plan, 0);
    double length = (double)shape.grid.size[p->axis % 3];
    shape.grid = vf_plane_across(&shape.grid, p->axis % 3, (length - 1) / 2, length);
    if (adds(p->method)) {
        shape.type = vf_real_type_for(shape.type);
        shape.labels = false;
    }
    return vf_plan_output(plan, 0, &shape);
}

static vf_status divide_sums(vf_job *job, vf_image *out, int64_t divisor)
{
    void *sums = NULL;
    VF_TRY(vf_job_write(job, vf_image_buffer(out), &sums));
    for (int64_t i = 0, count = vf_shape_values(vf_image_shape(out)); i < count; i++)
        vf_type_store(VF_F64, sums, i, vf_type_load(VF_I64, sums, i) / (double)divisor);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct project *p = args;
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    int64_t length = shape->grid.size[p->axis % 3], stride = 1;
    for (int axis = 0; axis < p->axis % 3; axis++)
        stride *= shape->grid.size[axis];
    int64_t blocks = vf_grid_voxels(&shape->grid) / length / stride;

    bool gpu = vf_job_is_gpu(job);
    int64_t columns = gpu ? GPU_COLUMNS : CPU_COLUMNS, rows = gpu ? GPU_ROWS : CPU_ROWS;
    vf_type real = vf_job_device_info(job)->fp64 ? VF_F64 : VF_F32;
    /* Without float64, wide integers are summed as integers, and the host makes floats of them. */
    vf_type result = vf_image_shape(out)->type;
    bool sums_integers = real == VF_F32 && result == VF_F64 && shape->type != VF_F64;
    if (sums_integers && vf_type_size(shape->type) == 8)
        VF_TRY(vf_job_real_type(job, in, &real)); /* refuses what could overflow */
    if (sums_integers)
        real = result = VF_I64;
    vf_program *program = vf_job_program(job, gpu ? 1 : 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "OUT", result);
    vf_program_define_type(program, "TOTAL", adds(p->method) ? real : shape->type);
    vf_program_define(program, "ADDS", adds(p->method));
    vf_program_define(program, "IS_MAX", p->method == MAXIMUM);
    vf_program_define(program, "COLUMNS", columns);
    vf_program_define(program, "ROWS", rows);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, project_cl);
    int64_t tiles =
        stride == 1 ? vf_divide_up(blocks, rows) : blocks * vf_divide_up(stride, columns);
    int64_t divisor = p->method == MEAN ? length : 1;
    VF_TRY(VF_LAUNCH(program, stride == 1 ? "project_rows" : "project_columns",
                     vf_program_workers(program, tiles), VF_IMAGE_IN(in), VF_IMAGE_OUT(out),
                     VF_LONG(stride == 1 ? blocks : stride), VF_INT(length),
                     VF_INT(sums_integers ? 1 : divisor), VF_INT(tiles), VF_TICKET(job)));
    return sums_integers ? divide_sums(job, out, divisor) : VF_OK;
}

const vf_filter vf_filter_project = {
    VF_FILTER_ABI,
    .name = "project",
    .summary = "Take the maximum, minimum, mean or sum along an axis",
    .details = "A volume gives a 2D image with the two other axes, which lies in the middle of the "
               "volume and is as thick. In a 2D image the axis shrinks to one pixel. A line that "
               "holds NaN gives NaN. To look along an axis of the patient, reorient first.",
    .reference = "numpy.max, numpy.min, numpy.mean or numpy.sum along the axis",
    .example = "project scan axis=y method=max",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE,
                          "The input's type; a mean or sum is float32, or float64 if the input's "
                          "type needs it" }),
    .params = params,
    .args_size = sizeof(struct project),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
