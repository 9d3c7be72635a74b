#include "io/labels/name_lines.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "io/labels/label_list.h"

#include <string.h>

enum { LONGEST_LINE = 2 * VF_MAX_LABEL_TEXT };

#define VALUE "^(?<value>-?\\d++)"
#define NUMBER "\\d++(?:\\.\\d*+)?+"
#define FRACTION "[01](?:\\.\\d*+)?+"
#define COLOUR(channel) "\\s++(?<r>" channel ")\\s++(?<g>" channel ")\\s++(?<b>" channel ")"
#define REMARK "\\s*+(?:#.*)?$"

/* The first line picks the first of these that it fits. */
static const struct style {
    const char *pattern, *example;
    double full;     /* the number of a channel at its brightest */
    bool is_a_guess; /* the next style is tried if a line does not fit, or a name repeats */
} styles[] = {
    /* ITK-SNAP */
    { VALUE COLOUR(NUMBER) "(?:\\s++" NUMBER "){3}\\s++\"(?<name>.*)\"$",
      "1 255 0 0 1 1 1 \"liver\"", 255 },
    /* FreeSurfer, with a class of tissue at the end */
    { VALUE "\\s++(?<name>\\S++)" COLOUR(NUMBER) "(?:\\s++" NUMBER "){2}" REMARK, .full = 255,
      .is_a_guess = true },
    /* FreeSurfer and 3D Slicer */
    { VALUE "\\s++(?<name>\\S++(?:\\s++\\S++)*?)" COLOUR(NUMBER) "\\s++" NUMBER REMARK,
      "1 liver 255 0 0 0", 255 },
    /* FSLeyes */
    { VALUE COLOUR(FRACTION) "\\s++(?<name>.+)$", "1 1.0 0.5 0.0 liver", 1 },
    /* MRIcron: a number of the atlas's own follows the name. */
    { VALUE " ++(?<name>\\S++) ++\\d++$", .is_a_guess = true },
    { VALUE "\\s*?[\\s,;]\\s*+(?:\"(?<name>.*)\"$|(?<name>[^\\t]+))", "1 liver" },
};

typedef struct lines {
    const char *next;
    int number;
    char text[LONGEST_LINE + 1]; /* empty after the last */
} lines;

/* Passes over blank lines and remarks. */
static vf_status next_line(lines *in, vf_error **err)
{
    for (*in->text = '\0'; !*in->text && *in->next; in->number++) {
        const char *start = in->next + strspn(in->next, " \t");
        size_t length = strcspn(start, "\r\n");
        in->next = start + length;
        in->next += in->next[0] == '\r' && in->next[1] == '\n' ? 2 : *in->next != '\0';
        if (*start == '#')
            continue;
        while (length > 0 && g_ascii_isspace(start[length - 1]))
            length--;
        if (length > LONGEST_LINE)
            return vf_fail(err, VF_EFORMAT, "line %d is longer than the limit of %d bytes",
                           in->number + 1, LONGEST_LINE);
        memcpy(in->text, start, length);
        in->text[length] = '\0';
    }
    return VF_OK;
}

static vf_status add_match(const struct style *style, const GMatchInfo *match, vf_label_list *list,
                           vf_label *label, vf_error **err)
{
    g_autofree char *value = g_match_info_fetch_named(match, "value");
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    *label = (vf_label){ .name = vf_label_list_keep(list, name ? name : ""),
                         .has_colour = style->full > 0 };
    VF_TRY(vf_parse_label_value(value, &label->value, err));
    for (int channel = 0; channel < 3 && label->has_colour; channel++) {
        g_autofree char *text = g_match_info_fetch_named(match, VF_WORDS("r", "g", "b")[channel]);
        label->colour[channel] = vf_colour_channel(g_ascii_strtod(text, NULL), style->full);
    }
    return vf_label_list_add(list, label, err);
}

/* *fits is false, without an error, if a later style should be tried. */
static vf_status parse_as(const struct style *style, const char *text, bool *fits,
                          vf_label_set **out, vf_error **err)
{
    g_autoptr(GRegex) pattern =
        g_regex_new(style->pattern, G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(vf_label_list) list = { 0 };
    bool is_last = style == &styles[G_N_ELEMENTS(styles) - 1];
    lines in = { text };
    *fits = false;
    for (;;) {
        VF_TRY(next_line(&in, err));
        if (!*in.text)
            break;
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, in.text, 0, &match)) {
            if (style->is_a_guess || (!list.labels && !is_last))
                return VF_OK;
            return vf_fail(err, VF_EFORMAT, "line %d is not of the form '%s'", in.number,
                           style->example);
        }
        vf_label label;
        VF_TRY(add_match(style, match, &list, &label, err));
        if (style->is_a_guess && !g_hash_table_add(names, (void *)label.name))
            return VF_OK;
    }
    *fits = true;
    return vf_label_list_finish(&list, out, err);
}

vf_status vf_parse_name_lines(const char *text, vf_label_set **out, vf_error **err)
{
    bool fits = false;
    for (size_t i = 0; i < G_N_ELEMENTS(styles) && !fits; i++)
        VF_TRY(parse_as(&styles[i], text, &fits, out, err));
    return VF_OK;
}
