/* Preloaded, it makes a device run out of memory long before the size that it reports. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret)
{
    const char *limit = getenv("LARGEST_BUFFER");
    if (!host_ptr && limit && size > strtoull(limit, NULL, 10)) {
        *errcode_ret = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return NULL;
    }
    __typeof__(clCreateBuffer) *real = dlsym(RTLD_NEXT, "clCreateBuffer");
    return real(context, flags, size, host_ptr, errcode_ret);
}
