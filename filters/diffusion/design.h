/* The linear model of a diffusion tensor: a frame's log signal is its row times the unknowns. */
#ifndef VF_FILTERS_DIFFUSION_DESIGN_H
#define VF_FILTERS_DIFFUSION_DESIGN_H

#include "core/private/motion.h"

/* Dxx, Dxy, Dxz, Dyy, Dyz and Dzz times the greatest b-value, and the log of the plain signal. */
enum { VF_TENSOR_UNKNOWNS = 7 };

/* As the kernel reads it. */
typedef struct vf_design_row {
    float model[VF_TENSOR_UNKNOWNS];
    float solver[VF_TENSOR_UNKNOWNS]; /* the frame's column of the model's pseudo-inverse */
} vf_design_row;

/* Fills a row for each frame. Fails if they do not determine a tensor. */
vf_status vf_tensor_design(const vf_weighting *frames, size_t count, vf_design_row *rows,
                           double *greatest_b, vf_error **err);

#endif
