/** The skeleton of filters that fill an image with values from other places in another. */
#ifndef VF_GATHER_H
#define VF_GATHER_H

#include <voxflow/kernel.h>

VF_BEGIN_DECLS

typedef enum vf_interpolation {
    VF_INTERPOLATE_AUTO = 0,
    VF_INTERPOLATE_LINEAR = 1,
    VF_INTERPOLATE_NEAREST = 2,
    VF_INTERPOLATE_CUBIC = 3,
    VF_INTERPOLATE_LABEL = 4, /**< the label with the most linear weight */
} vf_interpolation;

/* ---- A whole filter ---- */

/** A filter's `interpolation` and `outside` keys, a vf_interpolation and a double. */
#define VF_INTERPOLATION_PARAMS(args)                                                              \
    { VF_PARAM(CHOICE, args, interpolation), .def = "auto",                                        \
      .choices = VF_WORDS("auto", "linear", "nearest", "cubic", "label"),                          \
      .help = "How to read between voxels; auto is label for an image that is marked as labels "   \
              "or whose voxels look like them, else linear" },                                     \
    {                                                                                              \
        VF_PARAM(REAL, args, outside), .help = "The value beyond the input; by default air for a " \
                                               "CT, the floor of decibels, else 0"                 \
    }

/** With VF_INTERPOLATE_AUTO, or NaN as `outside`, the input's voxels decide. */
typedef struct vf_sampling {
    vf_interpolation interpolation;
    double outside;
} vf_sampling;

#define VF_SAMPLING_OF(args) (__extension__(vf_sampling){ (args)->interpolation, (args)->outside })

/**
 * The plan and the run of a filter that puts its first input on `grid`, also in tiles. `map` takes
 * indices of the output to those of the input; NULL keeps each point's place in the world. `remedy`
 * ends the message if the two do not meet. These use the plan's state.
 */
VF_API vf_status vf_plan_affine_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                                       vf_sampling sampling, const char *remedy);
VF_API vf_status vf_run_affine_gather(vf_job *job, const void *args);

/* ---- One step of a filter ---- */

typedef struct vf_gathering {
    size_t size; /**< set by VF_GATHERING */
    vf_image *in;
    vf_image *out;                  /**< another image, of the input's type and components */
    vf_interpolation interpolation; /**< auto is label if `in` is marked as labels, else linear */
    double outside;
    /** From indices of `out` to those of `in`; NULL keeps each point's place in the world. */
    const vf_affine *map;
    /**
     * May be NULL. A displacement for each voxel of `out`, of 2 or 3 components, that is added
     * after the map. One that is not finite leads outside.
     */
    vf_image *field;
    /** From a displacement to voxels of `in`, 3 x 3 and row-major; NULL if they are in LPS mm. */
    const double *field_to_voxels;
} vf_gathering;

#define VF_GATHERING(...) VF_ARRAY_(vf_gathering, { .size = sizeof(vf_gathering), __VA_ARGS__ })

/**
 * Takes the images as wholes, not as tiles. It waits for the device only to interpolate floats by
 * cubic splines, or integers of over 16 bits on a device without float64.
 */
VF_API vf_status vf_job_gather(vf_job *job, const vf_gathering *gathering);

VF_END_DECLS
#endif
