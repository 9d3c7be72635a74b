#include "core/base/lines.h"

#include "core/base/error.h"

#include <string.h>

enum { LONGEST_LINE = 16384, LONGEST_LINE_SHOWN = 400 };

vf_status vf_place_take_line(GStringChunk *texts, const char **text, vf_place *place,
                             vf_error **err)
{
    size_t length = strcspn(*text, "\r\n");
    place->line++;
    if (length > LONGEST_LINE)
        return vf_fail(err, VF_EUSAGE, "%s:%d: a line may have at most %d bytes", place->origin,
                       place->line, LONGEST_LINE);
    place->line_text = g_string_chunk_insert_len(texts, *text, (gssize)length);
    *text += length;
    *text += **text == '\r';
    *text += **text == '\n';
    return VF_OK;
}

vf_status vf_check_name(const char *name, vf_error **err)
{
    bool valid = *name && *name != '-' && g_utf8_validate(name, -1, NULL);
    for (const char *c = name; *c; c++)
        valid &= g_ascii_isalnum(*c) || *c == '_' || *c == '-' || *c & 0x80;
    if (!valid)
        return vf_fail(err, VF_EUSAGE, "'%s' cannot be a name; use letters, digits, _ and -", name);
    return VF_OK;
}

char *vf_name_like(const char *text)
{
    char *name = g_strdup(*text ? text : "_");
    if (vf_check_name(name, NULL) != VF_OK)
        g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    return name;
}

vf_status vf_check_encoding(const char *text, const vf_place *place, vf_error **err)
{
    if (g_utf8_validate(text, -1, NULL))
        return VF_OK;
    vf_fail(err, VF_EUSAGE, "this is in an older encoding, such as Latin-1; save it as UTF-8");
    return vf_place_error(place, VF_EUSAGE, err);
}

static char *shown_line(const vf_place *place)
{
    bool is_short = strlen(place->line_text) <= LONGEST_LINE_SHOWN;
    return is_short ? g_strdelimit(g_utf8_make_valid(place->line_text, -1), "\t", ' ') : NULL;
}

void vf_place_error_user(const vf_place *place, vf_error **err)
{
    for (; place && place->origin; place = place->user) {
        g_autofree char *line = shown_line(place);
        vf_error_append(err, "\n  used at %s:%d%s%s", place->origin, place->line, line ? ": " : "",
                        line ? g_strstrip(line) : "");
    }
}

vf_status vf_place_error(const vf_place *place, vf_status status, vf_error **err)
{
    if (status == VF_OK || !place->origin)
        return status;
    vf_error_prefix(err, "%s:%d:%d: ", place->origin, place->line, place->column);
    g_autofree char *line = shown_line(place);
    if (line)
        vf_error_append(err, "\n  %s\n  %*s", line, place->column, "^");
    vf_place_error_user(place->user, err);
    return status;
}
