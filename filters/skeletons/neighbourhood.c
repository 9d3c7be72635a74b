/* Kernels see a row as one flat array of values, in which neighbours lie a voxel's length apart. */
#include "core/base/sized.h"
#include "filters/skeletons/common.h"
#include "filters/skeletons/operands.h"
#include "helpers.cl.h"
#include "neighbourhood.cl.h"
#include "neighbourhood_direct.cl.h"
#include "weaving.cl.h"

#include <voxflow/neighbourhood.h>

enum {
    CPU_LANES = 16,
    CPU_TILE_WIDTH = 512,
    GPU_TILE_BYTES = 31 << 10, /* of the 32 KiB of local memory that OpenCL promises */
    MOST_SCRATCH_BYTES = 256 << 20,
    MOST_TILE_VALUES = 1 << 28,
    MOST_ROWS = 16,
    DIRECT_TILE_SLICES = 32,
};

struct work {
    vf_neighbourhood n;
    int components;
    int64_t size[3], margin[3]; /* along x in values */
};

static vf_status take_settings(vf_job *job, const vf_neighbourhood *given, struct work *w)
{
    vf_error **err = vf_job_error(job);
    vf_neighbourhood *n = &w->n;
    VF_TRY(vf_sized_copy(n, sizeof *n, given, "VF_NEIGHBOURHOOD", err));
    VF_TRY(vf_check_local_operands(job, "a stencil", n->in, n->out, n->radius, w->size));
    w->components = vf_image_shape(n->in)->components;
    if (vf_image_shape(n->out)->components % w->components)
        return vf_fail(err, VF_EDATA,
                       "a stencil's output needs the components of its input, or a multiple");
    n->rows = n->rows ? n->rows : 1;
    if (n->rows < 0 || MOST_ROWS % n->rows || (unsigned)n->staged > VF_F64)
        return vf_fail(err, VF_EUSAGE, "a stencil needs 1, 2, 4, 8 or 16 rows, and a staged type");
    bool is_small = n->rows == 1 && MAX(n->radius[0], MAX(n->radius[1], n->radius[2])) <= 1;
    if ((unsigned)n->direct_slices > (is_small ? DIRECT_TILE_SLICES : 0))
        return vf_fail(err, VF_EUSAGE,
                       "direct_slices may be up to %d, for one row and radii up to 1",
                       DIRECT_TILE_SLICES);
    for (int axis = 0; axis < 3; axis++)
        w->margin[axis] = n->radius[axis] * (axis == 0 ? w->components : 1);
    return VF_OK;
}

static bool reads_directly(vf_job *job, const vf_neighbourhood *n)
{
    return n->direct_slices && vf_job_is_gpu(job) &&
           vf_shape_values(vf_image_shape(n->out)) <= UINT32_MAX;
}

vf_status vf_neighbourhood_program(vf_job *job, const vf_neighbourhood *n, vf_program **out)
{
    struct work w;
    VF_TRY(take_settings(job, n, &w));
    n = &w.n;
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : CPU_LANES);
    vf_program_define_type(program, "IN", vf_image_shape(n->in)->type);
    vf_program_define_type(program, "OUT", vf_image_shape(n->out)->type);
    vf_program_define_type(program, "STAGED", n->staged);
    vf_program_define(program, "ROWS", n->rows);
    vf_program_define(program, "COMPONENTS", vf_image_shape(n->out)->components / w.components);
    vf_program_define(program, "VF_IN_COMPONENTS", w.components);
    vf_program_allow_smaller_groups(program);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, weaving_cl);
    vf_program_add(program, reads_directly(job, n) ? neighbourhood_direct_cl : neighbourhood_cl);
    *out = program;
    return VF_OK;
}

static void expect_tiles(vf_program *program, const struct work *w, const int64_t extent[3],
                         double staged_values)
{
    double steps = w->n.steps > 0 ? w->n.steps : vf_box_voxels(w->n.radius);
    for (int axis = 0; axis < 3; axis++)
        steps *= (double)MIN(extent[axis], w->size[axis]);
    vf_program_expect_tiles(program, vf_tile_count(w->size, extent), steps + staged_values);
}

