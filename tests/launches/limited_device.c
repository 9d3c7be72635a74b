/*
 * Preloaded, it gives a device one compute unit and the limits that these variables name, holds
 * launches to them, and notes each in the file `launches`.
 *
 *   KERNEL_ITEMS, FIRST_AXIS_ITEMS   in a work-group
 *   LOCAL_BYTES                      of local memory
 *   WATCHDOG                         what NVIDIA's query answers: 0, 1, or 2 for an error
 *   OTHER_PLATFORM                   not PoCL, yet without a trial; sources go to `sources`
 */
#include "../faults/shim.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : SIZE_MAX;
}

static cl_int answer_text(const char *text, size_t size, void *value, size_t *length)
{
    if (length)
        *length = strlen(text) + 1;
    if (value)
        snprintf(value, size, "%s", text);
    return CL_SUCCESS;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t size, void *value,
                         size_t *length)
{
    if (what == CL_PLATFORM_NAME && getenv("OTHER_PLATFORM"))
        return answer_text("Oclgrind", size, value, length);
    return REAL(clGetPlatformInfo)(platform, what, size, value, length);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *length)
{
    if (what == CL_DEVICE_EXTENSIONS && getenv("WATCHDOG"))
        return answer_text("cl_khr_fp64 cl_nv_device_attribute_query", size, value, length);
    if (what == CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV && setting("WATCHDOG") < 2) {
        *(cl_bool *)value = (cl_bool)setting("WATCHDOG");
        return CL_SUCCESS;
    }
    cl_int code = REAL(clGetDeviceInfo)(device, what, size, value, length);
    if (value && what == CL_DEVICE_MAX_COMPUTE_UNITS)
        *(cl_uint *)value = 1;
    if (value && what == CL_DEVICE_MAX_WORK_ITEM_SIZES && getenv("FIRST_AXIS_ITEMS"))
        *(size_t *)value = setting("FIRST_AXIS_ITEMS");
    if (value && what == CL_DEVICE_LOCAL_MEM_SIZE && getenv("LOCAL_BYTES"))
        *(cl_ulong *)value = setting("LOCAL_BYTES");
    return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t size, void *value,
                                size_t *length)
{
    cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, what, size, value, length);
    if (value && what == CL_KERNEL_WORK_GROUP_SIZE && getenv("KERNEL_ITEMS"))
        *(size_t *)value = setting("KERNEL_ITEMS");
    return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                     const size_t *lengths, cl_int *code)
{
    FILE *log = getenv("OTHER_PLATFORM") ? fopen("sources", "a") : NULL;
    if (log) {
        fputs(*sources, log);
        fclose(log);
    }
    return REAL(clCreateProgramWithSource)(context, count, sources, lengths, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *list, cl_event *event)
{
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    if (bytes > setting("LOCAL_BYTES"))
        return CL_OUT_OF_RESOURCES;
    if (local[0] * local[1] * local[2] > setting("KERNEL_ITEMS"))
        return CL_INVALID_WORK_GROUP_SIZE;
    if (local[0] > setting("FIRST_AXIS_ITEMS"))
        return CL_INVALID_WORK_ITEM_SIZE;

    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    FILE *log = fopen("launches", "a");
    if (log) {
        fprintf(log, "%s %zu\n", name, global[0]);
        fclose(log);
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits, list,
                                        event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
