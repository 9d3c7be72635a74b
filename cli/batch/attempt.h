/* Doing one case, in a worker. */
#ifndef VF_CLI_BATCH_ATTEMPT_H
#define VF_CLI_BATCH_ATTEMPT_H

#include "cli/batch/batch.h"

/* What a worker keeps from case to case. */
typedef struct workbench {
    vf_run_options options;
    json_t *device;      /* its description; NULL without OpenCL */
    json_t *last_inputs; /* so that an atlas or a model is not read again for its checksum */
} workbench;

/* Sets *skipped if the case turns out to be done. A failure is recorded, and returned too. */
vf_status attempt_case(const batch *b, const batch_case *c, workbench *bench, bool *skipped,
                       vf_error **err);

/* For the parent: tidies up after a worker that died, and records `failure` unless it is NULL. */
void attempt_abandon(const batch *b, const batch_case *c, double seconds, const char *failure);

#endif
