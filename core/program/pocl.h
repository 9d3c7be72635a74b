/* Rewriting the library's own kernels so that PoCL compiles them in about half the time. */
#ifndef VF_CORE_PROGRAM_POCL_H
#define VF_CORE_PROGRAM_POCL_H

#include "core/device/device.h"

bool vf_device_is_pocl_cpu(const vf_device *device);

/* Leaves out Clang's 900 KB header of built-in functions, which PoCL reads twice for a program. */
#define VF_POCL_WITHOUT_HEADER "-D_OPENCL_H_"

/*
 * The same program for that option: it declares the built-in functions that it names. With
 * `one_item`, its kernels must be launched along one axis, in groups of one work-item.
 * Free the result with g_free.
 */
char *vf_pocl_rewrite(const char *source, bool one_item);

#endif
