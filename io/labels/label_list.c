#include "io/labels/label_list.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LAYER_HEADING "segment_layer"
#define CODE_FIELDS(prefix, role)                                                                  \
    { prefix "_CodingScheme", offsetof(vf_label, codes[role].scheme) },                            \
        { prefix "_CodeValue", offsetof(vf_label, codes[role].value) },                            \
    {                                                                                              \
        prefix "_CodeMeaning", offsetof(vf_label, codes[role].meaning)                             \
    }

/* The codes have the headings of 3D Slicer's colour tables. */
static const struct text_field {
    const char *heading;
    size_t offset;
} text_fields[] = {
    { "segment_id", offsetof(vf_label, id) },
    { "type_list", offsetof(vf_label, type_list) },
    { "region_list", offsetof(vf_label, region_list) },
    CODE_FIELDS("Category", VF_CODE_CATEGORY),
    CODE_FIELDS("Type", VF_CODE_TYPE),
    CODE_FIELDS("TypeModifier", VF_CODE_TYPE_MODIFIER),
    CODE_FIELDS("Region", VF_CODE_REGION),
    CODE_FIELDS("RegionModifier", VF_CODE_REGION_MODIFIER),
};

void vf_label_list_clear(vf_label_list *list)
{
    g_clear_pointer(&list->labels, g_array_unref);
    g_clear_pointer(&list->text, g_string_chunk_free);
}

vf_status vf_label_list_add(vf_label_list *list, const vf_label *label, vf_error **err)
{
    if (!list->labels)
        list->labels = g_array_new(FALSE, FALSE, sizeof(vf_label));
    if (list->labels->len >= VF_MOST_FILE_LABELS)
        return vf_fail(err, VF_EFORMAT, "the limit is %d labels", VF_MOST_FILE_LABELS);
    g_array_append_vals(list->labels, label, 1);
    return VF_OK;
}

const char *vf_label_list_keep(vf_label_list *list, const char *text)
{
    if (!list->text)
        list->text = g_string_chunk_new(VF_MAX_LABEL_TEXT);
    g_autofree char *western = g_utf8_validate(text, -1, NULL)
                                   ? NULL
                                   : g_convert(text, -1, "UTF-8", "CP1252", NULL, NULL, NULL);
    return g_string_chunk_insert(list->text, western ? western : text);
}

vf_status vf_label_list_finish(const vf_label_list *list, vf_label_set **out, vf_error **err)
{
    if (!list->labels)
        return VF_OK;
    VF_AUTO(vf_label_set) set = NULL;
    VF_TRY(vf_label_set_new((const vf_label *)list->labels->data, list->labels->len, &set, err));
    if (vf_label_set_count(set) > 0)
        *out = VF_MOVE(set);
    return VF_OK;
}

vf_status vf_parse_label_value(const char *text, int64_t *value, vf_error **err)
{
    double number = 0;
    if (g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, value, NULL))
        return VF_OK;
    if (!vf_parse_number(text, &number) || number != floor(number) || fabs(number) > 0x1p53)
        return vf_fail(err, VF_EFORMAT, "the label '%.40s' is no whole number", text);
    *value = (int64_t)number;
    return VF_OK;
}

uint8_t vf_colour_channel(double number, double full)
{
    return (uint8_t)lround(fmin(fmax(number / full, 0), 1) * UINT8_MAX);
}

char *vf_plain_heading(const char *heading)
{
    GString *plain = g_string_new(NULL);
    for (; *heading; heading++)
        if (g_ascii_isalnum(*heading))
            g_string_append_c(plain, g_ascii_tolower(*heading));
    return g_string_free(plain, FALSE);
}

static vf_status set_hex_colour(vf_label *label, const char *text, vf_error **err)
{
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8))
        return vf_fail(err, VF_EFORMAT, "the colour '%.40s' is not of the form #ff8000", text);
    for (int channel = 0; channel < 3; channel++, digits += 2)
        label->colour[channel] =
            (uint8_t)(16 * g_ascii_xdigit_value(digits[0]) + g_ascii_xdigit_value(digits[1]));
    label->has_colour = true;
    return VF_OK;
}

