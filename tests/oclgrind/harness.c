/*
 * Linked around the library with --wrap, so that tiny inputs show Oclgrind what large ones would.
 * It also notes each launch in the file $LAUNCH_LOG.
 */
#include "core/job/launch_extras.h"
#include "core/memory/pool.h"

#include <gio/gio.h>
#include <stdio.h>
#include <string.h>
#include <voxflow/kernel.h>

enum { ALIGNMENT = 128, JUNK = 0x7b, CPU_GROUPS = 3 };

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name
WRAP(vf_device_lanes);
WRAP(vf_pool_take);
WRAP(vf_pool_return);
WRAP(vf_program_spans);
WRAP(vf_job_program);
WRAP(vf_job_own_program);
WRAP(clCreateProgramWithSource);
WRAP(clEnqueueNDRangeKernel);

/* Oclgrind aborts if two threads run kernels at once, as those of tiles would. */
int __wrap_vf_device_lanes(vf_device *device G_GNUC_UNUSED)
{
    return 1;
}

/* Blocks are neither rounded up nor used again, and whoever reads before writing finds junk. */
vf_status __wrap_vf_pool_take(vf_device *device, size_t bytes, vf_block **out, vf_error **err)
{
    void *junk = g_aligned_alloc(1, bytes, ALIGNMENT);
    memset(junk, JUNK, bytes);
    *out = g_new(vf_block, 1);
    **out = (vf_block){ .capacity = bytes, .host = device ? NULL : junk, .device = device };
    if (!device)
        return VF_OK;
    cl_int code = CL_SUCCESS;
    cl_mem raw = clCreateBuffer(device->context->raw, CL_MEM_COPY_HOST_PTR, bytes, junk, &code);
    g_aligned_free(junk);
    (*out)->memory = vf_cl_memory_adopt(device->context, raw);
    return vf_cl_check(code, "clCreateBuffer", err);
}

void __wrap_vf_pool_return(vf_block *block)
{
    void *own = block->borrowed ? NULL : block->host;
    block->borrowed = true;
    vf_block_free(block);
    g_aligned_free(own);
}

/* One work-item would take all of a tiny array, and race with nobody. */
vf_range __wrap_vf_program_spans(const vf_program *program, int64_t count)
{
    vf_range range = __real_vf_program_spans(program, count);
    if (range.items[0] == 1)
        range.groups[0] = MAX(range.groups[0], CPU_GROUPS);
    return range;
}

/* For the same reason tiles are dealt out, since the first worker would draw every ticket. */
static vf_program *dealing_tiles(vf_program *program)
{
    vf_program_add(program,
                   "#undef FOR_EACH_TILE\n"
                   "#define FOR_EACH_TILE(tile, count, ticket) "
                   "for (int tile = get_group_id(0); tile < (count); tile += get_num_groups(0))\n");
    return program;
}

vf_program *__wrap_vf_job_program(vf_job *job, int lanes)
{
    return dealing_tiles(__real_vf_job_program(job, lanes));
}

vf_program *__wrap_vf_job_own_program(vf_job *job, int lanes)
{
    return dealing_tiles(__real_vf_job_own_program(job, lanes));
}

/* Oclgrind cannot run all that LLVM's optimiser makes, and crawls without any of it. */
static GBytes *optimise_mildly(GBytes *bitcode)
{
    g_autoptr(GSubprocess) opt = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "opt-14",
        "-enable-noalias-to-md-conversion=false",
        "-passes=always-inline,function(mem2reg,early-cse,simplifycfg,adce),globaldce", NULL);
    GBytes *optimised = NULL;
    if (!opt || !g_subprocess_communicate(opt, bitcode, NULL, &optimised, NULL, NULL))
        g_error("opt-14 did not run");
    return optimised;
}

/* Oclgrind lacks Clang's vector builtins. An empty kernel gives the line of the one after it. */
static const char preface[] =
    "#undef __clang__\n"
    "#define LINE_MARK PASTE(PASTE(line_, __LINE__), PASTE(_, __COUNTER__))\n"
    "#define kernel __kernel void LINE_MARK(void) {} __kernel\n";

cl_program __wrap_clCreateProgramWithSource(cl_context context, cl_uint count G_GNUC_UNUSED,
                                            const char **source,
                                            const size_t *lengths G_GNUC_UNUSED, cl_int *code)
{
    cl_program plain = __real_clCreateProgramWithSource(
        context, 2, (const char *[]){ preface, *source }, NULL, code);
    if (clBuildProgram(plain, 0, NULL, "-w -disable-llvm-passes -disable-lifetime-markers", NULL,
                       NULL) != CL_SUCCESS)
        return plain; /* the library builds it again, and shows the log */
    size_t size = 0;
    cl_device_id device = NULL;
    clGetProgramInfo(plain, CL_PROGRAM_DEVICES, sizeof(cl_device_id), &device, NULL);
    clGetProgramInfo(plain, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    void *data = g_malloc(size);
    clGetProgramInfo(plain, CL_PROGRAM_BINARIES, sizeof data, &data, NULL);
    clReleaseProgram(plain);
    g_autoptr(GBytes) bitcode = g_bytes_new_take(data, size), optimised = optimise_mildly(bitcode);
    const unsigned char *binary = g_bytes_get_data(optimised, &size);
    return clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, code);
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, cl_uint wait_count, const cl_event *waits,
                                     cl_event *event)
{
    char name[256] = "", names[4096] = "";
    cl_program program = NULL;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL);
    FILE *log = fopen(g_getenv("LAUNCH_LOG"), "a");
    g_assert(log);
    fprintf(log, "%s %s\n", name, names);
    fclose(log);
    return __real_clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, wait_count,
                                         waits, event);
}
