/* What built-in filters have of the separable skeleton beyond <voxflow/separable.h>. */
#ifndef VF_FILTERS_SEPARABLE_H
#define VF_FILTERS_SEPARABLE_H

#include <voxflow/separable.h>

/* As vf_job_separable, but NaN and infinity do not spread. Each radius is 0, or at least 7. */
vf_status vf_separable_around_gaps(vf_job *job, const vf_separable *separable);

#endif