static vf_status run_directly(vf_program *program, const struct work *w)
{
    const vf_neighbourhood *n = &w->n;
    int64_t extent[3] = { 64, 4, DIRECT_TILE_SLICES }; /* a work-item for each column along z */
    vf_program_define(program, "SLICES", n->direct_slices);
    expect_tiles(program, w, extent, 0);
    return VF_LAUNCH(program, "visit_neighbourhoods",
                     vf_program_workers(program, vf_tile_count(w->size, extent)),
                     VF_IMAGE_IN(n->in), VF_IMAGE_OUT(n->out), VF_INT3(w->size), VF_INT3(extent),
                     VF_IN(n->params));
}

static double padded_values(const struct work *w, const int64_t extent[3])
{
    double values = 1;
    for (int axis = 0; axis < 3; axis++)
        values *= (double)(extent[axis] + 2 * w->margin[axis]);
    return values + CPU_LANES;
}

static bool fits_local_memory(vf_job *job, const struct work *w, const int64_t extent[3])
{
    return padded_values(w, extent) * (double)vf_type_size(w->n.staged) <=
           (double)MIN(vf_job_local_bytes(job), GPU_TILE_BYTES);
}

static void choose_extent(vf_job *job, const struct work *w, int64_t extent[3])
{
    const int64_t *size = w->size;
    bool gpu = vf_job_is_gpu(job);
    /* With many components, a tile of the usual width would be mostly margin. */
    int64_t least = w->components > 1 ? MIN(2 * w->margin[0], size[0]) : 0;
    int64_t width = vf_divide_up(size[0], vf_divide_up(size[0], MAX(CPU_TILE_WIDTH, least)));
    extent[0] = gpu ? MAX(least / 32, 1) * 32 : vf_divide_up(width, CPU_LANES) * CPU_LANES;
    extent[1] = gpu ? 8 * w->n.rows : MOST_ROWS;
    extent[2] = MIN(size[2], 8);
    while (gpu && extent[2] > 1 && !fits_local_memory(job, w, extent))
        extent[2] /= 2;
}

vf_status vf_neighbourhood_run(vf_job *job, vf_program *program, const vf_neighbourhood *n)
{
    struct work w;
    VF_TRY(take_settings(job, n, &w));
    n = &w.n;
    if (reads_directly(job, n))
        return run_directly(program, &w);
    int64_t extent[3];
    choose_extent(job, &w, extent);
    if (padded_values(&w, extent) > MOST_TILE_VALUES)
        return vf_fail(vf_job_error(job), VF_EDATA, "the radius is too large%s",
                       w.components > 1 ? " for so many components; `split` them first" : "");
    int64_t tiles = vf_tile_count(w.size, extent);
    int64_t values = (int64_t)padded_values(&w, extent);
    size_t bytes = values * vf_type_size(n->staged);
    bool is_local = vf_job_is_gpu(job) && fits_local_memory(job, &w, extent);

    vf_program_define(program, "LOCAL_TILE", is_local);
    vf_range workers = vf_program_workers(
        program, is_local ? tiles : MIN(tiles, (int64_t)(MOST_SCRATCH_BYTES / bytes)));
    vf_buffer *scratch = is_local ? NULL : vf_job_scratch(job, workers.groups[0] * bytes);
    expect_tiles(program, &w, extent, (double)values);
    VF_TRY(VF_LAUNCH(program, "visit_neighbourhoods", workers, VF_IMAGE_IN(n->in),
                     VF_IMAGE_OUT(n->out), VF_INT3(w.size), VF_INT3(n->radius), VF_INT3(extent),
                     VF_IN(n->params), is_local ? VF_LOCAL(bytes) : VF_OUT(scratch),
                     VF_LONG(values), VF_TICKET(job)));
    vf_job_discard(job, scratch);
    return VF_OK;
}
