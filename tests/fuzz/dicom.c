/* A folder of DICOM files, put together as a series. */
#include "tests/fuzz/support/files.h"
#include "tests/fuzz/support/image.h"

#include <string.h>

static const char *const keys[][2] = {
    { "regrid", "auto" }, { "regrid", "always" }, { "regrid", "never" },
    { "labels", "true" }, { "series", "CT" },
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *first = fuzz_unpack(data, size);
    const char *const *key = keys[size % G_N_ELEMENTS(keys)];
    if (!first || !g_str_equal(vf_format_for("case", false)->name, "DICOM"))
        return 0;
    fuzz_read_image("case", key[0], key[1]);
    /* Without a choice, a scan comes before the structures that lie with it. */
    if (memmem(data, size, "RTSTRUCT", strlen("RTSTRUCT")))
        fuzz_read_image("case", "series", "RTSTRUCT");
    else if (memmem(data, size, "SEG", strlen("SEG")))
        fuzz_read_image("case", "series", "SEG");
    return 0;
}
