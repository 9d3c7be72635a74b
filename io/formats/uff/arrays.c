#include "io/formats/uff/arrays.h"

#include "core/base/error.h"
#include "core/base/file_limits.h"

#include <glib.h>
#include <math.h>

enum { MOST_AXIS_SAMPLES = 1 << 20 };

/* An axis is even if each position is within this part of a step from its place. */
static const double STEP_SLACK = 0.1;

static hid_t native_type(vf_type type)
{
    const hid_t types[] = {
        [VF_U8] = H5T_NATIVE_UINT8,   [VF_I8] = H5T_NATIVE_INT8,    [VF_U16] = H5T_NATIVE_UINT16,
        [VF_I16] = H5T_NATIVE_INT16,  [VF_U32] = H5T_NATIVE_UINT32, [VF_I32] = H5T_NATIVE_INT32,
        [VF_U64] = H5T_NATIVE_UINT64, [VF_I64] = H5T_NATIVE_INT64,  [VF_F32] = H5T_NATIVE_FLOAT,
        [VF_F64] = H5T_NATIVE_DOUBLE,
    };
    return types[type];
}

static bool find_type(hid_t dataset, vf_type *type)
{
    VF_HDF5_ID stored = H5Dget_type(dataset);
    VF_HDF5_ID little = H5Tcopy(stored);
    H5Tset_order(little, H5T_ORDER_LE);
    for (*type = VF_U8; *type <= VF_F64; (*type)++)
        if (H5Tequal(little, native_type(*type)) > 0)
            return true;
    return false;
}

vf_status uff_array_inspect(hid_t dataset, const char *name, uint64_t file_bytes, uff_array *array,
                            vf_error **err)
{
    VF_HDF5_ID space = H5Dget_space(dataset);
    *array = (uff_array){ .dims = H5Sget_simple_extent_ndims(space), .size = { 1 }, .count = 1 };
    /* libhdf5 reads what was never written as zeros. */
    if (array->dims < 0 || array->dims > UFF_MOST_DIMS || !find_type(dataset, &array->type) ||
        H5Sget_simple_extent_dims(space, array->size, NULL) < 0 ||
        H5Dget_storage_size(dataset) == 0)
        return vf_fail(err, VF_EFORMAT, "its %s is missing or damaged", name);
    if (!vf_hdf5_is_self_contained(dataset))
        return vf_fail(err, VF_EFORMAT,
                       "its %s is kept in another file, or packed otherwise than by deflate", name);
    for (int axis = 0; axis < array->dims; axis++)
        array->count *= (double)array->size[axis];
    if (array->count < 1 || array->count * (double)vf_type_size(array->type) >
                                (double)file_bytes * VF_MOST_DEFLATE_RATIO)
        return vf_fail(err, VF_EFORMAT, "its %s claims %.0f numbers, which the file cannot hold",
                       name, array->count);
    return VF_OK;
}

bool uff_array_read_row(hid_t dataset, const uff_array *array, int64_t index, void *values)
{
    hsize_t start[UFF_MOST_DIMS] = { (hsize_t)index }, count[UFF_MOST_DIMS] = { 1, 1, 1, 1 };
    count[array->dims - 1] = array->size[array->dims - 1];
    VF_HDF5_ID stored = H5Dget_space(dataset);
    VF_HDF5_ID wanted = H5Screate_simple(array->dims, count, NULL);
    return H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, NULL, count, NULL) >= 0 &&
           H5Dread(dataset, native_type(array->type), wanted, stored, H5P_DEFAULT, values) >= 0;
}

vf_status uff_axis_read(hid_t group, const char *name, uint64_t file_bytes, uff_axis *axis,
                        vf_error **err)
{
    VF_HDF5_ID dataset = vf_hdf5_open_member(group, name);
    uff_array array;
    VF_TRY(uff_array_inspect(dataset, name, file_bytes, &array, err));
    if (array.count > MOST_AXIS_SAMPLES)
        return vf_fail(err, VF_EFORMAT, "its %s is longer than the limit of %d", name,
                       MOST_AXIS_SAMPLES);
    const int64_t count = (int64_t)array.count;
    g_autofree double *values = g_new0(double, count);
    if (H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0 ||
        !isfinite(values[count - 1] - values[0]))
        return vf_fail(err, VF_EFORMAT, "its %s is damaged", name);
    *axis = (uff_axis){ count, values[0], values[count - 1], .is_even = true };
    const double step = (axis->last - axis->first) / (double)MAX(count - 1, 1);
    for (int64_t i = 1; i < count; i++)
        axis->is_even &= fabs(values[i] - axis->first - (double)i * step) < STEP_SLACK * fabs(step);
    return VF_OK;
}
