#include "io/formats/names/name_table.h"

#include "core/base/file_limits.h"
#include "core/base/sheet.h"
#include "core/base/text.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"
#include "io/formats/names/name_columns.h"
#include "io/labels/label_list.h"
#include "io/labels/name_lines.h"

#include <string.h>

enum { LUT_COLOURS = 256, LUT_BYTES = 3 * LUT_COLOURS };

/* MRIcron's: all reds, then all greens, then all blues. */
static vf_status parse_lut(const uint8_t *bytes, vf_label_set **out, vf_error **err)
{
    vf_label labels[LUT_COLOURS] = { 0 };
    for (int value = 0; value < LUT_COLOURS; value++) {
        labels[value] = (vf_label){ .value = value, .has_colour = true };
        for (int channel = 0; channel < 3; channel++)
            labels[value].colour[channel] = bytes[channel * LUT_COLOURS + value];
    }
    return vf_label_set_new(labels, LUT_COLOURS, out, err);
}

static bool is_binary(const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (g_ascii_iscntrl(bytes[i]) && !g_ascii_isspace(bytes[i]))
            return true;
    return !g_utf8_validate(bytes, (gssize)count, NULL);
}

/* In a table without headings, the first word is a label. */
static bool starts_with_a_label(const char *text)
{
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    return !*text || g_ascii_isdigit(text[*text == '-']);
}

static vf_status read_table(const char *path, vf_label_set **out, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    if (file->size > VF_MOST_HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: the limit for a table of names is %s", path,
                       vf_bytes_text(VF_MOST_HEADER_BYTES).text);
    g_autofree char *bytes = g_malloc0(file->size + 1);
    VF_TRY(vf_input_file_read(file, 0, bytes, file->size, err));
    if (vf_path_has_extension(path, ".lut") && file->size == LUT_BYTES &&
        is_binary(bytes, LUT_BYTES))
        return parse_lut((const uint8_t *)bytes, out, err);
    g_autofree char *text = vf_sheet_decode(bytes, file->size, &(bool){ false });
    if (!text)
        return vf_fail(err, VF_EFORMAT, "%s: this is not text, so it is no table of names", path);
    if (!starts_with_a_label(text))
        return vf_read_name_columns(path, text, out, err);
    if (vf_parse_name_lines(text, out, err) == VF_OK)
        return VF_OK;
    vf_error_prefix(err, "%s: ", path);
    return VF_EFORMAT;
}

static vf_status lay_over(const vf_label_set *table, const vf_label_set *own, vf_label_set **out,
                          vf_error **err)
{
    bool has_names = false, has_colours = false, was_named = false;
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(table, i)); i++) {
        has_names |= *label->name != '\0';
        has_colours |= label->has_colour;
    }
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(vf_label));
    for (size_t i = 0; (label = vf_label_set_at(own, i)); i++) {
        const vf_label *listed = vf_label_set_find(table, label->value);
        vf_label given = listed ? *listed : (vf_label){ .value = label->value };
        vf_label merged = has_names ? given : *label;
        const vf_label *coloured = has_colours ? &given : label;
        merged.layer = label->layer;
        merged.has_colour = coloured->has_colour;
        memcpy(merged.colour, coloured->colour, sizeof merged.colour);
        was_named |= *label->name != '\0';
        if (listed || !has_names || label->layer > 0)
            g_array_append_val(labels, merged);
    }
    /* A palette has a colour for every value, whether that is a label or not. */
    for (size_t i = 0; (has_names || !was_named) && (label = vf_label_set_at(table, i)); i++) {
        vf_label added = *label;
        added.layer = 0;
        if (!vf_label_set_find(own, label->value))
            g_array_append_val(labels, added);
    }
    return vf_label_set_new((const vf_label *)labels->data, labels->len, out, err);
}

static vf_status take_table(vf_source *source, const char *path, vf_error **err)
{
    VF_AUTO(vf_label_set) table = NULL;
    VF_TRY(read_table(path, &table, err));
    if (!table)
        return vf_fail(err, VF_EFORMAT, "%s lists no label other than 0", path);
    VF_AUTO(vf_label_set) own = vf_label_set_ref(source->label_set);
    vf_label_set *both = NULL;
    VF_TRY(lay_over(table, own, &both, err));
    vf_label_set_unref(source->label_set);
    source->label_set = both;
    source->shape.labels = true;
    return VF_OK;
}

vf_status vf_source_take_name_table(vf_source *source, const char *path, vf_error **err)
{
    if (source->shape.components > 1 && !source->label_set)
        return vf_fail(err, VF_EDATA, "%s cannot name the values of an image of %d components",
                       path, source->shape.components);
    VF_TRY(take_table(source, path, err));
    if (!vf_path_has_extension(path, ".nii.txt"))
        return VF_OK;
    g_autofree char *colours = vf_path_swap_extension(path, ".txt", ".lut");
    if (!g_file_test(colours, G_FILE_TEST_IS_REGULAR))
        return VF_OK;
    vf_source_add_file(source, colours);
    return take_table(source, colours, err);
}
