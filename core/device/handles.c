#include "core/device/handles.h"

#include <glib.h>

#define DEFINE_HANDLE(name, raw_type, release)                                                     \
    static void name##_clear(void *data)                                                           \
    {                                                                                              \
        struct name *handle = data;                                                                \
        release(handle->raw);                                                                      \
        vf_cl_context_unref(handle->context);                                                      \
    }                                                                                              \
    struct name *name##_adopt(vf_cl_context *context, raw_type raw)                                \
    {                                                                                              \
        struct name *handle = g_atomic_rc_box_new(struct name);                                    \
        *handle = (struct name){ raw, context ? vf_cl_context_ref(context) : NULL };               \
        return handle;                                                                             \
    }                                                                                              \
    struct name *name##_ref(struct name *handle)                                                   \
    {                                                                                              \
        return g_atomic_rc_box_acquire(handle);                                                    \
    }                                                                                              \
    void name##_unref(struct name *handle)                                                         \
    {                                                                                              \
        if (handle)                                                                                \
            g_atomic_rc_box_release_full(handle, name##_clear);                                    \
    }

DEFINE_HANDLE(vf_cl_context, cl_context, clReleaseContext)
DEFINE_HANDLE(vf_cl_queue, cl_command_queue, clReleaseCommandQueue)
DEFINE_HANDLE(vf_cl_memory, cl_mem, clReleaseMemObject)
DEFINE_HANDLE(vf_cl_program, cl_program, clReleaseProgram)
DEFINE_HANDLE(vf_cl_kernel, cl_kernel, clReleaseKernel)
DEFINE_HANDLE(vf_cl_event, cl_event, clReleaseEvent)
