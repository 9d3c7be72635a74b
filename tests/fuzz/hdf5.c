/* UFF. libhdf5 parses the bytes, so the input gives the sizes and numbers of a sound file. */
#include "tests/fuzz/support/image.h"

#include <hdf5.h>

enum { MOST_DIMS = 5, MOST_SIZE = 10, CHOICE_BYTES = 2 + MOST_DIMS };

static const char *const names[] = {
    "a/scan/x_axis", "a/scan/z_axis", "a/scan/azimuth_axis", "a/scan/depth_axis",
    "a/data",        "a/data/real",   "a/data/imag",         "a/frame_rate",
    "b/scan",        "b/data",
};

/* The input is a byte for the name and type, one for the axes, their sizes, and the values. */
static size_t add_dataset(hid_t file, hid_t links, const uint8_t *data, size_t size)
{
    const hid_t types[] = { H5T_IEEE_F64LE, H5T_IEEE_F32BE, H5T_STD_U8LE, H5T_STD_I16LE, H5T_C_S1 };
    const hid_t type = types[data[0] / G_N_ELEMENTS(names) % G_N_ELEMENTS(types)];
    const int dims = data[1] % (MOST_DIMS + 1);
    hsize_t sizes[MOST_DIMS];
    size_t bytes = H5Tget_size(type);
    for (int axis = 0; axis < dims; axis++)
        bytes *= sizes[axis] = data[2 + axis] % MOST_SIZE;
    const hid_t space = H5Screate_simple(dims, sizes, NULL);
    const hid_t dataset = H5Dcreate2(file, names[data[0] % G_N_ELEMENTS(names)], type, space, links,
                                     H5P_DEFAULT, H5P_DEFAULT);
    if (bytes <= size - CHOICE_BYTES)
        H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data + CHOICE_BYTES);
    H5Dclose(dataset);
    H5Sclose(space);
    return MIN(size, CHOICE_BYTES + bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t file = H5Fcreate("case.uff", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    for (size_t at = 0; size - at >= CHOICE_BYTES;)
        at += add_dataset(file, links, data + at, size - at);
    H5Pclose(links);
    H5Fclose(file);
    fuzz_read_image("case.uff", NULL, NULL);
    return 0;
}
