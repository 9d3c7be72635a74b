/*
 * Preloaded, it makes PoCL's first device pose as another, as $POSE says:
 *   untried     a driver of the version $DRIVER_VERSION, whose $DRIVER_FAULT is `wrong` (it drops
 *               launches), `crash`, `hang`, `killed`, `busy` or anything else for none
 *   software    a GPU called llvmpipe
 *   integrated  an integrated GPU of a tried driver, and the second device a smaller discrete one
 * Each trial adds a line to the file `trials`.
 */
#include "shim.h"

#include <CL/cl.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is(const char *variable, const char *value)
{
    const char *given = getenv(variable);
    return given && strcmp(given, value) == 0;
}

__attribute__((constructor)) static void note_trial(void)
{
    FILE *log = strcmp(program_invocation_short_name, "try-device") ? NULL : fopen("trials", "a");
    if (log) {
        fputs("held\n", log);
        fclose(log);
    }
}

static bool is_first(cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl_device_id first = NULL;
    REAL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

static cl_int answer(const void *bytes, size_t count, void *value, size_t *length)
{
    if (value)
        memcpy(value, bytes, count);
    if (length)
        *length = count;
    return CL_SUCCESS;
}

#define NUMBER(type, number) answer(&(type){ number }, sizeof(type), value, length)
#define TEXT(text) answer(text, strlen(text) + 1, value, length)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t size, void *value,
                         size_t *length)
{
    if (is("POSE", "integrated") && what == CL_PLATFORM_NAME)
        return TEXT("NVIDIA CUDA");
    return REAL(clGetPlatformInfo)(platform, what, size, value, length);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *length)
{
    bool first = is_first(device), is_software = first && is("POSE", "software");
    const char *version = getenv("DRIVER_VERSION");
    if (first && version && what == CL_DRIVER_VERSION)
        return TEXT(version);
    if (is_software && what == CL_DEVICE_NAME)
        return TEXT("llvmpipe (LLVM 15.0.6, 256 bits)");
    if ((is_software || is("POSE", "integrated")) && what == CL_DEVICE_TYPE)
        return NUMBER(cl_device_type, CL_DEVICE_TYPE_GPU);
    if (what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        return NUMBER(cl_bool, first);
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS)
        return NUMBER(cl_uint, first ? 96 : 2);
    return REAL(clGetDeviceInfo)(device, what, size, value, length);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *list, cl_event *event)
{
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    if (is_first(device)) {
        if (is("DRIVER_FAULT", "wrong"))
            return clEnqueueMarkerWithWaitList(queue, waits, list, event);
        if (is("DRIVER_FAULT", "busy"))
            return CL_DEVICE_NOT_AVAILABLE;
        if (is("DRIVER_FAULT", "crash"))
            abort();
        if (is("DRIVER_FAULT", "hang"))
            raise(SIGALRM); /* as when the time is up */
        if (is("DRIVER_FAULT", "killed"))
            raise(SIGKILL);
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits, list,
                                        event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
