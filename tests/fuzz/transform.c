/* ITK's transform files. What they give must be finite. */
#include "filters/geometry/transform_file.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_write_file("fuzzed.tfm", data, size);
    vf_affine affine;
    int dims = 0;
    vf_error *err = NULL;
    bool read = fuzz_succeeded(vf_read_transform("fuzzed.tfm", &affine, &dims, &err), &err);
    for (int i = 0; i < 12 && read; i++)
        if (!isfinite(affine.m[i / 4][i % 4]) || dims < 2 || dims > 3)
            g_error("the transform is not finite, or neither 2D nor 3D");
    return 0;
}
