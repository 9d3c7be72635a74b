/** The skeleton of filters that sum up whole images. All of it works in parts too. */
#ifndef VF_REDUCTION_H
#define VF_REDUCTION_H

#include <voxflow/kernel.h>

VF_BEGIN_DECLS

/* ---- Results that stay on the device ---- */

/** The least and the greatest skip NaN, and are infinite if that leaves nothing. */
typedef enum vf_fold {
    VF_FOLD_SUM = 0,
    VF_FOLD_LEAST = 1,
    VF_FOLD_GREATEST = 2,
} vf_fold;

enum { VF_MAX_TERMS = 32 };

/**
 * Computes some terms for each voxel, in float32, and folds each over the image. `source` defines
 *
 *   INLINE void measure(const VEC(float) *a, const VEC(float) *b, VEC(float) *terms,
 *                       global const void *params)
 *
 * in which a[c] and b[c] are component c of the two images. Without it, the terms are a's
 * components.
 */
typedef struct vf_reduction {
    size_t size;     /**< set by VF_REDUCTION */
    vf_image *a, *b; /**< of one size, and up to VF_MAX_TERMS components; `b` may be NULL */
    vf_fold fold;
    const char *source; /**< may be NULL */
    int terms;          /**< that `source` gives, up to VF_MAX_TERMS; 0 is 1 */
    vf_buffer *params;  /**< may be NULL */
    vf_buffer *results; /**< gets a float for each term at its start, and keeps what follows */
} vf_reduction;

#define VF_REDUCTION(...) VF_ARRAY_(vf_reduction, { .size = sizeof(vf_reduction), __VA_ARGS__ })

/**
 * Does not wait: the next kernel may read the results. Sums make up for their rounding, and have
 * the same bits each time on one device, but not on another or in other parts.
 */
VF_API vf_status vf_job_reduce(vf_job *job, const vf_reduction *reduction);

/* ---- Results for the host, which are exact and are waited for ---- */

/** The extremes of the finite values of all components. With none, *least is above *greatest. */
VF_API vf_status vf_value_range(vf_job *job, vf_image *image, double *least, double *greatest);

/**
 * Counts the values of all components with edges[i] <= value < edges[i + 1], for `bins` + 1 finite
 * edges that rise about evenly. Integers count as rounded to float64. If `mask` is not NULL, only
 * voxels where it is not 0 count, and both images have one component.
 */
VF_API vf_status vf_histogram(vf_job *job, vf_image *image, vf_image *mask, const double *edges,
                              int64_t bins, uint64_t *counts);

VF_END_DECLS
#endif
