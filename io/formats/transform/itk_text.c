#include "io/formats/transform/itk_text.h"

#include <string.h>

enum { NUMBERS_AT_ONCE = 1 << 14 };

static vf_status parse_line(char *line, GArray *entries, vf_error **err)
{
    char *value = strchr(line, ':');
    if (!value)
        return vf_fail(err, VF_EFORMAT, "a line is not of the form 'key: value'");
    *value++ = '\0';
    g_strchomp(line);
    if (g_ascii_strcasecmp(line, "Transform") == 0)
        return vf_itk_entries_add_named(entries, g_strstrip(value), err);

    bool is_fixed = g_ascii_strcasecmp(line, "FixedParameters") == 0;
    vf_itk_entry *entry = vf_itk_entries_last(entries);
    if (!entry || !(is_fixed || g_ascii_strcasecmp(line, "Parameters") == 0))
        return vf_fail(err, VF_EFORMAT, "a line is neither a transform nor its parameters");
    return vf_number_list_parse(is_fixed ? &entry->fixed : &entry->parameters, value, err);
}

vf_status vf_itk_text_parse(char *text, GArray *entries, vf_error **err)
{
    for (char *line; (line = vf_take_line(&text));)
        VF_TRY(parse_line(line, entries, err));
    return VF_OK;
}

static vf_status write_text(const char *text, vf_output_file *file, vf_error **err)
{
    return vf_output_file_append(file, text, strlen(text), err);
}

static vf_status write_line(const char *key, const vf_number_list *list, vf_output_file *file,
                            vf_error **err)
{
    VF_TRY(write_text(key, file, err));
    for (size_t done = 0; done < list->count; done += NUMBERS_AT_ONCE) {
        g_autoptr(GString) text = g_string_new(" ");
        vf_print_numbers(text, list->values + done, MIN(list->count - done, NUMBERS_AT_ONCE));
        VF_TRY(vf_output_file_append(file, text->str, text->len - strlen("\n"), err));
    }
    return write_text("\n", file, err);
}

vf_status vf_itk_text_write(const GArray *entries, vf_output_file *file, vf_error **err)
{
    VF_TRY(write_text(VF_ITK_TEXT_SIGNATURE " V1.0\n", file, err));
    for (guint i = 0; i < entries->len; i++) {
        const vf_itk_entry *entry = &g_array_index(entries, vf_itk_entry, i);
        g_autofree char *name = vf_itk_type_name(entry);
        g_autofree char *heading = g_strdup_printf("#Transform %u\nTransform: %s\n", i, name);
        VF_TRY(write_text(heading, file, err));
        if (vf_itk_is_composite(entry))
            continue;
        VF_TRY(write_line("Parameters:", &entry->parameters, file, err));
        VF_TRY(write_line("FixedParameters:", &entry->fixed, file, err));
    }
    return VF_OK;
}
