/* Filters that take central differences of the blurred first input. */
#ifndef VF_FILTERS_DERIVATIVES_H
#define VF_FILTERS_DERIVATIVES_H

#include "filters/skeletons/stencil.h"
#include "filters/smoothing/blur.h"

/* A filter's `sigma` key, a vf_lengths. */
#define VF_SIGMA_PARAM(args, default_text)                                                         \
    {                                                                                              \
        VF_PARAM(LENGTHS, args, sigma),                                                            \
            .def = (default_text), .min = 0, .max = 1e4, .slider_max = 10,                         \
            .help = "Standard deviation of the Gaussian blur that comes first; 0 for none"         \
    }

/* Keeps the vf_blur as the plan's state, and declares the halo and the scratch memory. */
vf_status vf_plan_derivatives(vf_plan *plan, const vf_lengths *sigma);

/* The halo of a blur and of the differences that follow it. */
void vf_plan_derivative_halo(vf_plan *plan, const vf_blur *blur);

/* Blurs the first input, and fills `out` with the stencil's results. */
vf_status vf_run_derivatives(vf_job *job, const vf_blur *blur, const vf_stencil *stencil,
                             vf_image *out);

/* A filter's `run`: the gradient in world axes, or its length if the output has one component. */
vf_status vf_run_gradient(vf_job *job, const void *args);

/* The same in the space to which `to_world` takes indices. */
vf_status vf_run_slopes(vf_job *job, const vf_affine *to_world);

#endif
