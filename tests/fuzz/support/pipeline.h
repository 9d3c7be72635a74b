#ifndef VF_TESTS_FUZZ_PIPELINE_H
#define VF_TESTS_FUZZ_PIPELINE_H

#include "tests/fuzz/support/fuzz.h"

#include <voxflow/nesting.h>

/* Does what `voxflow check` does. */
void fuzz_pipeline(vf_pipeline *pipeline);

#endif
