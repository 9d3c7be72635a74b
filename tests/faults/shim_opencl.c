/* With $COPYING_DRIVER, a CPU device keeps its own copy of the host's memory, as OpenCL allows. */
#include "shim.h"

#include <CL/cl.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_long objects, compiled;
static _Atomic cl_event failed_event;
static atomic_int failed_state;

long opencl_objects(void)
{
    return objects;
}

long compiled_objects(void)
{
    return compiled;
}

#define COUNT_OF(type)                                                                             \
    (*_Generic((type)0, cl_program : &compiled, cl_kernel : &compiled, default : &objects))

static cl_int note_event(const cl_event *event, cl_int late_failure, cl_int code)
{
    objects += event && code == CL_SUCCESS;
    if (event && late_failure) {
        failed_state = late_failure;
        failed_event = *event;
    }
    return code;
}

static void *note_object(atomic_long *count, void *object)
{
    *count += object != NULL;
    return object;
}

static bool creation_fails(const char *call, cl_int *result)
{
    cl_int code = fault_in(call);
    if (code && result)
        *result = code;
    return code;
}

/* Each takes the parameters, and then their names. */
#define CALL(name, parameters, ...)                                                                \
    cl_int name parameters                                                                         \
    {                                                                                              \
        cl_int code = fault_in(#name);                                                             \
        return code ? code : REAL(name)(__VA_ARGS__);                                              \
    }

#define CREATE(type, name, parameters, ...)                                                        \
    type name parameters                                                                           \
    {                                                                                              \
        return creation_fails(#name, result)                                                       \
                   ? NULL                                                                          \
                   : note_object(&COUNT_OF(type), REAL(name)(__VA_ARGS__, result));                \
    }

#define WAITS cl_uint waits, const cl_event *list, cl_event *event
#define ENQUEUE(name, parameters, ...)                                                             \
    cl_int name parameters                                                                         \
    {                                                                                              \
        cl_int code = fault_is("late") && !event ? 0 : fault_in(#name);                            \
        if (code && !fault_is("late"))                                                             \
            return code;                                                                           \
        return note_event(event, code, REAL(name)(__VA_ARGS__, waits, list, event));               \
    }

#define RELEASE(name, type)                                                                        \
    cl_int name(type object)                                                                       \
    {                                                                                              \
        COUNT_OF(type)--;                                                                          \
        return REAL(name)(object);                                                                 \
    }

// clang-format off
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CALL(clGetPlatformIDs, (cl_uint a, cl_platform_id *b, cl_uint *c), a, b, c)
CALL(clGetPlatformInfo, (cl_platform_id a, cl_platform_info b, size_t c, void *d, size_t *e),
     a, b, c, d, e)
CALL(clGetDeviceIDs, (cl_platform_id a, cl_device_type b, cl_uint c, cl_device_id *d, cl_uint *e),
     a, b, c, d, e)
CALL(clGetDeviceInfo, (cl_device_id a, cl_device_info b, size_t c, void *d, size_t *e),
     a, b, c, d, e)
CALL(clGetProgramInfo, (cl_program a, cl_program_info b, size_t c, void *d, size_t *e),
     a, b, c, d, e)
CALL(clBuildProgram, (cl_program a, cl_uint b, const cl_device_id *c, const char *d,
                      void (*e)(cl_program, void *), void *f), a, b, c, d, e, f)
CALL(clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void *d), a, b, c, d)
CALL(clFlush, (cl_command_queue a), a)

CREATE(cl_context, clCreateContext,
       (const cl_context_properties *a, cl_uint b, const cl_device_id *c,
        void (*d)(const char *, const void *, size_t, void *), void *e, cl_int *result),
       a, b, c, d, e)
CREATE(cl_command_queue, clCreateCommandQueue,
       (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int *result), a, b, c)
CREATE(cl_program, clCreateProgramWithSource,
       (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *result), a, b, c, d)
CREATE(cl_program, clCreateProgramWithBinary,
       (cl_context a, cl_uint b, const cl_device_id *c, const size_t *d, const unsigned char **e,
        cl_int *f, cl_int *result), a, b, c, d, e, f)
CREATE(cl_kernel, clCreateKernel, (cl_program a, const char *b, cl_int *result), a, b)

ENQUEUE(clEnqueueNDRangeKernel, (cl_command_queue a, cl_kernel b, cl_uint c, const size_t *d,
                                 const size_t *e, const size_t *f, WAITS), a, b, c, d, e, f)
ENQUEUE(clEnqueueReadBuffer, (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, void *f,
                              WAITS), a, b, c, d, e, f)
ENQUEUE(clEnqueueWriteBuffer, (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e,
                               const void *f, WAITS), a, b, c, d, e, f)
ENQUEUE(clEnqueueFillBuffer, (cl_command_queue a, cl_mem b, const void *c, size_t d, size_t e,
                              size_t f, WAITS), a, b, c, d, e, f)
ENQUEUE(clEnqueueCopyBufferRect, (cl_command_queue a, cl_mem b, cl_mem c, const size_t *d,
                                  const size_t *e, const size_t *f, size_t g, size_t h, size_t i,
                                  size_t j, WAITS), a, b, c, d, e, f, g, h, i, j)
ENQUEUE(clEnqueueMarkerWithWaitList, (cl_command_queue a, WAITS), a)

RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)
RELEASE(clReleaseMemObject, cl_mem)
RELEASE(clReleaseEvent, cl_event)
// clang-format on

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *result)
{
    if (creation_fails(__func__, result))
        return NULL;
    if (flags & CL_MEM_USE_HOST_PTR && getenv("COPYING_DRIVER"))
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    return note_object(&objects, REAL(clCreateBuffer)(context, flags, size, host, result));
}

/* Pinned buffers stay mapped for good, and how many there are depends on the threads' timing. */
void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t size, WAITS, cl_int *result)
{
    if (creation_fails(__func__, result))
        return NULL;
    objects--;
    return REAL(clEnqueueMapBuffer)(queue, buffer, blocks, flags, offset, size, waits, list, event,
                                    result);
}

/* A device that is lost for good runs nothing any more, so then these still wait. */
cl_int clFinish(cl_command_queue queue)
{
    cl_int code = fault_in(__func__);
    cl_int real = !code || fault_is("onward") ? REAL(clFinish)(queue) : CL_SUCCESS;
    return code ? code : real;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    cl_int code = fault_in(__func__);
    cl_int real = code ? code : REAL(clWaitForEvents)(count, events);
    return events[0] == failed_event ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : real;
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t size, void *value, size_t *length)
{
    cl_int code = fault_in(__func__);
    code = code ? code : REAL(clGetEventInfo)(event, what, size, value, length);
    if (!code && event == failed_event && *(cl_int *)value == CL_COMPLETE)
        *(cl_int *)value = failed_state;
    return code;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
