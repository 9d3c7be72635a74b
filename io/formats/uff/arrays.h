/* The arrays of numbers in a UFF file. The caller holds libhdf5. */
#ifndef VF_IO_UFF_ARRAYS_H
#define VF_IO_UFF_ARRAYS_H

#include "io/formats/hdf5/access.h"

#include <voxflow/image.h>

enum { UFF_MOST_DIMS = 4 };

typedef struct uff_array {
    int dims;
    hsize_t size[UFF_MOST_DIMS]; /* the last varies fastest */
    double count;
    vf_type type;
} uff_array;

/* Fails, by that name, unless the dataset is numbers that a file of so many bytes can hold. */
vf_status uff_array_inspect(hid_t dataset, const char *name, uint64_t file_bytes, uff_array *array,
                            vf_error **err);

/* Reads the numbers along the last axis, at `index` of the first, in the array's own type. */
bool uff_array_read_row(hid_t dataset, const uff_array *array, int64_t index, void *values);

/* Positions in metres or radians. */
typedef struct uff_axis {
    int64_t count;
    double first, last;
    bool is_even;
} uff_axis;

vf_status uff_axis_read(hid_t group, const char *name, uint64_t file_bytes, uff_axis *axis,
                        vf_error **err);

#endif