static vf_status set_channel(vf_label *label, int channel, const char *text, vf_error **err)
{
    double number = 0;
    if (!vf_parse_number(text, &number))
        return vf_fail(err, VF_EFORMAT, "'%.40s' in a colour is no number from 0 to 255", text);
    bool is_fraction = number <= 1 && strchr(text, '.');
    label->colour[channel] = vf_colour_channel(number, is_fraction ? 1 : UINT8_MAX);
    label->has_colour = true;
    return VF_OK;
}

static vf_status set_layer(vf_label *label, const char *text, vf_error **err)
{
    gint64 layer = 0;
    if (!g_ascii_string_to_signed(text, 10, 0, VF_MAX_COMPONENTS, &layer, NULL))
        return vf_fail(err, VF_EFORMAT, "'%.40s' is not the number of a layer", text);
    label->layer = (int)layer;
    return VF_OK;
}

vf_status vf_label_set_field(vf_label_list *list, vf_label *label, const char *heading,
                             const char *text, vf_error **err)
{
    const char *const *channels[] = { VF_WORDS("r", "red", "colorr"),
                                      VF_WORDS("g", "green", "colorg"),
                                      VF_WORDS("b", "blue", "colorb") };
    if (!*text || g_str_equal(text, "n/a"))
        return VF_OK;
    if (g_str_equal(heading, LAYER_HEADING))
        return set_layer(label, text, err);
    for (size_t i = 0; i < G_N_ELEMENTS(text_fields); i++)
        if (g_ascii_strcasecmp(heading, text_fields[i].heading) == 0)
            *(const char **)((char *)label + text_fields[i].offset) =
                vf_label_list_keep(list, text);
    g_autofree char *plain = vf_plain_heading(heading);
    if (g_strv_contains(VF_WORDS("color", "colour"), plain))
        return set_hex_colour(label, text, err);
    for (int channel = 0; channel < 3; channel++)
        if (g_strv_contains(channels[channel], plain))
            return set_channel(label, channel, text, err);
    return VF_OK;
}

json_t *vf_label_details(const vf_label *label)
{
    json_t *details = json_object();
    if (label->layer > 0)
        json_object_set_new(details, LAYER_HEADING, json_sprintf("%d", label->layer));
    for (size_t i = 0; i < G_N_ELEMENTS(text_fields); i++) {
        const char *text = *(const char *const *)((const char *)label + text_fields[i].offset);
        if (*text)
            json_object_set_new(details, text_fields[i].heading, json_string(text));
    }
    return details;
}

char *vf_label_stored_name(const vf_label *label)
{
    return *label->name ? g_strdup(label->name) : g_strdup_printf("label %" PRId64, label->value);
}

void vf_label_drop_made_up_name(vf_label *label)
{
    g_autofree char *made_up = vf_label_stored_name(&(vf_label){ label->value, "" });
    if (g_strcmp0(label->name, made_up) == 0)
        label->name = "";
}

void vf_source_take_label_set(vf_source *source, const vf_read_request *request, vf_label_set *set,
                              vf_error *fault)
{
    const vf_label *label;
    for (size_t i = 0; !fault && (label = vf_label_set_at(set, i)); i++)
        if (label->layer >= source->shape.components)
            vf_fail(&fault, VF_EFORMAT, "label %" PRId64 " is in a layer that the image lacks",
                    label->value);
    if (fault) {
        vf_warn(request->warnings, "%s: its labels get no names: %s", request->path,
                vf_error_message(fault));
        vf_error_free(fault);
        vf_label_set_unref(set);
    } else if (set) {
        vf_label_set_unref(source->label_set);
        source->label_set = set;
        source->shape.labels = true;
    }
}
