/* What becomes of its inputs' label sets when a filter runs. `sets` has one, or NULL, per input. */
#ifndef VF_CORE_LABEL_RULES_H
#define VF_CORE_LABEL_RULES_H

#include "core/job/plan.h"

/* Refuses layers at a port that would take them for the components of a vector. */
vf_status vf_plan_check_layers(const vf_plan *plan, vf_label_set *const *sets, vf_error **err);

/* The set that the filter gives an output of this shape, or NULL. The caller owns it. */
vf_label_set *vf_plan_label_set(const vf_plan *plan, const void *args, vf_label_set *const *sets,
                                const vf_shape *output);

#endif
