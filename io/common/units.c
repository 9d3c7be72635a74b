#include "io/common/units.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const struct {
    double size;
    const char *const *names;
} units[] = {
    { 1e-9, VF_WORDS("pm") },
    { 1e-7, VF_WORDS("angstrom", "\xc3\xa5ngstr\xc3\xb6m", "\xc3\x85ngstr\xc3\xb6m") },
    /* The letter in UTF-8, in Latin-1 and as ImageJ escapes it, and the angstrom sign likewise. */
    { 1e-7, VF_WORDS("\xc3\x85", "\xc5", "\\u00C5", "\xe2\x84\xab", "\\u212B") },
    { 1e-6, VF_WORDS("nm") },
    { 1e-3, VF_WORDS("um", "micron") },
    /* The micro sign in UTF-8, in Latin-1 and as ImageJ escapes it, and the Greek letter likewise.
     */
    { 1e-3, VF_WORDS("\xc2\xb5m", "\xb5m", "\\u00B5m", "\xce\xbcm", "\\u03BCm") },
    { 1, VF_WORDS("mm") },
    { 10, VF_WORDS("cm") },
    { 100, VF_WORDS("dm") },
    { 1000, VF_WORDS("m") },
    { 1e6, VF_WORDS("km") },
    { 25.4, VF_WORDS("in", "inch", "inches") },
    { 304.8, VF_WORDS("foot") },
    { 914.4, VF_WORDS("yard") },
    { 1609344, VF_WORDS("mile") },
    { 3.0856775814913673e19, VF_WORDS("parsec") },

    { 1e-12, VF_WORDS("ps") },
    { 1e-9, VF_WORDS("ns") },
    { 1e-6, VF_WORDS("us", "\xc2\xb5s") },
    { 1e-3, VF_WORDS("ms", "msec") },
    { 1, VF_WORDS("s", "sec") },
    { 60, VF_WORDS("min", "minute") },
    { 3600, VF_WORDS("h", "hour") },
    { 86400, VF_WORDS("day") },
};

static const struct {
    const char *name;
    int exponent;
} prefixes[] = {
    { "yocto", -24 }, { "zepto", -21 }, { "atto", -18 }, { "femto", -15 }, { "pico", -12 },
    { "nano", -9 },   { "micro", -6 },  { "milli", -3 }, { "centi", -2 },  { "deci", -1 },
    { "", 0 },        { "hecto", 2 },   { "kilo", 3 },   { "mega", 6 },    { "giga", 9 },
    { "tera", 12 },   { "peta", 15 },   { "exa", 18 },   { "zetta", 21 },  { "yotta", 24 },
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
    for (size_t i = 0; name && i < G_N_ELEMENTS(prefixes); i++) {
        size_t length = strlen(prefixes[i].name);
        if (g_ascii_strncasecmp(name, prefixes[i].name, length) != 0)
            continue;
        if (is_named(name + length, "meter") || is_named(name + length, "metre"))
            return pow(10, prefixes[i].exponent + 3);
        if (is_named(name + length, "second"))
            return pow(10, prefixes[i].exponent);
    }
    return otherwise;
}

static bool is_stated(const char *name)
{
    return name && *name && *name != '?' && !is_named(name, "pixel");
}

vf_status vf_length_unit(const char *name, const vf_read_request *request, double *size,
                         vf_error **err)
{
    *size = vf_known_unit_size(name, 1);
    if (!is_stated(name) || vf_known_unit_size(name, 0) > 0 || request->given_spacings)
        return VF_OK;
    return VF_DOUBT(request, GEOMETRY, err,
                    "%s: the unit '%.20s' is unknown, and may not be mm; give spacing= in mm",
                    request->path, name);
}

double vf_time_unit(const char *name, const vf_read_request *request)
{
    double size = is_stated(name) ? vf_known_unit_size(name, 0) : 1;
    if (size == 0)
        vf_warn(request->warnings,
                "%s: the unit '%.20s' is unknown, so the frames have no time step", request->path,
                name);
    return size;
}
