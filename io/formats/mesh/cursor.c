#include "io/formats/mesh/cursor.h"

#include <math.h>
#include <string.h>

vf_cursor vf_cursor_word(vf_cursor *cursor)
{
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at))
        cursor->at++;
    const char *start = cursor->at;
    while (cursor->at < cursor->end && !g_ascii_isspace(*cursor->at))
        cursor->at++;
    return (vf_cursor){ start, cursor->at };
}

vf_cursor vf_cursor_line(vf_cursor *cursor)
{
    const char *start = cursor->at, *feed = memchr(start, '\n', vf_cursor_left(cursor));
    cursor->at = feed ? feed + 1 : cursor->end;
    return (vf_cursor){ start, cursor->at };
}

bool vf_cursor_is(vf_cursor part, const char *word)
{
    size_t length = strlen(word);
    return vf_cursor_left(&part) == length && g_ascii_strncasecmp(part.at, word, length) == 0;
}

bool vf_cursor_accept(vf_cursor *cursor, const char *word)
{
    vf_cursor rest = *cursor;
    bool found = vf_cursor_is(vf_cursor_word(&rest), word);
    if (found)
        *cursor = rest;
    return found;
}

static bool parse(vf_cursor word, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(word.at, &end);
    return end > word.at && end == word.end;
}

vf_status vf_cursor_number(vf_cursor *cursor, double *value, vf_error **err)
{
    vf_cursor word = vf_cursor_word(cursor);
    return parse(word, value) ? VF_OK : vf_fail_unexpected(word, "a number", err);
}

vf_status vf_cursor_count(vf_cursor *cursor, int64_t *count, vf_error **err)
{
    vf_cursor word = vf_cursor_word(cursor);
    double value = 0;
    if (!parse(word, &value) || value < 0 || value > 0x1p53 || value != floor(value))
        return vf_fail_unexpected(word, "a count", err);
    *count = (int64_t)value;
    return VF_OK;
}

vf_status vf_fail_unexpected(vf_cursor found, const char *wanted, vf_error **err)
{
    enum { MOST_SHOWN = 32 };
    if (vf_cursor_left(&found) == 0)
        return vf_fail(err, VF_EFORMAT, "it ends where %s should follow", wanted);
    g_autofree char *start = g_strndup(found.at, MIN(vf_cursor_left(&found), MOST_SHOWN));
    g_autofree char *shown = g_strescape(start, NULL);
    return vf_fail(err, VF_EFORMAT, "it has '%s' where %s should be", shown, wanted);
}
