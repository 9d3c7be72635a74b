#include "filters/registration/deformable/raster.h"

#include "deform_raster.cl.h"
#include "vectors.cl.h"

enum {
    GUARD = 64,
    GPU_GROUP = 256,
    MOST_GPU_GROUPS = 1 << 14,
    LEAST_CPU_STEPS = 1 << 19, /* less is not worth waking a thread for */
};

/* The kernels hold many vectors at once, so those are no wider than a register. */
static int lanes_of(const vf_job *job)
{
    return vf_job_is_gpu(job) ? 1 : vf_job_device_info(job)->float_lanes >= 16 ? 16 : 8;
}

vf_raster vf_raster_make(const vf_job *job, const int32_t size[3])
{
    int lanes = lanes_of(job);
    return (vf_raster){ { size[0], size[1], size[2] },
                        (int32_t)vf_divide_up(size[0], lanes) * lanes };
}

vf_raster vf_raster_of_grid(const vf_grid *grid)
{
    const int64_t *size = grid->size;
    return (vf_raster){ { (int32_t)size[0], (int32_t)size[1], (int32_t)size[2] },
                        (int32_t)size[0] };
}

vf_raster vf_raster_halved(const vf_job *job, vf_raster raster)
{
    for (int axis = 0; axis < 3; axis++)
        raster.size[axis] = (raster.size[axis] + 1) / 2;
    return vf_raster_make(job, raster.size);
}

int64_t vf_raster_voxels(vf_raster raster)
{
    return (int64_t)raster.size[0] * raster.size[1] * raster.size[2];
}

int vf_raster_longest(vf_raster raster)
{
    return MAX(raster.size[0], MAX(raster.size[1], raster.size[2]));
}

int64_t vf_raster_index(vf_raster raster, int x, int y, int z)
{
    return GUARD + ((int64_t)z * raster.size[1] + y) * raster.pitch + x;
}

int64_t vf_raster_plane(vf_raster raster)
{
    return vf_raster_index(raster, 0, 0, raster.size[2]) + GUARD;
}

static size_t bytes_of(vf_raster raster, int channels)
{
    return (size_t)vf_raster_plane(raster) * channels * sizeof(float);
}

vf_buffer *vf_raster_scratch(vf_job *job, vf_raster raster, int channels)
{
    return vf_job_scratch(job, bytes_of(raster, channels));
}

vf_buffer *vf_raster_zeros(vf_job *job, vf_raster raster, int channels)
{
    return vf_job_zeros(job, bytes_of(raster, channels));
}

vf_program *vf_raster_program(vf_job *job, const char *source)
{
    vf_program *program = vf_job_own_program(job, lanes_of(job));
    vf_program_define(program, "GUARD", GUARD);
    vf_program_add(program, vectors_cl);
    vf_program_add(program, deform_raster_cl);
    vf_program_add(program, source);
    return program;
}

vf_range vf_raster_range(const vf_job *job, vf_program *program, vf_raster raster, double steps)
{
    int64_t voxels = vf_raster_voxels(raster);
    steps *= (double)voxels;
    vf_program_expect_steps(program, steps);
    return vf_program_workers(program, vf_job_is_gpu(job)
                                           ? MIN(vf_divide_up(voxels, GPU_GROUP), MOST_GPU_GROUPS)
                                           : (int64_t)(steps / LEAST_CPU_STEPS));
}
