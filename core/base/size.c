/* Amounts of memory, as users write them. */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <voxflow/pipeline.h>

/* Schedulers count a bare number in megabytes, so a small one was hardly meant as bytes. */
static const double least_without_unit = 1 << 20;

vf_status vf_parse_size(const char *text, uint64_t *bytes, vf_error **err)
{
    static const char units[] = "KMGT";
    char *rest = NULL;
    double size = g_ascii_strtod(text, &rest);
    if (!*rest && size >= 1 && size < least_without_unit)
        return vf_fail(err, VF_EUSAGE, "%s would be bytes; give a unit, as in %sM", text, text);
    rest += strspn(rest, " ");
    const char *unit = *rest ? strchr(units, g_ascii_toupper(*rest)) : NULL;
    if (unit) {
        size = ldexp(size, 10 * (int)(unit - units + 1));
        rest += 1 + (g_ascii_tolower(rest[1]) == 'i');
    }
    rest += g_ascii_toupper(*rest) == 'B';
    if (*rest || !(size >= 1 && size < 0x1p63))
        return vf_fail(err, VF_EUSAGE, "'%s' is no size such as 512M or 1.5G", text);
    *bytes = (uint64_t)size;
    return VF_OK;
}
