/* Launching a program's kernels. */
#include "core/job/pieces.h"

#include "core/base/lock.h"
#include "core/device/commands.h"
#include "core/job/job.h"
#include "core/job/launch_extras.h"
#include "core/memory/buffer.h"

#include <inttypes.h>

enum {
    GPU_GROUP_SIZE = 256,
    MOST_GPU_GROUPS = 1 << 22,
    LEAST_CPU_STRETCH = 1 << 15,
    CPU_GROUPS_PER_CORE = 64,
    CPU_WORKERS_PER_CORE = 4,
    DRIVERS_LOCAL_BYTES = 1024,
    MOST_GUESSED_PASSES = 1024,
};

static vf_range groups_of(const vf_program *program, int64_t wanted, int cpu_groups_per_core)
{
    const vf_job *job = program->job;
    bool gpu = vf_job_is_gpu(job);
    int64_t most = gpu ? MOST_GPU_GROUPS
                       : (int64_t)cpu_groups_per_core * vf_job_device_info(job)->compute_units;
    return (vf_range){ { CLAMP(wanted, 1, most) }, { gpu ? GPU_GROUP_SIZE : 1 } };
}

vf_range vf_program_spans(const vf_program *program, int64_t count)
{
    int64_t per_group =
        vf_job_is_gpu(program->job) ? GPU_GROUP_SIZE * program->lanes : LEAST_CPU_STRETCH;
    return groups_of(program, (count + per_group - 1) / per_group, CPU_GROUPS_PER_CORE);
}

/* PoCL gives a thread several groups at once, so one per core would leave cores idle. */
vf_range vf_program_workers(const vf_program *program, int64_t tiles)
{
    return groups_of(program, tiles, CPU_WORKERS_PER_CORE);
}

void vf_program_expect_steps(vf_program *program, double steps)
{
    program->expected = (vf_work){ steps };
}

void vf_program_expect_tiles(vf_program *program, int64_t tiles, double steps_each)
{
    program->expected = (vf_work){ (double)tiles * steps_each, tiles };
}

/* A plugin cannot say what it expects, so it is taken to read all of its halo for each voxel. */
static vf_work guess_work(const vf_program *program, const vf_arg *args)
{
    double bytes = 0, box = 1;
    for (const vf_arg *arg = args; arg->kind != VF_ARG_END; arg++)
        bytes += arg->buffer ? (double)vf_buffer_bytes(arg->buffer) : 0;
    const int64_t *halo = vf_plan_stated_halo(program->job->plan);
    for (int axis = 0; program->kind == VF_FOREIGN_SOURCE && halo && axis < 3; axis++)
        box *= 2 * (double)halo[axis] + 1;
    double passes = CLAMP(box / sizeof(float), 1, MOST_GUESSED_PASSES);
    return (vf_work){ bytes * passes, .is_guess = true };
}

size_t vf_job_local_bytes(const vf_job *job)
{
    return MAX(vf_job_device_info(job)->local_memory_bytes, DRIVERS_LOCAL_BYTES) -
           DRIVERS_LOCAL_BYTES;
}

static vf_status check_local_memory(const vf_device_info *device, const vf_built_kernel *kernel,
                                    const vf_arg *args, vf_error **err)
{
    uint64_t bytes = kernel->local_bytes;
    for (const vf_arg *arg = args; arg->kind != VF_ARG_END; arg++)
        bytes += arg->kind == VF_ARG_LOCAL ? arg->size : 0;
    if (bytes <= device->local_memory_bytes)
        return VF_OK;
    return vf_fail(err, VF_EDEVICE,
                   "it needs %" PRIu64 " bytes of local memory, but %s has only %" PRIu64
                   "; choose another device for this node, as with device=cpu",
                   bytes, device->name, device->local_memory_bytes);
}

static vf_status set_argument(const vf_cl_kernel *kernel, cl_uint index, const vf_arg *arg,
                              const vf_cl_memory *memory, vf_error **err)
{
    if (arg->kind >= VF_ARG_IN)
        return VF_CL(err, clSetKernelArg, kernel->raw, index, sizeof(cl_mem),
                     memory ? &memory->raw : NULL);
    return VF_CL(err, clSetKernelArg, kernel->raw, index, arg->size, arg->value);
}

static vf_status enqueue(const vf_job *job, const vf_pieces *pieces, double steps,
                         const vf_arg *args, const GPtrArray *memories, vf_error **err)
{
    const vf_site *site = &job->site;
    VF_HOLD(&site->device->queue_lock);
    const vf_cl_kernel *kernel = pieces->kernel->handle;
    for (guint i = 0; i < memories->len; i++)
        VF_TRY(set_argument(kernel, i, &args[i], memories->pdata[i], err));

    vf_piece piece;
    for (size_t index = 0; vf_pieces_get(pieces, index, &piece); index++) {
        cl_event raw = NULL;
        VF_TRY(VF_CL(err, clEnqueueNDRangeKernel, site->device->queue->raw, kernel->raw, 3,
                     pieces->groups_each ? piece.offset : NULL, piece.global, piece.local, 0, NULL,
                     &raw));
        VF_AUTO(vf_cl_event) event =
            vf_device_note_kernel(site->device, raw, job->plan->filter->name, index ? 0 : steps);
        for (guint i = 0; i < memories->len; i++) {
            if (args[i].buffer)
                vf_buffer_used_by(args[i].buffer, site, event);
        }
        /* A driver may submit all that is queued as one job, which is what a watchdog times. */
        VF_TRY(VF_CL(err, clFlush, site->device->queue->raw));
    }
    return VF_OK;
}

static vf_status launch(vf_program *program, const char *kernel, vf_range range, const vf_arg *args,
                        vf_error **err)
{
    const vf_site *site = &program->job->site;
    if (!site->device)
        return vf_fail(err, VF_EUSAGE, "a filter that runs on the host cannot launch kernels");
    vf_work work = program->expected.steps > 0 ? program->expected : guess_work(program, args);
    program->expected = (vf_work){ 0 };
    vf_pieces pieces;
    VF_TRY(vf_pieces_plan(program, kernel, range, work, &pieces, err));
    VF_TRY(check_local_memory(&site->device->info, pieces.kernel, args, err));

    g_autoptr(GPtrArray) memories =
        g_ptr_array_new_with_free_func((GDestroyNotify)vf_cl_memory_unref);
    for (const vf_arg *arg = args; arg->kind != VF_ARG_END; arg++) {
        vf_cl_memory *memory = NULL;
        if (arg->buffer)
            VF_TRY(vf_buffer_on_device(arg->buffer, arg->kind, site, &memory, err));
        g_ptr_array_add(memories, memory);
    }
    return enqueue(program->job, &pieces, work.steps, args, memories, err);
}

vf_status vf_program_launch(vf_program *program, const char *kernel, vf_range range,
                            const vf_arg *args)
{
    vf_error **err = vf_job_error(program->job);
    vf_status status = launch(program, kernel, range, args, err);
    if (status != VF_OK)
        vf_error_prefix(err, "kernel %s: ", kernel);
    return status;
}
