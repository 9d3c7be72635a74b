#include <math.h>
#include <voxflow/image.h>

/* A program that links this array fixes its size, so it has room for types to come. */
const char *const vf_type_names[32] = { "uint8",  "int8",  "uint16",  "int16",   "uint32", "int32",
                                        "uint64", "int64", "float32", "float64", NULL };

#define INTEGER_TYPES(X)                                                                           \
    X(VF_U8, uint8_t, 0, UINT8_MAX)                                                                \
    X(VF_I8, int8_t, INT8_MIN, INT8_MAX)                                                           \
    X(VF_U16, uint16_t, 0, UINT16_MAX)                                                             \
    X(VF_I16, int16_t, INT16_MIN, INT16_MAX)                                                       \
    X(VF_U32, uint32_t, 0, UINT32_MAX)                                                             \
    X(VF_I32, int32_t, INT32_MIN, INT32_MAX)                                                       \
    X(VF_U64, uint64_t, 0, UINT64_MAX)                                                             \
    X(VF_I64, int64_t, INT64_MIN, INT64_MAX)

#define TRAITS(type, c_type, least, greatest)                                                      \
    [type] = { sizeof(c_type), (double)(least), (double)(greatest) },

static const struct {
    size_t size;
    double min, max;
} traits[] = { INTEGER_TYPES(TRAITS) TRAITS(VF_F32, float, -INFINITY, INFINITY)
                   TRAITS(VF_F64, double, -INFINITY, INFINITY) };

size_t vf_type_size(vf_type type)
{
    return traits[type].size;
}

bool vf_type_is_float(vf_type type)
{
    return type == VF_F32 || type == VF_F64;
}

double vf_type_min(vf_type type)
{
    return traits[type].min;
}

double vf_type_max(vf_type type)
{
    return traits[type].max;
}

#define LOAD(type, c_type, least, greatest)                                                        \
    case type:                                                                                     \
        return (double)((const c_type *)array)[index];

double vf_type_load(vf_type type, const void *array, size_t index)
{
    switch (type) {
        INTEGER_TYPES(LOAD)
    case VF_F32:
        return ((const float *)array)[index];
    default:
        return ((const double *)array)[index];
    }
}

#define STORE(type, c_type, least, greatest)                                                       \
    case type:                                                                                     \
        ((c_type *)array)[index] = isnan(value)                  ? 0                               \
                                   : value <= (double)(least)    ? (least)                         \
                                   : value >= (double)(greatest) ? (greatest)                      \
                                                                 : (c_type)rint(value);            \
        break;

void vf_type_store(vf_type type, void *array, size_t index, double value)
{
    switch (type) {
        INTEGER_TYPES(STORE)
    case VF_F32:
        ((float *)array)[index] = (float)value;
        break;
    default:
        ((double *)array)[index] = value;
    }
}
