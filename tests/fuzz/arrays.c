/* The small formats: MGH, MRC, NumPy, VTK's images and BMP. */
#include "tests/fuzz/support/files.h"
#include "tests/fuzz/support/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const vf_format_entry *const formats[] = {
        &vf_mgh_format,       &vf_mrc_format, &vf_npy_format,
        &vf_vtk_image_format, &vf_vti_format, &vf_bmp_format,
    };
    g_autofree char *path = fuzz_unpack(data, size);
    for (size_t i = 0; path && i < G_N_ELEMENTS(formats); i++)
        if (vf_format_for(path, false) == formats[i])
            fuzz_read_image(path, NULL, NULL);
    return 0;
}
