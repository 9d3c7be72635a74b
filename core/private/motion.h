/* For built-in filters that move the anatomy, or that use the gradients of a diffusion scan. */
#ifndef VF_CORE_PRIVATE_MOTION_H
#define VF_CORE_PRIVATE_MOTION_H

#include "core/data/directions.h"
#include "core/job/plan_motion.h"

#endif
