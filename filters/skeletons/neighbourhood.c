#include "filters/skeletons/neighbourhood.h"

#include "helpers.cl.h"
#include "neighbourhood.cl.h"
#include "neighbourhood_direct.cl.h"
#include "neighbourhood_store.cl.h"

enum {
    CPU_LANES = 16,
    CPU_TILE_WIDTH = 512,
    GPU_TILE_BYTES = 31 << 10, /* of the 32 KiB of local memory that OpenCL promises */
    MOST_SCRATCH_BYTES = 256 << 20,
    MOST_TILE_VALUES = 1 << 28,
};

static bool reads_directly(vf_job *job, const vf_neighbourhood *n)
{
    return n->direct_slices && vf_job_is_gpu(job) &&
           vf_shape_values(vf_image_shape(n->out)) <= UINT32_MAX;
}

vf_program *vf_neighbourhood_program(vf_job *job, const vf_neighbourhood *n)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : CPU_LANES);
    vf_program_define_type(program, "IN", vf_image_shape(n->in)->type);
    vf_program_define_type(program, "OUT", vf_image_shape(n->out)->type);
    vf_program_define_type(program, "STAGED", n->staged);
    vf_program_define(program, "ROWS", n->rows);
    vf_program_define(program, "COMPONENTS", vf_image_shape(n->out)->components);
    vf_program_allow_smaller_groups(program);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, neighbourhood_store_cl);
    vf_program_add(program, reads_directly(job, n) ? neighbourhood_direct_cl : neighbourhood_cl);
    return program;
}

static void expect_tiles(vf_program *program, const vf_neighbourhood *n, const int64_t extent[3],
                         double staged_values)
{
    const int64_t *size = vf_image_shape(n->in)->grid.size;
    double steps = n->steps ? n->steps : vf_box_voxels(n->radius);
    for (int axis = 0; axis < 3; axis++)
        steps *= (double)MIN(extent[axis], size[axis]);
    vf_program_expect_tiles(program, vf_tile_count(size, extent), steps + staged_values);
}

static vf_status run_directly(vf_program *program, const vf_neighbourhood *n)
{
    int64_t extent[3] = { 64, 4, 32 }; /* a work-item for each column along z */
    const int64_t *size = vf_image_shape(n->in)->grid.size;
    vf_program_define(program, "SLICES", n->direct_slices);
    expect_tiles(program, n, extent, 0);
    return VF_LAUNCH(program, "visit_neighbourhoods",
                     vf_program_workers(program, vf_tile_count(size, extent)), VF_IMAGE_IN(n->in),
                     VF_IMAGE_OUT(n->out), VF_INT3(size), VF_INT3(extent), VF_IN(n->params));
}

static double padded_values(const vf_neighbourhood *n, const int64_t extent[3])
{
    double values = 1;
    for (int axis = 0; axis < 3; axis++)
        values *= (double)(extent[axis] + 2 * n->radius[axis]);
    return values + CPU_LANES;
}

static bool fits_local_memory(vf_job *job, const vf_neighbourhood *n, const int64_t extent[3])
{
    return padded_values(n, extent) * (double)vf_type_size(n->staged) <=
           (double)MIN(vf_job_local_bytes(job), GPU_TILE_BYTES);
}

static void choose_extent(vf_job *job, const vf_neighbourhood *n, int64_t extent[3])
{
    const int64_t *size = vf_image_shape(n->in)->grid.size;
    bool gpu = vf_job_is_gpu(job);
    int64_t width = vf_divide_up(size[0], vf_divide_up(size[0], CPU_TILE_WIDTH));
    extent[0] = gpu ? 32 : vf_divide_up(width, CPU_LANES) * CPU_LANES;
    extent[1] = gpu ? 8 * n->rows : 16;
    extent[2] = MIN(size[2], 8);
    while (gpu && extent[2] > 1 && !fits_local_memory(job, n, extent))
        extent[2] /= 2;
}

vf_status vf_neighbourhood_run(vf_job *job, vf_program *program, const vf_neighbourhood *n)
{
    if (reads_directly(job, n))
        return run_directly(program, n);
    const int64_t *size = vf_image_shape(n->in)->grid.size;
    int64_t extent[3];
    choose_extent(job, n, extent);
    if (padded_values(n, extent) > MOST_TILE_VALUES)
        return vf_fail(vf_job_error(job), VF_EDATA, "the radius is too large");
    int64_t tiles = vf_tile_count(size, extent);
    int64_t values = (int64_t)padded_values(n, extent);
    size_t bytes = values * vf_type_size(n->staged);
    bool is_local = vf_job_is_gpu(job) && fits_local_memory(job, n, extent);

    vf_program_define(program, "LOCAL_TILE", is_local);
    vf_range workers = vf_program_workers(
        program, is_local ? tiles : MIN(tiles, (int64_t)(MOST_SCRATCH_BYTES / bytes)));
    vf_buffer *scratch = is_local ? NULL : vf_job_scratch(job, workers.groups[0] * bytes);
    expect_tiles(program, n, extent, (double)values);
    VF_TRY(VF_LAUNCH(program, "visit_neighbourhoods", workers, VF_IMAGE_IN(n->in),
                     VF_IMAGE_OUT(n->out), VF_INT3(size), VF_INT3(n->radius), VF_INT3(extent),
                     VF_IN(n->params), is_local ? VF_LOCAL(bytes) : VF_OUT(scratch),
                     VF_LONG(values), VF_TICKET(job)));
    vf_job_discard(job, scratch);
    return VF_OK;
}
