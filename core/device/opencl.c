#include "core/device/opencl.h"

#define CODE(name, meaning)                                                                        \
    {                                                                                              \
        name, #name, meaning                                                                       \
    }

static const struct {
    cl_int code;
    const char *name, *meaning;
} codes[] = {
    CODE(CL_DEVICE_NOT_FOUND, "there is no such device"),
    CODE(CL_DEVICE_NOT_AVAILABLE, "the device is busy or switched off"),
    CODE(CL_COMPILER_NOT_AVAILABLE, "the driver has no compiler"),
    CODE(CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device is out of memory"),
    CODE(CL_OUT_OF_RESOURCES, "the device ran out of resources, or a kernel failed"),
    CODE(CL_OUT_OF_HOST_MEMORY, "the host is out of memory"),
    CODE(CL_BUILD_PROGRAM_FAILURE, "the kernel does not compile"),
    CODE(CL_MAP_FAILURE, "memory could not be mapped"),
    CODE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an earlier command failed"),
    CODE(CL_INVALID_VALUE, "an argument is wrong"),
    CODE(CL_INVALID_PLATFORM, "the platform is not valid"),
    CODE(CL_INVALID_DEVICE, "the device is not valid"),
    CODE(CL_INVALID_CONTEXT, "the context is not valid"),
    CODE(CL_INVALID_COMMAND_QUEUE, "the queue is not valid, as after a kernel has failed"),
    CODE(CL_INVALID_HOST_PTR, "the host pointer is not valid"),
    CODE(CL_INVALID_MEM_OBJECT, "a buffer is not valid"),
    CODE(CL_INVALID_BINARY, "the compiled program is not valid"),
    CODE(CL_INVALID_BUILD_OPTIONS, "the driver refuses the build options"),
    CODE(CL_INVALID_PROGRAM_EXECUTABLE, "the program is not built"),
    CODE(CL_INVALID_KERNEL_NAME, "the program has no such kernel"),
    CODE(CL_INVALID_ARG_INDEX, "the kernel takes fewer arguments"),
    CODE(CL_INVALID_ARG_VALUE, "a kernel argument is of the wrong kind"),
    CODE(CL_INVALID_ARG_SIZE, "a kernel argument has the wrong size"),
    CODE(CL_INVALID_KERNEL_ARGS, "the kernel takes more arguments"),
    CODE(CL_INVALID_WORK_GROUP_SIZE, "the device cannot run work-groups of this size"),
    CODE(CL_INVALID_WORK_ITEM_SIZE, "the device cannot run work-groups of this shape"),
    CODE(CL_INVALID_EVENT, "an event is not valid"),
    CODE(CL_INVALID_OPERATION, "the driver does not allow this"),
    CODE(CL_INVALID_BUFFER_SIZE, "the device cannot hold a buffer of this size"),
    CODE(CL_INVALID_GLOBAL_WORK_SIZE, "the device cannot run this many work-items"),
};

vf_status vf_cl_check(cl_int code, const char *call, vf_error **err)
{
    if (code == CL_SUCCESS)
        return VF_OK;
    bool out_of_memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY;
    vf_status status = out_of_memory ? VF_ENOMEM : VF_EDEVICE;
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        if (codes[i].code == code)
            return vf_fail(err, status, "%s failed: %s (%s)", call, codes[i].meaning,
                           codes[i].name);
    }
    return vf_fail(err, status, "%s failed with the driver's own code %d", call, code);
}
