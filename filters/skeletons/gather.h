/* Filling an image with values from other places in another. */
#ifndef VF_FILTERS_GATHER_H
#define VF_FILTERS_GATHER_H

#include "filters/skeletons/common.h"

typedef enum vf_interpolation {
    VF_INTERPOLATE_AUTO,
    VF_INTERPOLATE_LINEAR,
    VF_INTERPOLATE_NEAREST,
    VF_INTERPOLATE_CUBIC,
    VF_INTERPOLATE_LABEL,
} vf_interpolation;

/* A filter's `interpolation` and `outside` keys, a vf_interpolation and a double. */
#define VF_INTERPOLATION_PARAMS(args)                                                              \
    { VF_PARAM(CHOICE, args, interpolation), .def = "auto",                                        \
      .choices = VF_WORDS("auto", "linear", "nearest", "cubic", "label"),                          \
      .help = "How to read between voxels; auto is label for an image that is marked as labels "   \
              "or whose voxels look like them, else linear" },                                     \
    {                                                                                              \
        VF_PARAM(REAL, args, outside), .help = "The value beyond the input; by default air for a " \
                                               "CT, the floor of decibels, else 0"                 \
    }

typedef struct vf_sampling {
    vf_interpolation interpolation;
    double outside;
} vf_sampling;

#define VF_SAMPLING_OF(args) ((vf_sampling){ (args)->interpolation, (args)->outside })

/* The state of a plan that gathers. */
typedef struct vf_gather {
    vf_grid grid;      /* of the output */
    vf_affine map;     /* from its indices to the input's */
    vf_sampling asked; /* by the keys */
    vf_sampling used;  /* once the input's voxels have decided what the keys leave open */
    bool stays_inside;
    bool takes_far_face[3];
} vf_gather;

/* The map from the indices of `out` to those of `in` that keeps each point's place in the world. */
vf_affine vf_index_map(const vf_grid *out, const vf_grid *in);

/* Whether any voxel of an output of `size` falls within the input, and whether all do. */
bool vf_map_meets(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);
bool vf_map_stays_inside(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);

/*
 * Declares the output on `grid`, with the input's type, and the scratch memory and the state. `map`
 * takes indices of the output to those of the input; NULL keeps each point's place in the world.
 */
vf_status vf_plan_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                         vf_sampling sampling);

/* For an output that would be all `outside`. If that key is given, it only warns. */
vf_status vf_refuse_empty_gather(vf_plan *plan, const char *remedy);

/*
 * The plan and run of a filter that reads only where its map leads. It takes one component, and
 * runs in tiles. `remedy` is for grids that do not meet.
 */
vf_status vf_plan_affine_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                                vf_sampling sampling, const char *remedy);
vf_status vf_run_affine_gather(vf_job *job, const void *args);

/*
 * Such a plan for a map that only scales and shifts each axis. A last voxel whose centre lies on
 * the input's far face counts as inside, or halving an odd size would end in a plane of `outside`.
 */
vf_status vf_plan_scaling_gather(vf_plan *plan, const vf_grid *grid, const double steps[3],
                                 const double starts[3], vf_sampling sampling);

enum { VF_LONGEST_SPLINE_RADIUS = 28 };

/* How far a voxel reaches into the spline's coefficients, before rounding hides it. */
static inline int vf_spline_radius(vf_type type)
{
    return vf_real_type_for(type) == VF_F64 ? VF_LONGEST_SPLINE_RADIUS : 12;
}

/*
 * For a kernel of one's own. It gives positions to value_at of gather.cl on a GPU, and to enqueue
 * of gather_queue.cl on a CPU.
 */
typedef struct vf_sampler {
    vf_image *source; /* the input, or its spline coefficients */
    vf_interpolation method;
    double outside;
    vf_type real;
    bool has_gaps;      /* a spline's input holds NaN or infinity */
    int32_t size[4];    /* of the source, and then how many voxels ahead a CPU prefetches */
    int64_t rows[3][4]; /* the map in fixed point */
} vf_sampler;

/* The tile of the output in which a CPU's worker finds most of the input in its cache. */
extern const int64_t vf_gather_cpu_tile[3];

/* From the job's first input to its output. */
vf_status vf_sampler_prepare(vf_job *job, vf_sampler *s);
vf_program *vf_sampler_program(vf_job *job, const vf_sampler *s);

#endif
