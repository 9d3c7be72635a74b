/* What the fits of points and of surfaces share. A motion takes a moving point to its fixed place.
 */
#ifndef VF_FILTERS_ALIGNMENT_FIT_H
#define VF_FILTERS_ALIGNMENT_FIT_H

#include "filters/alignment/xyz.h"

#include <voxflow/filter.h>

typedef enum vf_fit_model { VF_FIT_RIGID, VF_FIT_SIMILARITY, VF_FIT_AFFINE } vf_fit_model;

extern const char *const vf_fit_model_names[];

#define VF_FIT_MODEL_PARAM(args)                                                                   \
    {                                                                                              \
        VF_PARAM(CHOICE, args, model),                                                             \
            .def = "rigid", .choices = vf_fit_model_names,                                         \
            .help = "`similarity` also scales, and `affine` also stretches and shears"             \
    }

/* The first outputs of both filters. */
enum { VF_FIT_MOVED, VF_FIT_TRANSFORM, VF_FIT_QUALITY };

/* Of the distances that remain, in mm. */
typedef struct vf_residuals {
    size_t count;
    double rms, median, greatest;
} vf_residuals;

/* Sorts the distances, of which there is at least one. */
vf_residuals vf_residuals_of(double *distances, size_t count);

/* All of a table's rows. One without a position is NaN. The caller frees *out with g_free. */
vf_status vf_fit_input_points(vf_job *job, int input, vf_xyz **out);

/* Moves the job's first input, and sets the outputs above. */
vf_status vf_give_fit(vf_job *job, int dims, const vf_affine *motion, double rms_before,
                      vf_residuals after);

#endif
