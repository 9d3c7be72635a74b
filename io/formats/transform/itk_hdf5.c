/* Entry N is the group /TransformGroup/N, with datasets for its type and its parameters. */
#include "io/formats/transform/itk_hdf5.h"

#include "core/base/file_limits.h"
#include "io/files/bulk.h"
#include "io/formats/hdf5/access.h"
#include "io/formats/transform/hdf5_string.h"

#define ENTRIES "TransformGroup"
#define TYPE "TransformType"
#define PARAMETERS "TransformParameters"
#define FIXED "TransformFixedParameters"
/* Early versions of ITK 4 wrote these. */
#define MISSPELT_PARAMETERS "TranformParameters"
#define MISSPELT_FIXED "TranformFixedParameters"

enum { MOST_TYPE_BYTES = 128, MEMORY_INCREMENT = 1 << 20 };

static vf_status damaged(const char *part, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "its %s is missing or damaged", part);
}

/* Checks a dataset's class and storage, and counts its elements. */
static vf_status inspect(hid_t dataset, const char *name, H5T_class_t wanted, hssize_t *count,
                         vf_error **err)
{
    VF_HDF5_ID type = H5Dget_type(dataset);
    VF_HDF5_ID space = H5Dget_space(dataset);
    *count = H5Sget_simple_extent_npoints(space);
    if (*count < 0 || H5Tget_class(type) != wanted || H5Sget_simple_extent_ndims(space) > 1)
        return damaged(name, err);
    if (!vf_hdf5_is_self_contained(dataset))
        return vf_fail(err, VF_EFORMAT,
                       "its %s is kept in another file, or packed otherwise than by deflate", name);
    return VF_OK;
}

static hid_t string_type(size_t size)
{
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, size);
    return type;
}

/* NULL if it is damaged. Free it with g_free. */
static char *read_string(const vf_input_file *input, hid_t dataset)
{
    VF_HDF5_ID stored = H5Dget_type(dataset);
    if (H5Tis_variable_str(stored) > 0)
        return vf_hdf5_string_at(input, H5Dget_offset(dataset));
    VF_HDF5_ID type = string_type(MOST_TYPE_BYTES);
    H5Tset_cset(type, H5Tget_cset(stored));
    char text[MOST_TYPE_BYTES] = "";
    bool is_read = H5Tget_size(stored) <= sizeof text &&
                   H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, text) >= 0;
    return is_read ? g_strndup(text, sizeof text) : NULL;
}

static vf_status read_type(const vf_input_file *input, hid_t group, GArray *entries, vf_error **err)
{
    VF_HDF5_ID dataset = vf_hdf5_open_member(group, TYPE);
    hssize_t count = 0;
    VF_TRY(inspect(dataset, TYPE, H5T_STRING, &count, err));
    g_autofree char *name = count == 1 ? read_string(input, dataset) : NULL;
    return name ? vf_itk_entries_add_named(entries, name, err) : damaged(TYPE, err);
}

/* libhdf5 converts a damaged description of a number into other numbers. */
static bool is_ieee(hid_t dataset)
{
    VF_HDF5_ID type = H5Dget_type(dataset);
    return H5Tequal(type, H5T_IEEE_F64LE) > 0 || H5Tequal(type, H5T_IEEE_F32LE) > 0 ||
           H5Tequal(type, H5T_IEEE_F64BE) > 0 || H5Tequal(type, H5T_IEEE_F32BE) > 0;
}

/* `allowance` is how many numbers the file can still hold, however well they are packed. */
static vf_status read_numbers(hid_t group, const char *name, const char *misspelt,
                              uint64_t *allowance, vf_number_list *list, vf_error **err)
{
    VF_HDF5_ID dataset =
        vf_hdf5_open_member(group, H5Lexists(group, name, H5P_DEFAULT) > 0 ? name : misspelt);
    hssize_t count = 0;
    VF_TRY(inspect(dataset, name, H5T_FLOAT, &count, err));
    if (!is_ieee(dataset))
        return damaged(name, err);
    if (count == 0)
        return VF_OK;
    if ((uint64_t)count > *allowance)
        return vf_fail(err, VF_EFORMAT,
                       "its %s claims %lld numbers, which is more than the file can hold or past "
                       "the limit of %d",
                       name, (long long)count, VF_MOST_TRANSFORM_NUMBERS);
    *allowance -= (uint64_t)count;
    /* libhdf5 reads what was never written as zeros. */
    if (H5Dget_storage_size(dataset) == 0)
        return damaged(name, err);
    VF_TRY(vf_number_list_extend(list, (size_t)count, err));
    if (H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, list->values) < 0)
        return damaged(name, err);
    return VF_OK;
}

