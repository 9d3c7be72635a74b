/* One counted owner for each kind of OpenCL object. Each keeps its context alive. */
#ifndef VF_CORE_HANDLES_H
#define VF_CORE_HANDLES_H

#include "core/device/opencl.h"

typedef struct vf_cl_context vf_cl_context;

/* `adopt` takes over the raw object; a context's own `context` is NULL. `unref` accepts NULL. */
#define VF_DECLARE_HANDLE(name, raw_type)                                                          \
    typedef struct name {                                                                          \
        raw_type raw;                                                                              \
        vf_cl_context *context;                                                                    \
    } name;                                                                                        \
    struct name *name##_adopt(vf_cl_context *context, raw_type raw);                               \
    struct name *name##_ref(struct name *handle);                                                  \
    void name##_unref(struct name *handle);                                                        \
    VF_DEFINE_AUTO(name, name##_unref)

VF_DECLARE_HANDLE(vf_cl_context, cl_context)
VF_DECLARE_HANDLE(vf_cl_queue, cl_command_queue)
VF_DECLARE_HANDLE(vf_cl_memory, cl_mem)
VF_DECLARE_HANDLE(vf_cl_program, cl_program)
VF_DECLARE_HANDLE(vf_cl_kernel, cl_kernel)
VF_DECLARE_HANDLE(vf_cl_event, cl_event)

#endif
