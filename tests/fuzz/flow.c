/* .flow files: parsed, linked, planned and printed again, but never run. */
#include "tests/fuzz/support/pipeline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_pipeline_file("fuzzed.flow", data, size);
    return 0;
}