static vf_status read_entry(const vf_input_file *input, hid_t all, uint64_t *allowance,
                            GArray *entries, vf_error **err)
{
    g_autofree char *number = g_strdup_printf("%u", entries->len);
    VF_HDF5_ID group = vf_hdf5_open_member(all, number);
    VF_TRY(read_type(input, group, entries, err));
    vf_itk_entry *entry = vf_itk_entries_last(entries);
    if (vf_itk_is_composite(entry))
        return VF_OK;
    VF_TRY(read_numbers(group, FIXED, MISSPELT_FIXED, allowance, &entry->fixed, err));
    return read_numbers(group, PARAMETERS, MISSPELT_PARAMETERS, allowance, &entry->parameters, err);
}

static vf_status read_entries(const vf_input_file *input, GArray *entries, vf_error **err)
{
    VF_HOLD_HDF5;
    VF_HDF5_ID file = vf_hdf5_open_file(input->path);
    if (file < 0)
        return vf_fail(err, VF_EFORMAT, "this HDF5 file is damaged or cut short");
    VF_HDF5_ID all = vf_hdf5_open_member(file, ENTRIES);
    H5G_info_t about;
    if (H5Gget_info(all, &about) < 0)
        return vf_fail(err, VF_EFORMAT, "this HDF5 file has no " ENTRIES ", so no ITK transform");
    uint64_t allowance =
        MIN(input->size / sizeof(float) * VF_MOST_DEFLATE_RATIO, VF_MOST_TRANSFORM_NUMBERS);
    while (entries->len < about.nlinks)
        VF_TRY(read_entry(input, all, &allowance, entries, err));
    return VF_OK;
}

static bool write_dataset(hid_t group, const char *name, hid_t stored, hid_t given, hsize_t count,
                          const void *values)
{
    VF_HDF5_ID space = H5Screate_simple(1, &count, NULL);
    /* Without its times, the same transform gives the same bytes. */
    VF_HDF5_ID storage = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(storage, false);
    VF_HDF5_ID dataset = H5Dcreate2(group, name, stored, space, H5P_DEFAULT, storage, H5P_DEFAULT);
    return H5Dwrite(dataset, given, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0;
}

static bool write_entry(hid_t all, guint index, const vf_itk_entry *entry)
{
    g_autofree char *number = g_strdup_printf("%u", index), *name = vf_itk_type_name(entry);
    VF_HDF5_ID group = H5Gcreate2(all, number, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    VF_HDF5_ID text = string_type(H5T_VARIABLE);
    if (!write_dataset(group, TYPE, text, text, 1, (const void *)&name))
        return false;
    hid_t doubles = H5T_NATIVE_DOUBLE, stored = vf_itk_is_field(entry) ? H5T_NATIVE_FLOAT : doubles;
    const vf_number_list *fixed = &entry->fixed, *parameters = &entry->parameters;
    return vf_itk_is_composite(entry) ||
           (write_dataset(group, FIXED, doubles, doubles, fixed->count, fixed->values) &&
            write_dataset(group, PARAMETERS, stored, doubles, parameters->count,
                          parameters->values));
}

/* The file is made in memory, since libhdf5 does not recover from a full disk. */
static vf_status write_entries(const GArray *entries, vf_output_file *output, vf_error **err)
{
    VF_HOLD_HDF5;
    VF_HDF5_ID access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(access, MEMORY_INCREMENT, false);
    /* libhdf5 would first load a file of this name, so there must be none. */
    VF_HDF5_ID file = H5Fcreate("/dev/null/transform", H5F_ACC_TRUNC, H5P_DEFAULT, access);
    VF_HDF5_ID all = H5Gcreate2(file, ENTRIES, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    bool made = true;
    for (guint i = 0; i < entries->len && made; i++)
        made = write_entry(all, i, &g_array_index(entries, vf_itk_entry, i));
    ssize_t size =
        made && H5Fflush(file, H5F_SCOPE_LOCAL) >= 0 ? H5Fget_file_image(file, NULL, 0) : -1;
    VF_AUTO(vf_bulk) bytes = NULL;
    if (size > 0)
        VF_TRY(vf_bulk_new((size_t)size, &bytes, err));
    if (size <= 0 || H5Fget_file_image(file, bytes, (size_t)size) != size)
        return vf_fail(err, VF_ENOMEM, "there is no memory to make an HDF5 file");
    return vf_output_file_append(output, bytes, (size_t)size, err);
}

const vf_itk_hdf5 vf_module_itk_hdf5 = { read_entries, write_entries };
