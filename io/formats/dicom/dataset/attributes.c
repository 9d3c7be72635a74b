#include "io/formats/dicom/dataset/attributes.h"

#include "core/base/text.h"
#include "io/formats/dicom/dataset/character_sets.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { DATE_DIGITS = 8, LONGEST_DECIMAL = 16 };

char *dicom_decimal_text(double value)
{
    for (int digits = DBL_DIG;; digits--) {
        g_autofree char *text = vf_format("%.*g", digits, value);
        if (strlen(text) <= LONGEST_DECIMAL)
            return g_steal_pointer(&text);
    }
}

double dicom_decimal(double value)
{
    g_autofree char *text = dicom_decimal_text(value);
    return g_ascii_strtod(text, NULL);
}

/* Ten digits fit the 16 characters of a decimal string, with sign, point and exponent. */
void dicom_set_numbers(dicom_item *dataset, dicom_tag tag, const double *values, size_t count)
{
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *number = vf_format("%.10g", fabs(values[i]) < 1e-15 ? 0 : values[i]);
        g_string_append_printf(text, "%s%s", i ? "\\" : "", number);
    }
    dicom_set_text(dataset, tag, text->str);
}

void dicom_set_number(dicom_item *dataset, dicom_tag tag, double value)
{
    dicom_set_numbers(dataset, tag, &value, 1);
}

/* As strtod. Few plain digits and their power of ten are exact, so one division rounds alike. */
static double parse_decimal(char *text, char **end)
{
    char *at = text + (*text == '-');
    int64_t whole = 0, divisor = 1;
    int digits = 0;
    for (; g_ascii_isdigit(*at) && digits < DBL_DIG; at++, digits++)
        whole = 10 * whole + (*at - '0');
    if (*at == '.')
        for (at++; g_ascii_isdigit(*at) && digits < DBL_DIG; at++, digits++, divisor *= 10)
            whole = 10 * whole + (*at - '0');
    if (digits == 0 || (*at != '\\' && *at != '\0'))
        return g_ascii_strtod(text, end);
    *end = at;
    return (*text == '-' ? -1.0 : 1.0) * (double)whole / (double)divisor;
}

bool dicom_numbers(dicom_item *item, dicom_tag tag, double *values, size_t count)
{
    g_autofree char *text = dicom_text(item, tag);
    return text && dicom_parse_numbers(text, values, count);
}

bool dicom_parse_numbers(char *text, double *values, size_t count)
{
    /* Some writers leak the decimal comma of their locale. It can mean nothing else here. */
    char *at = strchr(text, ',') ? g_strdelimit(text, ",", '.') : text;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = parse_decimal(at, &end);
        if (end == at || !isfinite(values[i]) || (*end != '\\' && *end != '\0'))
            return false;
        at = *end ? end + 1 : end;
    }
    return true;
}

double dicom_number(dicom_item *item, dicom_tag tag, double fallback)
{
    double value = 0;
    return dicom_numbers(item, tag, &value, 1) ? value : fallback;
}

char *dicom_printable(dicom_item *dataset, dicom_tag tag)
{
    char *text = dicom_utf8(dataset, tag);
    for (char *at = text; at && *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    return text ? text : g_strdup("");
}

vf_status dicom_refuse_if_stated(dicom_item *item, dicom_tag tag, const char *name, int count,
                                 vf_error **err)
{
    g_autofree char *text = dicom_printable(item, tag);
    if (!strpbrk(text, "123456789"))
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "its %s is '%.100s', which is not %d usable numbers", name,
                   text, count);
}

char **dicom_values(dicom_item *item, dicom_tag tag)
{
    g_autofree char *text = dicom_text(item, tag);
    return g_strsplit_set(text ? text : "", "\\", -1);
}

bool dicom_has_value(dicom_item *item, dicom_tag tag, const char *word)
{
    g_auto(GStrv) values = dicom_values(item, tag);
    return g_strv_contains((const char *const *)values, word);
}

