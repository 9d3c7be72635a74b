/* Checked OpenCL calls. */
#ifndef VF_CORE_OPENCL_H
#define VF_CORE_OPENCL_H

#include <CL/cl.h>
#include <voxflow/base.h>

/* VF_OK for CL_SUCCESS; otherwise an error that names the call and the code in words. */
vf_status vf_cl_check(cl_int code, const char *call, vf_error **err);

#define VF_CL(err, call, ...) vf_cl_check(call(__VA_ARGS__), #call, err)

#endif
