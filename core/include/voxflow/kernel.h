/**
 * How a filter runs OpenCL: programs, scratch buffers, launches and per-voxel code. All of it is
 * for the thread that was given the job. Kernel text and names are copied.
 */
#ifndef VF_KERNEL_H
#define VF_KERNEL_H

#include <voxflow/device.h>
#include <voxflow/filter.h>

VF_BEGIN_DECLS

/** NULL for a filter that runs on the host. */
VF_API const vf_device_info *vf_job_device_info(const vf_job *job);

/**
 * Which schedule to launch. CPU: few work-items, each with a slab of explicit vectors.
 * GPU: work-groups of 256 with coalesced access. Kernels see the same as `#if GPU`.
 */
VF_API bool vf_job_is_gpu(const vf_job *job);

/* ---- Programs ---- */

/** Kernel text that is built at its first launch, then cached. The job owns it. */
typedef struct vf_program vf_program;

/** `lanes` is the width of the prelude's vectors: 1, 4, 8 or 16. */
VF_API vf_program *vf_job_program(vf_job *job, int lanes);

/** Put before a string of kernel text, on its first line: logs then give the C file's lines. */
#define VF_HERE "\n#line " VF_QUOTE_(__LINE__) " \"" __FILE__ "\"\n"
#define VF_QUOTE_(macro) VF_QUOTE_TEXT_(macro)
#define VF_QUOTE_TEXT_(text) #text

/** Appends kernel text. All of it follows the definitions and the prelude. */
VF_API void vf_program_add(vf_program *program, const char *source);

VF_API void vf_program_define(vf_program *program, const char *name, int64_t value);

/** Defines `name` as the OpenCL type. A launch with float64 fails on a device without it. */
VF_API void vf_program_define_type(vf_program *program, const char *name, vf_type type);

/* ---- Buffers ---- */

/** Bytes that move between the host and devices on access. Memory comes from a pool. */
typedef struct vf_buffer vf_buffer;

/** The image owns its buffer. NULL for NULL, which suits an optional argument of a kernel. */
VF_API vf_buffer *vf_image_buffer(vf_image *image);

VF_API vf_buffer *vf_mesh_vertex_buffer(vf_mesh *mesh);
VF_API vf_buffer *vf_mesh_triangle_buffer(vf_mesh *mesh);

/** The job owns these three: undefined bytes, zeros, and a copy of `data`. */
VF_API vf_buffer *vf_job_scratch(vf_job *job, size_t bytes);
VF_API vf_buffer *vf_job_zeros(vf_job *job, size_t bytes);
VF_API vf_buffer *vf_job_copy(vf_job *job, const void *data, size_t bytes);

/** An image with undefined voxels, which the job owns. */
VF_API vf_status vf_job_image(vf_job *job, const vf_shape *shape, vf_image **out);

/** Returns a buffer of the job to the pool before the job ends. Queued kernels still see it. */
VF_API void vf_job_discard(vf_job *job, vf_buffer *buffer);
VF_API void vf_job_discard_image(vf_job *job, vf_image *image);

/** Waits for a buffer and brings it to the host. The pointer lasts as long as the buffer. */
VF_API vf_status vf_job_read(vf_job *job, vf_buffer *buffer, const void **data);
VF_API vf_status vf_job_write(vf_job *job, vf_buffer *buffer, void **data);

/** Copies one component between images of the same size and type. */
VF_API vf_status vf_job_copy_component(vf_job *job, vf_image *from, int from_index, vf_image *to,
                                       int to_index);

/* ---- Launching ---- */

typedef enum vf_arg_kind {
    VF_ARG_END = 0,
    VF_ARG_VALUE = 1,
    VF_ARG_LOCAL = 2,
    VF_ARG_IN = 3,
    VF_ARG_OUT = 4, /**< the kernel needs nothing of what the buffer held */
    VF_ARG_INOUT = 5,
} vf_arg_kind;

