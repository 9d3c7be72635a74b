/* Transform files, and the fields of other programs. What they give must take points somewhere. */
#include "core/private/transform_file.h"
#include "io/formats/transform/hdf5_string.h"
#include "io/formats/transform/itk_hdf5.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

/* The first byte chooses the convention, and whether the rest is NIfTI. */
enum { CONVENTIONS = VF_CONVENTION_SPM + 1, IS_NIFTI = 0x80 };
enum { REFERENCE_BYTES = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    const char *path = data[0] & IS_NIFTI ? "fuzzed.nii" : "fuzzed.tfm";
    fuzz_write_file(path, data + 1, size - 1);
    /* Of HDF5 we parse only strings. The seed refers to one from its end. */
    VF_AUTO(vf_input_file) input = NULL;
    if (vf_input_file_open(path, &input, NULL) == VF_OK &&
        vf_input_file_has(input, 0, VF_HDF5_SIGNATURE, strlen(VF_HDF5_SIGNATURE))) {
        g_free(vf_hdf5_string_at(input, input->size - REFERENCE_BYTES));
        return 0;
    }
    vf_convention convention = (vf_convention)(data[0] % IS_NIFTI % CONVENTIONS);
    vf_grid grid = vf_grid_make(3, 4, 4, 4);
    vf_registered images[2] = { { &grid }, { &grid } };
    vf_error *err = NULL;
    VF_AUTO(vf_transform_file) file = NULL;
    VF_AUTO(vf_transform) transform = NULL;
    if (!fuzz_succeeded(
            vf_transform_file_open(path, convention, NULL, &(vf_warnings){ 0 }, &file, &err),
            &err) ||
        !fuzz_succeeded(vf_transform_file_get(file, 0, images, &transform, &err), &err))
        return 0;
    double point[3] = { 1, 2, 3 };
    fuzz_succeeded(vf_transform_points(transform, VF_FIXED, point, 1, point, &err), &err);
    return 0;
}
