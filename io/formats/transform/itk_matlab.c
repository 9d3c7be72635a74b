#include "io/formats/transform/itk_matlab.h"

#include <string.h>
#include <voxflow/image.h>

/* A variable is these five int32, its name and its numbers. */
enum { FORMAT, ROWS, COLUMNS, IS_COMPLEX, NAME_BYTES, HEADER_FIELDS };
enum { HEADER_BYTES = 4 * HEADER_FIELDS };

/* Terms of the format. It is 0 for little-endian float64. */
enum { FORMAT_BIG_ENDIAN = 1000, FORMAT_FLOAT32 = 10 };

static uint64_t load_bits(const char *bytes, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return bits;
}

static vf_status cut_short(vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "the file is cut short");
}

static vf_status parse_variable(const char **at, const char *end, GArray *entries, vf_error **err)
{
    if (end - *at < HEADER_BYTES)
        return cut_short(err);
    bool big_endian = load_bits(*at, 4, false) >= FORMAT_BIG_ENDIAN;
    uint64_t header[HEADER_FIELDS];
    for (size_t i = 0; i < HEADER_FIELDS; i++)
        header[i] = load_bits(*at + 4 * i, 4, big_endian);
    uint64_t precision = header[FORMAT] - (big_endian ? FORMAT_BIG_ENDIAN : 0);
    uint64_t name_bytes = header[NAME_BYTES];
    if ((precision != 0 && precision != FORMAT_FLOAT32) || header[IS_COMPLEX] || !name_bytes)
        return vf_fail(err, VF_EFORMAT, "it is no ITK transform in MATLAB 4 format");

    vf_type type = precision ? VF_F32 : VF_F64;
    const char *name = *at + HEADER_BYTES;
    uint64_t count = header[ROWS] * header[COLUMNS], left = (uint64_t)(end - name);
    size_t size = vf_type_size(type);
    if (name_bytes > left || count > (left - name_bytes) / size || name[name_bytes - 1])
        return cut_short(err);

    bool is_fixed = entries->len && g_str_equal(name, "fixed");
    if (!is_fixed)
        VF_TRY(vf_itk_entries_add_named(entries, name, err));
    vf_itk_entry *entry = vf_itk_entries_last(entries);
    vf_number_list *list = is_fixed ? &entry->fixed : &entry->parameters;
    VF_TRY(vf_number_list_extend(list, count, err));
    for (*at = name + name_bytes; count > 0; count--, *at += size) {
        uint64_t bits = load_bits(*at, size, big_endian);
        list->values[list->count - count] = vf_type_load(type, &bits, 0);
    }
    return VF_OK;
}

vf_status vf_itk_matlab_parse(const char *bytes, size_t size, GArray *entries, vf_error **err)
{
    for (const char *at = bytes; at < bytes + size;)
        VF_TRY(parse_variable(&at, bytes + size, entries, err));
    return VF_OK;
}

static vf_status write_variable(const char *name, const vf_number_list *list, vf_output_file *file,
                                vf_error **err)
{
    uint32_t header[HEADER_FIELDS] = {
        [ROWS] = (uint32_t)list->count,
        [COLUMNS] = 1,
        [NAME_BYTES] = (uint32_t)strlen(name) + 1,
    };
    VF_TRY(vf_output_file_append(file, header, sizeof header, err));
    VF_TRY(vf_output_file_append(file, name, header[NAME_BYTES], err));
    return vf_output_file_append(file, list->values, list->count * sizeof(double), err);
}

vf_status vf_itk_matlab_write(const GArray *entries, vf_output_file *file, vf_error **err)
{
    for (guint i = 0; i < entries->len; i++) {
        const vf_itk_entry *entry = &g_array_index(entries, vf_itk_entry, i);
        g_autofree char *name = vf_itk_type_name(entry);
        VF_TRY(write_variable(name, &entry->parameters, file, err));
        VF_TRY(write_variable("fixed", &entry->fixed, file, err));
    }
    return VF_OK;
}
