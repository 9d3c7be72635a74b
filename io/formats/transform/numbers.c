#include "io/formats/transform/numbers.h"

#include "core/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD_SHOWN = 32 };

void vf_number_list_clear(vf_number_list *list)
{
    free(list->values);
    *list = (vf_number_list){ 0 };
}

vf_status vf_number_list_extend(vf_number_list *list, size_t count, vf_error **err)
{
    if (count > list->room - list->count) {
        size_t room = MAX(list->count + count, 2 * list->room);
        double *values = reallocarray(list->values, room, sizeof *values);
        if (!values)
            return vf_fail(err, VF_ENOMEM, "there is no memory for %zu numbers", room);
        list->values = values;
        list->room = room;
    }
    list->count += count;
    return VF_OK;
}

vf_status vf_number_list_append(vf_number_list *list, const double *values, size_t count,
                                vf_error **err)
{
    VF_TRY(vf_number_list_extend(list, count, err));
    memcpy(list->values + list->count - count, values, count * sizeof *values);
    return VF_OK;
}

vf_status vf_number_list_parse(vf_number_list *list, const char *text, vf_error **err)
{
    for (char *end = NULL; *(text += strspn(text, " \t")); text = end) {
        double number = g_ascii_strtod(text, &end);
        if (end == text || (*end && !g_ascii_isspace(*end))) {
            g_autofree char *word =
                g_utf8_make_valid(text, (gssize)MIN(strcspn(text, " \t"), LONGEST_WORD_SHOWN));
            g_autofree char *hint = vf_lookalike_hint(word);
            return vf_fail(err, VF_EFORMAT, "'%s' is no number such as 0.5%s", word, hint);
        }
        VF_TRY(vf_number_list_append(list, &number, 1, err));
    }
    return VF_OK;
}

vf_status vf_number_list_check_finite(const vf_number_list *list, vf_error **err)
{
    for (size_t i = 0; i < list->count; i++)
        if (!isfinite(list->values[i]))
            return vf_fail(err, VF_EFORMAT, "a parameter is no finite number");
    return VF_OK;
}

char *vf_take_line(char **text)
{
    while (*(*text += strspn(*text, " \t\r\n"))) {
        char *line = *text;
        *text += strcspn(line, "\r\n");
        if (**text)
            *(*text)++ = '\0';
        if (*line != '#')
            return g_strchomp(line);
    }
    return NULL;
}

void vf_print_numbers(GString *text, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i)
            g_string_append_c(text, ' ');
        g_string_append(text, vf_number_text(values[i] == 0 ? 0 : values[i]).text);
    }
    g_string_append_c(text, '\n');
}