/* Steps over `count` digits and gives their value, or -1. */
static int take_digits(const char **text, int count)
{
    int value = 0;
    for (int i = 0; i < count; i++) {
        if (!g_ascii_isdigit(**text))
            return -1;
        value = 10 * value + g_ascii_digit_value(*(*text)++);
    }
    return value;
}

/* HH[MM[SS[.FFFFFF]]], with the colons that old files have. */
static double parse_time(const char *text)
{
    double seconds = 0;
    for (int unit = 3600; unit >= 1; unit /= 60) {
        int value = take_digits(&text, 2);
        if (value < 0)
            return unit == 3600 ? NAN : seconds;
        seconds += value * unit;
        text += *text == ':';
    }
    return *text == '.' ? seconds + g_ascii_strtod(text, NULL) : seconds;
}

static double parse_date(const char *text)
{
    int digits = take_digits(&text, DATE_DIGITS);
    int year = digits / 10000, month = digits / 100 % 100, day = digits % 100;
    if (digits < 0 || month > G_DATE_DECEMBER || !g_date_valid_dmy(day, month, year))
        return NAN;
    GDate date = { 0 };
    g_date_set_dmy(&date, day, month, year);
    return (double)g_date_get_julian(&date) * SECONDS_PER_DAY;
}

double dicom_time(dicom_item *item, dicom_tag tag)
{
    g_autofree char *text = dicom_text(item, tag);
    return text ? parse_time(text) : NAN;
}

double dicom_date(dicom_item *item, dicom_tag tag)
{
    g_autofree char *text = dicom_text(item, tag);
    return text ? parse_date(text) : NAN;
}

double dicom_parse_date_time_of_day(const char *text)
{
    return text && strlen(text) > DATE_DIGITS ? parse_time(text + DATE_DIGITS) : NAN;
}

double dicom_date_time_of_day(dicom_item *item, dicom_tag tag)
{
    g_autofree char *text = dicom_text(item, tag);
    return dicom_parse_date_time_of_day(text);
}

double dicom_utc_offset(dicom_item *item, dicom_tag tag)
{
    g_autofree char *text = dicom_text(item, tag);
    const char *sign = text ? strpbrk(text, "+-") : NULL;
    return sign ? copysign(parse_time(sign + 1), *sign == '-' ? -1 : 1) : NAN;
}

dicom_tag dicom_private_tag(dicom_item *item, unsigned group, const char *creator, unsigned element)
{
    const dicom_tag last = group << 16 | 0xFF;
    for (dicom_tag block = dicom_next_tag(item, group << 16 | 0x0F); block && block <= last;
         block = dicom_next_tag(item, block))
        if (dicom_has_value(item, block, creator))
            return group << 16 | (block & 0xFF) << 8 | element;
    return 0;
}

char *dicom_private_text(dicom_item *item, unsigned group, const char *creator, unsigned element)
{
    const dicom_tag tag = dicom_private_tag(item, group, creator, element);
    size_t size = 0;
    const uint8_t *bytes = tag ? dicom_bytes(item, tag, &size) : NULL;
    if (bytes)
        return g_strstrip(g_strndup((const char *)bytes, size));
    return tag ? dicom_text(item, tag) : NULL;
}

dicom_frame_scope dicom_first_frame(dicom_item *dataset)
{
    return (dicom_frame_scope){
        .own_groups = dicom_next_item(dataset, TAG_PER_FRAME_GROUPS_SEQUENCE, NULL),
        .shared_groups = dicom_next_item(dataset, TAG_SHARED_GROUPS_SEQUENCE, NULL),
        .dataset = dataset,
    };
}

dicom_item *dicom_frame_item(const dicom_frame_scope *scope, dicom_tag group, dicom_tag tag)
{
    dicom_item *own = dicom_next_item(scope->own_groups, group, NULL);
    if (dicom_has(own, tag))
        return own;
    dicom_item *shared = dicom_next_item(scope->shared_groups, group, NULL);
    return dicom_has(shared, tag) ? shared : scope->dataset;
}

double dicom_frame_number(const dicom_frame_scope *scope, dicom_tag group, dicom_tag tag,
                          double fallback)
{
    return dicom_number(dicom_frame_item(scope, group, tag), tag, fallback);
}
