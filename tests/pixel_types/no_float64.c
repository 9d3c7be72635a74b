/* Preloaded, it makes every device one without float64, whose compiler knows no `double`. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define FORBID(width)                                                                              \
    "#define double" width " no_float64\n"                                                         \
    "#undef convert_double" width "\n"                                                             \
    "#define convert_double" width " no_float64\n"

enum { MOST_STRINGS = 8 };

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    cl_int code = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                        param_value_size_ret);
    if (code != CL_SUCCESS || !param_value || param_name != CL_DEVICE_EXTENSIONS)
        return code;
    char *found = strstr(param_value, "cl_khr_fp64");
    if (found)
        memset(found, ' ', strlen("cl_khr_fp64"));
    return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    const char *all[MOST_STRINGS + 1] = { "#undef cl_khr_fp64\n" FORBID("") FORBID("2") FORBID("3")
                                              FORBID("4") FORBID("8") FORBID("16") };
    size_t sizes[MOST_STRINGS + 1] = { 0 };
    for (cl_uint i = 0; i < count && i < MOST_STRINGS; i++) {
        all[i + 1] = strings[i];
        sizes[i + 1] = lengths ? lengths[i] : 0;
    }
    return REAL(clCreateProgramWithSource)(context, count + 1, all, sizes, errcode_ret);
}

/* Such a compiler reads 0.5 as a float. */
cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void (*pfn_notify)(cl_program, void *), void *user_data)
{
    char all[4096];
    snprintf(all, sizeof all, "%s -cl-single-precision-constant", options ? options : "");
    return REAL(clBuildProgram)(program, num_devices, device_list, all, pfn_notify, user_data);
}
