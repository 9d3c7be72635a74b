/* What `apply` does with a result for which no file is named. */
#ifndef VF_CLI_RESULT_H
#define VF_CLI_RESULT_H

#include <voxflow/pipeline.h>

/* Runs a chain and prints its table: in columns on a terminal, or else as CSV. Refuses other kinds.
 */
vf_status run_and_print_result(vf_pipeline *chain, vf_error **err);

#endif
