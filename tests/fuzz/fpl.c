/* FAST's files: translated, linked, planned and printed again, but never run. */
#include "tests/fuzz/support/pipeline.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A translation also tries files that no node of the result names, so none may lie outside. */
    if (memchr(data, '/', size) || memchr(data, '\\', size) || memchr(data, '~', size) ||
        memmem(data, size, "..", 2))
        return 0;
    fuzz_write_file("fuzzed.fpl", data, size);
    vf_error *err = NULL;
    VF_AUTO(vf_pipeline) pipeline = NULL;
    if (fuzz_succeeded(vf_pipeline_load("fuzzed.fpl", &pipeline, &err), &err))
        fuzz_pipeline(pipeline);
    return 0;
}
