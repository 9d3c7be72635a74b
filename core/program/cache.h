/* Built programs, kept in memory and on disk. Thread-safe, and safe between processes. */
#ifndef VF_CORE_PROGRAM_CACHE_H
#define VF_CORE_PROGRAM_CACHE_H

#include "core/device/device.h"

/* Lives as long as its device. */
typedef struct vf_built_program vf_built_program;

/* What is known of a source, which may let it be compiled faster. */
typedef enum vf_source_kind {
    VF_FOREIGN_SOURCE,
    VF_OWN_SOURCE,
    VF_OWN_CPU_SOURCE, /* launched along one axis, in groups of one work-item */
} vf_source_kind;

vf_status vf_program_build(vf_device *device, const char *source, vf_source_kind kind,
                           vf_built_program **out, vf_error **err);

typedef struct vf_built_kernel {
    vf_cl_kernel *handle;
    size_t most_items;    /* in a work-group; may be fewer than its device allows */
    cl_ulong local_bytes; /* without those of its arguments */
} vf_built_kernel;

/* The program owns the kernel. Hold the device's queue lock for this call and while using it. */
vf_status vf_program_kernel(vf_built_program *program, const char *name,
                            const vf_built_kernel **out, vf_error **err);

#endif
