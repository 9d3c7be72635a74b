#include "core/base/text.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 64, MOST_NAMES_LISTED = 12 };

char *vf_vformat(const char *format, va_list args)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t before = uselocale(plain);
    char *text = g_strdup_vprintf(format, args);
    uselocale(before);
    freelocale(plain);
    return text;
}

char *vf_format(const char *format, ...)
{
    return VF_FORMAT_VARARGS(format);
}

vf_short_text vf_number_text(double value)
{
    static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
    vf_short_text result = { "nan" };
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && !isnan(value); i++) {
        g_ascii_formatd(result.text, sizeof result.text, formats[i], value);
        if (g_ascii_strtod(result.text, NULL) == value)
            break;
    }
    return result;
}

vf_short_text vf_bytes_text(double bytes)
{
    static const char *const units[] = { "bytes", "KiB", "MiB", "GiB", "TiB" };
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    g_autofree char *text = vf_format("%.*f %s", unit ? 1 : 0, bytes, units[unit]);
    vf_short_text result;
    g_strlcpy(result.text, text, sizeof result.text);
    return result;
}

bool vf_parse_number(const char *text, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0';
}

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

char *vf_lookalike_hint(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return g_strdup("; it is not UTF-8");
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (*text & 0x80 && !g_unichar_isalnum(letter) && !g_unichar_ismark(letter))
            return vf_format("; it has the special character U+%04X, so type it again plainly",
                             letter);
    }
    return g_strdup("");
}

const char *vf_nearest_name(const char *word, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = MAX(strlen(word) / 3, 1) + 1;
    for (; *names; names++) {
        size_t distance = edit_distance(word, *names);
        bool shares_start = MIN(strlen(word), strlen(*names)) >= 3 &&
                            (g_str_has_prefix(*names, word) || g_str_has_prefix(word, *names));
        if (shares_start)
            distance = MIN(distance, 1);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

char *vf_suggest(const char *word, const char *const *names)
{
    g_autofree char *lookalike = vf_lookalike_hint(word);
    if (*lookalike)
        return g_steal_pointer(&lookalike);
    const char *nearest = vf_nearest_name(word, names);
    guint count = g_strv_length((char **)names);
    if (nearest)
        return vf_format("; did you mean '%s'?", nearest);
    if (count == 0 || count > MOST_NAMES_LISTED)
        return g_strdup("");
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return vf_format("; the choices are: %s", list);
}

char *vf_json_finish(json_t *json)
{
    char *dumped = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    char *text = g_strdup(dumped);
    free(dumped);
    json_decref(json);
    return text;
}

/* A password may hold any character, so a colon that starts no port reaches to the last @. */
static const char secret_pattern[] =
    "(?i:https?)://\\K(?:[^/\\s\\[:]*:(?![\\d$])[^\\n]*|[^/\\s\\[:]*:[^?\\s]*|[^/\\s]*)(?=@)"
    "|[?&](?i:[a-z_-]*(?:token|key|password|secret|signature)|sig|jwt|auth|authorization)"
    "=\\K[^&\\s]+";

bool vf_hide_url_secrets(GString *text)
{
    if (!strcasestr(text->str, "http://") && !strcasestr(text->str, "https://"))
        return false;
    g_autoptr(GRegex) secret = g_regex_new(secret_pattern, G_REGEX_RAW, 0, NULL);
    if (!g_regex_match(secret, text->str, 0, NULL))
        return false;
    g_autofree char *hidden = g_regex_replace_literal(secret, text->str, -1, 0, "***", 0, NULL);
    g_string_assign(text, hidden ? hidden : "***");
    return true;
}
