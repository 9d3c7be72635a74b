#include "io/formats/tiff/fields.h"

#include "core/base/text.h"
#include "io/common/units.h"

#include <math.h>
#include <string.h>

char *tiff_find_value(const char *text, const char *before, const char *ends)
{
    const char *start = strstr(text, before);
    return start ? g_strndup(start + strlen(before), strcspn(start + strlen(before), ends)) : NULL;
}

char *tiff_imagej_value(const char *text, const char *key)
{
    g_autofree char *before = g_strdup_printf("\n%s=", key);
    return tiff_find_value(text, before, "\r\n");
}

double tiff_take_magnitude(char *text, double otherwise)
{
    double value = 0;
    bool valid = text && vf_parse_number(text, &value) && value != 0 && isfinite(value);
    g_free(text);
    return valid ? fabs(value) : otherwise;
}

vf_status tiff_take_length_unit(char *text, const vf_read_request *request, double *size,
                                vf_error **err)
{
    g_autofree char *name = text;
    return name ? vf_length_unit(name, request, size, err) : VF_OK;
}

double tiff_take_time_unit(char *text, const vf_read_request *request)
{
    g_autofree char *name = text;
    return vf_time_unit(name, request);
}
