/* NIfTI and Analyze, as one file or a pair, plain or compressed. */
#include "tests/fuzz/support/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_read_first_file(data, size, &vf_nifti_format);
    return 0;
}
