/* NRRD headers, and the files that they name. */
#include "tests/fuzz/support/files.h"
#include "tests/fuzz/support/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!fuzz_may_lead_outside(data, size))
        fuzz_read_first_file(data, size, &vf_nrrd_format);
    return 0;
}
