#include "io/units.h"

#include <glib.h>
#include <string.h>

static const struct {
    double size;
    const char *const *names;
} units[] = {
    { 1e-9, VF_WORDS("pm", "picometer") },
    { 1e-7, VF_WORDS("angstrom", "\xc3\x85") },
    { 1e-6, VF_WORDS("nm", "nanometer", "nanometre") },
    { 1e-3, VF_WORDS("um", "micron", "micrometer", "micrometre") },
    /* The micro sign in UTF-8, in Latin-1 and as ImageJ escapes it, and the Greek letter. */
    { 1e-3, VF_WORDS("\xc2\xb5m", "\xb5m", "\\u00B5m", "\xce\xbcm") },
    { 1, VF_WORDS("mm", "millimeter", "millimetre") },
    { 10, VF_WORDS("cm", "centimeter", "centimetre") },
    { 100, VF_WORDS("dm", "decimeter") },
    { 1000, VF_WORDS("m", "meter", "metre") },
    { 1e6, VF_WORDS("km", "kilometer") },
    { 25.4, VF_WORDS("in", "inch", "inches") },
    { 304.8, VF_WORDS("foot") },

    { 1e-12, VF_WORDS("ps", "picosecond") },
    { 1e-9, VF_WORDS("ns", "nanosecond") },
    { 1e-6, VF_WORDS("us", "\xc2\xb5s", "microsecond") },
    { 1e-3, VF_WORDS("ms", "msec", "millisecond") },
    { 1, VF_WORDS("s", "sec", "second") },
    { 60, VF_WORDS("min", "minute") },
    { 3600, VF_WORDS("h", "hour") },
    { 86400, VF_WORDS("day") },
};

/* Words may be plural. Symbols may not, since "ms" is no metres. */
static bool is_named(const char *name, const char *known)
{
    size_t length = strlen(known);
    return g_ascii_strncasecmp(name, known, length) == 0 &&
           (!name[length] || (length > 2 && g_ascii_strcasecmp(name + length, "s") == 0));
}

double vf_known_unit_size(const char *name, double otherwise)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(units); i++)
        for (const char *const *known = units[i].names; *known; known++)
            if (is_named(name, *known))
                return units[i].size;
    return otherwise;
}

double vf_unit_size(const char *name, const char *path, const vf_warnings *warnings)
{
    double size = vf_known_unit_size(name, 0);
    if (size == 0 && *name && !is_named(name, "pixel"))
        vf_warn(warnings, "%s: the unit '%.20s' is unknown; taking it as mm or seconds", path,
                name);
    return size > 0 ? size : 1;
}
