/*
 * HDF5's strings of variable length, which lie in a "global heap". libhdf5 1.10 trusts the sizes
 * there, and so crashes or hangs on a damaged file.
 */
#ifndef VF_IO_TRANSFORM_HDF5_STRING_H
#define VF_IO_TRANSFORM_HDF5_STRING_H

#include "io/files/input_file.h"

/* The string whose reference is at `offset`; NULL if it is damaged. Free it with g_free. */
char *vf_hdf5_string_at(const vf_input_file *file, uint64_t offset);

#endif
