/**
 * Transforms: how one image, the moving one, goes onto another, the fixed one.
 *
 * A transform is a chain of steps. As in ITK, they take a point of the fixed image to the point of
 * the moving image that belongs there, in LPS millimetres; the first step acts first.
 */
#ifndef VF_TRANSFORM_H
#define VF_TRANSFORM_H

#include <voxflow/space.h>

VF_BEGIN_DECLS

/** Counted and immutable, so several threads may use one. */
typedef struct vf_transform vf_transform;

typedef enum vf_transform_step_kind {
    VF_STEP_AFFINE = 0,
    /** Adds `vectors`, interpolated linearly, and nothing beyond the outer faces of its voxels. */
    VF_STEP_FIELD = 1,
    /**
     * Adds the cubic B-spline whose coefficients are `vectors`. As in ITK, it reaches from the
     * second control point to the last but one, and adds nothing beyond them.
     */
    VF_STEP_BSPLINE = 2,
    /** ITK's thin-plate spline, which takes each of `sources` to its point in `targets`. */
    VF_STEP_THIN_PLATE = 3,
} vf_transform_step_kind;

typedef struct vf_transform_step {
    vf_transform_step_kind kind;
    /** The step is the inverse of what its other members say, and is solved for point by point. */
    bool inverted;
    /**
     * Of an affine step. A B-spline may have one too, ITK's bulk transform: its step then gives
     * affine(x) + spline(x). The library sets it in other steps, and where it is all zeros, to the
     * identity or to the affine part of a thin-plate spline.
     */
    vf_affine affine;
    /** Displacements in LPS mm, with a component for each of the transform's axes. May be lazy. */
    vf_image *vectors;
    /** Optional, for a field: the field that undoes it. */
    vf_image *inverse_vectors;
    size_t landmarks;
    const double *sources, *targets; /**< x, y and z of each landmark */
    /** Set by the library: each source adds its three weights times its distance. */
    const double *weights;
    uint64_t reserved_[4];
} vf_transform_step;

enum { VF_MAX_TRANSFORM_STEPS = 32, VF_MAX_LANDMARKS = 1000 };

typedef enum vf_side { VF_FIXED = 0, VF_MOVING = 1 } vf_side;

/**
 * A chain of `count` steps, which are copied; their images get a reference and must not change.
 * With 2 `dims` it leaves z as it is, and its fields are axial slices that hold at any height.
 * Neighbouring affine steps become one, which is never `inverted`, and no steps become the
 * identity. Fails with VF_EDATA past the limits above, or if a step is not sound.
 * The caller owns the result of this and of each function below that has an `out`.
 */
VF_API vf_status vf_transform_new(int dims, const vf_transform_step *steps, size_t count,
                                  vf_transform **out, vf_error **err);

VF_API vf_status vf_transform_new_affine(int dims, const vf_affine *fixed_to_moving,
                                         vf_transform **out, vf_error **err);

/**
 * The same steps, with what is known of the image on one side: its grid and its space. Both
 * are copied, and either may be NULL.
 */
VF_API vf_status vf_transform_with_grid(const vf_transform *transform, vf_side side,
                                        const vf_grid *grid, const vf_space *space,
                                        vf_transform **out, vf_error **err);

/** Returns the transform. Counting is thread-safe. */
VF_API vf_transform *vf_transform_ref(vf_transform *transform);

/** Accepts NULL. */
VF_API void vf_transform_unref(vf_transform *transform);
VF_DEFINE_AUTO(vf_transform, vf_transform_unref)

VF_API int vf_transform_dims(const vf_transform *transform);

/** At least 1. */
VF_API size_t vf_transform_step_count(const vf_transform *transform);

/** NULL past the last. */
VF_API const vf_transform_step *vf_transform_step_at(const vf_transform *transform, size_t index);

/** The matrix from fixed points to moving ones, or NULL unless the whole chain is affine. */
VF_API const vf_affine *vf_transform_affine(const vf_transform *transform);

/** NULL if unknown. */
VF_API const vf_grid *vf_transform_grid(const vf_transform *transform, vf_side side);

/** Zeroed if unknown. */
VF_API const vf_space *vf_transform_space(const vf_transform *transform, vf_side side);

/** One line for people, such as "3D, field 91x109x91 then affine". Free it with vf_free. */
VF_API char *vf_transform_text(const vf_transform *transform);

/**
 * Moves an image by `first` and then by `second`. Fails with VF_EDATA if their grids show that the
 * order is wrong, or that one of them is the wrong way round.
 */
VF_API vf_status vf_transform_then(const vf_transform *first, const vf_transform *second,
                                   vf_transform **out, vf_error **err);

/**
 * Swaps the fixed and moving sides, and computes nothing: a step whose inverse is unknown becomes
 * `inverted`. Fails with VF_EDATA for a singular matrix.
 */
VF_API vf_status vf_transform_invert(const vf_transform *transform, vf_transform **out,
                                     vf_error **err);

/**
 * Takes `count` points (x, y, z) from one side to the other, on the host. From VF_MOVING they move
 * as the image does. `results` may be `points`. A point that is not finite becomes NaN. Fails with
 * VF_EDATA if a step must be inverted where it folds.
 */
VF_API vf_status vf_transform_points(const vf_transform *transform, vf_side from,
                                     const double *points, size_t count, double *results,
                                     vf_error **err);

/**
 * The whole chain as ITK's displacement field on `grid`: a lazy float32 image with a component for
 * each axis, computed on the host. A NULL `grid` is the fixed one; without that, VF_EDATA.
 */
VF_API vf_status vf_transform_field(vf_transform *transform, const vf_grid *grid, vf_image **out,
                                    vf_error **err);

VF_END_DECLS
#endif
