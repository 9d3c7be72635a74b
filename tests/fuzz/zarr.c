/* The metadata and chunks of a Zarr store, which is the first file or else its folder. */
#include "io/files/paths.h"
#include "tests/fuzz/support/files.h"
#include "tests/fuzz/support/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *first = fuzz_unpack(data, size);
    g_autofree char *folder = first ? g_path_get_dirname(first) : NULL;
    if (first && vf_path_has_extension(first, ".zip") && g_file_test(first, G_FILE_TEST_IS_REGULAR))
        fuzz_read_image(first, NULL, NULL);
    else if (folder && vf_is_zarr_folder(folder))
        fuzz_read_image(folder, "level", size % 4 ? "0" : "1");
    return 0;
}
