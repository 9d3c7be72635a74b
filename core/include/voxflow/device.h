/**
 * The devices of this machine, and how to choose among them. All of it is thread-safe.
 *
 * A driver that voxflow has not been tried on is tested when it is first matched, chosen or
 * described. That starts a process and takes seconds, and the verdict is cached. A device that
 * fails is listed, but is never a match, and choosing it is VF_EDEVICE.
 */
#ifndef VF_DEVICE_H
#define VF_DEVICE_H

#include <voxflow/base.h>

VF_BEGIN_DECLS

/** Lives as long as the process. Its context is opened on first use. */
typedef struct vf_device vf_device;

typedef enum vf_device_type {
    VF_DEVICE_CPU = 1,
    VF_DEVICE_GPU = 2,
    VF_DEVICE_ACCELERATOR = 4,
    VF_DEVICE_HOST = 8, /**< the process itself: it holds data and runs C, but no kernels */
} vf_device_type;

/** "cpu", "gpu", "accelerator" or "host". */
VF_API const char *vf_device_type_name(vf_device_type type);

/** Owned by the library, and may grow at the end. */
typedef struct vf_device_info {
    int index;
    vf_device_type type;
    const char *name, *vendor, *platform, *driver;
    const char *uuid; /**< empty if the driver gives none */
    int compute_units;
    int float_lanes; /**< the width of its vector registers */
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint64_t local_memory_bytes;
    bool fp64;
    bool drives_screen;
} vf_device_info;

typedef enum vf_device_preference {
    VF_PREFER_GPU = 0, /**< discrete GPUs, integrated ones, then as VF_PREFER_COMPUTE_UNITS */
    VF_PREFER_COMPUTE_UNITS = 1,
    VF_PREFER_MEMORY = 2,
    VF_PREFER_NO_SCREEN = 3,
} vf_device_preference;

/** Zero and NULL mean "any". Text matches a part of the device's, in any letter case. */
typedef struct vf_device_criteria {
    size_t size;    /**< set by VF_DEVICE_CRITERIA */
    unsigned types; /**< vf_device_type bits; 0 is every OpenCL device */
    const char *vendor, *name;
    bool fp64;
    /** Zero-ended OpenCL context properties of a GL context that the device must share with. */
    const intptr_t *gl_sharing;
    int least, most; /**< fewer than `least` matches is an error; only the best `most` are kept */
    vf_device_preference prefer;
} vf_device_criteria;

#define VF_DEVICE_CRITERIA(...)                                                                    \
    VF_ARRAY_(vf_device_criteria, { .size = sizeof(vf_device_criteria), __VA_ARGS__ })

/** Every platform's devices, then the host, then NULL. The library owns the array. */
VF_API vf_device *const *vf_devices(void);

/** The matches, best first and ended by NULL. `criteria` may be NULL. Free *out with vf_free. */
VF_API vf_status vf_devices_match(const vf_device_criteria *criteria, vf_device ***out,
                                  vf_error **err);

/**
 * The best device for a choice in the words of `--device`; NULL means $VOXFLOW_DEVICE or "auto".
 * `work` is the size of the job in voxels times filters, which "auto" weighs; 0 means large.
 */
VF_API vf_status vf_device_choose(const char *choice, double work, vf_device **out, vf_error **err);

VF_API const vf_device_info *vf_device_info_of(const vf_device *device);

/** The description as a JSON object. Free it with vf_free. */
VF_API char *vf_device_to_json(const vf_device *device);

/** Finds the device of this machine that a saved description names. */
VF_API vf_status vf_device_from_json(const char *json, vf_device **out, vf_error **err);

/** Bytes of voxel and scratch memory that the library holds. */
typedef struct vf_memory_use {
    uint64_t in_use;
    uint64_t held; /**< in use, or idle in the pool */
    uint64_t peak_held;
    uint64_t reserved_[3];
} vf_memory_use;

/** A CPU device works in the host's memory and reports the host's figures. */
VF_API vf_memory_use vf_device_memory_use(vf_device *device);

/** Gives idle pooled memory back to the system, and starts the peak afresh. */
VF_API void vf_device_trim(vf_device *device);

VF_END_DECLS
#endif
