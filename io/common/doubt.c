#include "io/common/doubt.h"

#include <glib.h>

static const char *const doubt_names[] = { "gaps", "geometry", "order", "values" };

static vf_status add_doubt(const char *word, unsigned *accepted, vf_error **err)
{
    for (unsigned doubt = 0; doubt < G_N_ELEMENTS(doubt_names); doubt++) {
        if (g_ascii_strcasecmp(word, doubt_names[doubt]) == 0) {
            *accepted |= 1U << doubt;
            return VF_OK;
        }
    }
    return vf_fail(err, VF_EUSAGE, "accept takes gaps, geometry, order or values, not '%.40s'",
                   word);
}

vf_status vf_parse_doubts(const char *text, unsigned *accepted, vf_error **err)
{
    *accepted = 0;
    g_auto(GStrv) words = g_strsplit(text ? text : "", ",", -1);
    for (char **word = words; *word; word++)
        VF_TRY(add_doubt(g_strstrip(*word), accepted, err));
    return VF_OK;
}

vf_status vf_raise_doubt(vf_doubt doubt, unsigned accepted, const vf_warnings *warnings,
                         vf_error **err, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    if (!(accepted & 1U << doubt))
        return vf_fail(err, VF_EDATA, "%s; accept=%s reads it all the same", cause,
                       doubt_names[doubt]);
    vf_warn(warnings, "%s", cause);
    return VF_OK;
}
