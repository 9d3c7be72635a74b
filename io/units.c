#include "io/units.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *name;
    double size;
} units[] = {
    { "", 1 },
    { "mm", 1 },
    { "millimeter", 1 },
    { "millimetre", 1 },
    { "cm", 10 },
    { "m", 1000 },
    { "um", 1e-3 },
    { "\xc2\xb5m", 1e-3 },
    { "\xce\xbcm", 1e-3 },
    { "micron", 1e-3 },
    { "micrometer", 1e-3 },
    { "nm", 1e-6 },
    { "nanometer", 1e-6 },
    { "angstrom", 1e-7 },
    { "picometer", 1e-9 },
    { "centimeter", 10 },
    { "decimeter", 100 },
    { "meter", 1000 },
    { "kilometer", 1e6 },
    { "inch", 25.4 },
    { "foot", 304.8 },
    { "pixel", 1 },
    { "s", 1 },
    { "sec", 1 },
    { "second", 1 },
    { "ms", 1e-3 },
    { "msec", 1e-3 },
    { "millisecond", 1e-3 },
    { "microsecond", 1e-6 },
    { "nanosecond", 1e-9 },
    { "picosecond", 1e-12 },
    { "min", 60 },
    { "minute", 60 },
    { "hour", 3600 },
    { "day", 86400 },
};

double vf_unit_size(const char *name, const char *path, const vf_warnings *warnings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        g_autofree char *plural = g_strconcat(units[i].name, "s", NULL);
        if (!g_ascii_strcasecmp(name, units[i].name) ||
            (strlen(name) > 3 && !g_ascii_strcasecmp(name, plural)))
            return units[i].size;
    }
    vf_warn(warnings, "%s: the unit '%.20s' is unknown; taking it as mm or seconds", path, name);
    return 1;
}
