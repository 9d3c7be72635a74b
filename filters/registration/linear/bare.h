/* Fits an organ that was cut out of its scan, such as a bare brain, into a whole scan. */
#ifndef VF_FILTERS_REGISTRATION_BARE_H
#define VF_FILTERS_REGISTRATION_BARE_H

#include "filters/registration/linear/search.h"

/*
 * Mends a fit that may have swollen. If *is_bare is then set, the source has lost its blank
 * surroundings, and must be refined with `same_sign`. Otherwise nothing has changed.
 */
vf_status vf_refit_bare_source(vf_job *job, const vf_search *search, vf_finding *finding,
                               bool *is_bare);

#endif
