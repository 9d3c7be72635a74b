/* What most filters need besides the filter API. */
#ifndef VF_FILTERS_COMMON_H
#define VF_FILTERS_COMMON_H

#include "core/private/builtin.h"

#include <glib.h>
#include <math.h>
#include <voxflow/kernel.h>
#include <voxflow/lengths.h>

/* Spacing comes from float32 headers, so a length meant to be whole voxels is only nearly so. */
#define VF_LENGTH_SLACK 1e-5

#define VF_IMAGE_IN(image) VF_IN(vf_image_buffer(image))
#define VF_IMAGE_OUT(image) VF_OUT(vf_image_buffer(image))

/* The `ticket` argument of a kernel with FOR_EACH_TILE, which only a CPU draws from. */
#define VF_TICKET(job) VF_INOUT(vf_job_is_gpu(job) ? NULL : vf_job_zeros(job, sizeof(int32_t)))

/* Goes through an image, and optionally others on its grid, in slabs: see VF_FOR_EACH_CUT. */
#define VF_FOR_EACH_PART(part, job, ...)                                                           \
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(__VA_ARGS__), ((vf_cut){ .axis = -1 }))

/* The floating type that holds every value of `type`, as NumPy chooses it. */
static inline vf_type vf_real_type_for(vf_type type)
{
    return type == VF_F32 || vf_type_size(type) <= 2 ? VF_F32 : VF_F64;
}

/* The unsigned integer type of the same width. */
static inline vf_type vf_unsigned_type_for(vf_type type)
{
    size_t size = vf_type_size(type);
    return size == 1 ? VF_U8 : size == 2 ? VF_U16 : size == 4 ? VF_U32 : VF_U64;
}

/* The narrowest type that holds every value of both, or else float64, as NumPy chooses it. */
vf_type vf_common_type(vf_type a, vf_type b);

static inline int64_t vf_divide_up(int64_t a, int64_t b)
{
    return (a + b - 1) / b;
}

/* How many tiles of size `extent` cover `size`, as tile_count in helpers.cl. */
static inline int64_t vf_tile_count(const int64_t size[3], const int64_t extent[3])
{
    return vf_divide_up(size[0], extent[0]) * vf_divide_up(size[1], extent[1]) *
           vf_divide_up(size[2], extent[2]);
}

static inline int64_t vf_shape_values(const vf_shape *shape)
{
    return vf_grid_voxels(&shape->grid) * shape->components;
}

static inline int64_t vf_input_values(vf_job *job)
{
    return vf_shape_values(vf_image_shape(vf_job_input(job, 0)));
}

/* A number as a kernel argument of a pixel type: VF_TYPED(type, value) */
static inline uint64_t vf_typed_bits(vf_type type, double value)
{
    uint64_t bits = 0;
    vf_type_store(type, &bits, 0, value);
    return bits;
}

#define VF_TYPED(type, value)                                                                      \
    VF_BYTES((uint64_t[]){ vf_typed_bits(type, value) }, vf_type_size(type))

/* As IS_IN_MASK of inside.cl. */
static inline bool vf_is_in_mask(double value)
{
    return value != 0 && !isnan(value);
}

/* A mask or labels with 0 in place of NaN: the image itself if it holds integers. */
vf_status vf_zero_for_nan(vf_job *job, vf_image *labels, vf_image **out);

/* For sorting and searching. */
int vf_compare_doubles(const void *a, const void *b);

/* A buffer of the job that holds the numbers as `type`. */
vf_buffer *vf_job_numbers(vf_job *job, vf_type type, const double *numbers, size_t count);

/* An image for a part's share of `whole`, to be filled and pasted. It is `whole` if that fits. */
vf_status vf_part_of(vf_job *job, vf_job *part, vf_image *whole, vf_image **out);

/* The least value of `type` that is not below `bound`; beyond vf_type_max if there is none. */
double vf_least_not_below(vf_type type, double bound);

/* For two keys of which one may be absent (NaN), but not both. */
vf_status vf_check_bounds(vf_plan *plan, const char *low_key, double low, const char *high_key,
                          double high);

/* Plans that many filters share: a mask of 0 and 1, or the input's own type, on its grid. */
vf_status vf_plan_mask(vf_plan *plan, const void *args);
vf_status vf_plan_same(vf_plan *plan, const void *args);

/* As vf_plan_box_radius for a margin, whose mm are its thickness also on a sheared grid. */
vf_status vf_plan_margin(vf_plan *plan, const char *key, const vf_lengths *lengths,
                         int64_t layers[3]);

static inline double vf_box_voxels(const int64_t radius[3])
{
    return (double)(2 * radius[0] + 1) * (double)(2 * radius[1] + 1) * (double)(2 * radius[2] + 1);
}

/* Declares a box as the halo, unless it has more than `most_voxels`. `what` names its cause. */
vf_status vf_plan_box_halo(vf_plan *plan, const char *what, const int64_t radius[3],
                           int most_voxels);

/* A larger box would take hours. */
enum { VF_LARGEST_BOX = 1 << 21 };

/* A choice of axis: its index modulo 3 is the axis. */
#define VF_AXIS_NAMES VF_WORDS("x", "y", "z", "0", "1", "2")

#endif
