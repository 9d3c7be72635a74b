#include "io/formats/table/cells.h"

#include "core/base/text.h"

#include <math.h>
#include <string.h>

enum { DIGITS_ALWAYS_EXACT = 15 };

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

static bool is_end_or_exponent(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return !*text;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return digits_at(text) > 0 && !text[digits_at(text)];
}

static bool is_code(const char *digits)
{
    size_t count = strlen(digits);
    if (*digits == '0' || count <= DIGITS_ALWAYS_EXACT)
        return *digits == '0' && count > 1;
    g_autofree char *kept = vf_format("%.0f", g_ascii_strtod(digits, NULL));
    return !g_str_equal(kept, digits);
}

static vf_cell_form form_of_word(const char *text, const char *after_sign)
{
    for (const char *const *word = VF_WORDS("nan", "inf", "infinity"); *word; word++) {
        if (g_ascii_strcasecmp(after_sign, *word) == 0)
            return VF_CELL_NUMBER;
    }
    return g_strv_contains(VF_WORDS("", "NA", "N/A", "n/a", "#N/A", "null", "NULL"), text)
               ? VF_CELL_MISSING
               : VF_CELL_TEXT;
}

vf_cell_form vf_cell_form_of(const char *text, char *mark)
{
    const char *start = text + (*text == '+' || *text == '-');
    size_t whole = digits_at(start);
    const char *at = start + whole;
    if (*at != '.' && *at != ',') {
        if (whole == 0)
            return form_of_word(text, start);
        if (!is_end_or_exponent(at))
            return VF_CELL_TEXT;
        return !*at && is_code(start) ? VF_CELL_CODE : VF_CELL_NUMBER;
    }

    *mark = *at;
    const char *after_groups = at;
    while (whole >= 1 && whole <= 3 && *start != '0' && *after_groups == *mark &&
           digits_at(after_groups + 1) == 3)
        after_groups += 4;
    if (after_groups == at + 4 && !*after_groups)
        return VF_CELL_UNSURE;
    if (after_groups > at && *after_groups == (*mark == '.' ? ',' : '.')) {
        at = after_groups;
        *mark = *at;
    }
    size_t decimals = digits_at(at + 1);
    return whole + decimals > 0 && is_end_or_exponent(at + 1 + decimals) ? VF_CELL_DECIMAL
                                                                         : VF_CELL_TEXT;
}

double vf_cell_number(const char *text, char decimal_mark)
{
    g_autofree char *plain = g_strdup(text);
    char *to = plain;
    for (; *text; text++) {
        if (*text == decimal_mark)
            *to++ = '.';
        else if (*text != '.' && *text != ',')
            *to++ = *text;
    }
    *to = '\0';
    return g_ascii_strtod(plain, NULL);
}

void vf_cell_append_number(GString *line, double value)
{
    if (!isfinite(value))
        g_string_append(line, isnan(value) ? "NaN" : value < 0 ? "-Inf" : "Inf");
    else if (value == trunc(value) && fabs(value) < 0x1p63)
        g_string_append_printf(line, "%" G_GINT64_FORMAT, (int64_t)value);
    else
        g_string_append(line, vf_number_text(value).text);
}