typedef struct vf_arg {
    vf_arg_kind kind;
    vf_buffer *buffer; /**< may be NULL if the kernel does not use it */
    const void *value;
    size_t size;
} vf_arg;

#define VF_ARG_(...) (__extension__(vf_arg){ __VA_ARGS__ })
#define VF_IN(b) VF_ARG_(VF_ARG_IN, (b), NULL, 0)
#define VF_OUT(b) VF_ARG_(VF_ARG_OUT, (b), NULL, 0)
#define VF_INOUT(b) VF_ARG_(VF_ARG_INOUT, (b), NULL, 0)
#define VF_LOCAL(bytes) VF_ARG_(VF_ARG_LOCAL, NULL, NULL, (size_t)(bytes))
#define VF_BYTES(pointer, bytes) VF_ARG_(VF_ARG_VALUE, NULL, (pointer), (size_t)(bytes))
#define VF_VALUE(type, ...)                                                                        \
    VF_BYTES(VF_ARRAY_(const type, __VA_ARGS__), sizeof(__extension__(type[]){ __VA_ARGS__ }))
#define VF_INT(v) VF_VALUE(int32_t, (int32_t)(v))
#define VF_LONG(v) VF_VALUE(int64_t, (int64_t)(v))
#define VF_FLOAT(v) VF_VALUE(float, (float)(v))
/** An int4 from an array of three. */
#define VF_INT3(v) VF_VALUE(int32_t, (int32_t)(v)[0], (int32_t)(v)[1], (int32_t)(v)[2], 0)

/** Work-groups, and work-items in each, per dimension. 0 counts as 1. */
typedef struct vf_range {
    size_t groups[3];
    size_t items[3];
} vf_range;

/** For FOR_EACH_SPAN over `count` elements. */
VF_API vf_range vf_program_spans(const vf_program *program, int64_t count);

/** For FOR_EACH_TILE: `groups[0]` workers, each of which may need a scratch area of its own. */
VF_API vf_range vf_program_workers(const vf_program *program, int64_t tiles);

/**
 * Sets the arguments and enqueues. It does not wait. The kernel always sees `range`, even where its
 * groups run in parts or in several launches. One with a barrier fails if a group cannot run whole.
 */
VF_API vf_status vf_program_launch(vf_program *program, const char *kernel, vf_range range,
                                   const vf_arg *args);

#define VF_LAUNCH(program, kernel, range, ...)                                                     \
    vf_program_launch(program, kernel, range, VF_LIST_(vf_arg, __VA_ARGS__))

/* ---- Neighbourhood filters ---- */

/**
 * Computes each voxel of `out` from a box of `in`, on the tiled schedules of the built-in filters.
 * The images have one size, the same components and any types. `source` defines
 *
 *   INLINE VEC(float) stencil(window w, global const float *numbers)
 *
 * which reads with AT(w, dx, dy, dz), no farther than w.radius.x, .y and .z. Beyond the border the
 * edge voxels repeat. A new radius or new `numbers`, which may be NULL, compile nothing.
 */
VF_API vf_status vf_job_stencil(vf_job *job, const char *source, vf_image *in, vf_image *out,
                                const int64_t radius[3], const double *numbers, size_t count);

/* ---- Per-voxel filters ----
 *
 * Such a filter gives the body of a function that maps vectors of voxels `a`, `b`, ..., of the
 * element types A, B, ..., to a vector of OUT. The engine joins chains of them into one kernel.
 */

VF_API const vf_plan *vf_voxel_plan(const vf_voxel *voxel);

/** Appends to the function's body. */
VF_API void vf_voxel_code(vf_voxel *voxel, const char *code);

/** Gives the body a scalar. It is a kernel argument, so a new value compiles nothing. */
VF_API void vf_voxel_constant(vf_voxel *voxel, const char *name, vf_type type, double value);

/** Gives the body a name for an element type. */
VF_API void vf_voxel_type(vf_voxel *voxel, const char *name, vf_type type);

VF_END_DECLS
#endif
