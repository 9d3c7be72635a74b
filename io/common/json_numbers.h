#ifndef VF_IO_JSON_NUMBERS_H
#define VF_IO_JSON_NUMBERS_H

#include <jansson.h>

/* An array for `info`, without negative zeros. The caller owns it. */
static inline json_t *vf_json_numbers(const double *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i] == 0 ? 0 : values[i]));
    return array;
}

#endif
