#include "io/labels/segment_keys.h"

#include "core/base/text.h"
#include "io/labels/relabel.h"
#include "io/labels/terminology.h"

#include <inttypes.h>
#include <string.h>

typedef struct key {
    char text[48];
} key;

static key key_of(size_t segment, const char *field)
{
    key name;
    g_snprintf(name.text, sizeof name.text, "Segment%zu_%s", segment, field);
    return name;
}

static const char *get(const vf_text_header *header, size_t segment, const char *field)
{
    return vf_text_header_get(header, key_of(segment, field).text);
}

static bool has_segment(const vf_text_header *header, size_t segment)
{
    return get(header, segment, "ID") || get(header, segment, "Name");
}

bool vf_has_segment_keys(const vf_text_header *header)
{
    return has_segment(header, 0);
}

/* Before Slicer 4.11 each segment had a layer to itself, and neither of these keys. */
static bool is_old(const vf_text_header *header, size_t segment)
{
    return !get(header, segment, "Layer") && !get(header, segment, "LabelValue");
}

bool vf_segment_keys_have_layers(const vf_text_header *header)
{
    for (size_t segment = 0; has_segment(header, segment); segment++) {
        const char *layer = get(header, segment, "Layer");
        if (layer ? !g_str_equal(layer, "0") : segment > 0 && is_old(header, segment))
            return true;
    }
    return false;
}

static vf_status get_integer(const vf_text_header *header, size_t segment, const char *field,
                             int64_t *value, vf_error **err)
{
    const char *text = get(header, segment, field);
    if (!text || vf_parse_label_value(text, value, NULL) == VF_OK)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "%s is '%.40s', which is no whole number",
                   key_of(segment, field).text, text);
}

static void take_colour(const vf_text_header *header, size_t segment, vf_label *label)
{
    const char *field = get(header, segment, "Color") ? "Color" : "DefaultColor";
    double channels[3] = { 0 };
    label->has_colour =
        get(header, segment, field) &&
        vf_text_header_numbers(header, key_of(segment, field).text, 3, channels, NULL) == VF_OK;
    for (int i = 0; i < 3; i++)
        label->colour[i] = vf_colour_channel(channels[i], 1);
}

static vf_status add_segment(const vf_text_header *header, size_t segment, int layers,
                             vf_label_list *list, vf_error **err)
{
    vf_label label = { .value = 1 };
    int64_t layer = layers > 1 || is_old(header, segment) ? (int64_t)segment : 0;
    VF_TRY(get_integer(header, segment, "Layer", &layer, err));
    VF_TRY(get_integer(header, segment, "LabelValue", &label.value, err));
    if (layer < 0 || layer >= layers)
        return vf_fail(err, VF_EFORMAT,
                       "Segment%zu is in layer %" PRId64 ", but the image has only %d", segment,
                       layer, layers);
    label.layer = (int)layer;
    const char *id = get(header, segment, "ID"), *name = get(header, segment, "Name");
    const char *tags = get(header, segment, "Tags");
    label.id = vf_label_list_keep(list, id ? id : "");
    label.name = name ? vf_label_list_keep(list, name) : label.id;
    vf_label_drop_made_up_name(&label);
    take_colour(header, segment, &label);
    vf_label_take_tags(list, tags ? tags : "", &label);
    return vf_label_list_add(list, &label, err);
}

/*
 * Slicer numbers each layer from 1, while here a value means one segment. The first segment with a
 * value keeps it, and the others get those after the highest. `moves` stays empty if none changes.
 */
static vf_status make_values_unique(const vf_text_header *header, GArray *labels, GArray *moves,
                                    vf_error **err)
{
    int64_t highest = 0;
    for (guint i = 0; i < labels->len; i++)
        highest = MAX(highest, g_array_index(labels, vf_label, i).value);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool any_changed = false;
    for (guint i = 0; i < labels->len; i++) {
        vf_label *label = &g_array_index(labels, vf_label, i);
        int64_t stored = label->value;
        if (stored == 0)
            continue;
        if (!g_hash_table_add(taken, vf_format("%" PRId64 " in %d", stored, label->layer)))
            return vf_fail(err, VF_EFORMAT, "two segments have the value %" PRId64 " in layer %d",
                           stored, label->layer);
        if (!g_hash_table_add(taken, vf_format("%" PRId64, stored))) {
            if (highest >= INT32_MAX)
                return vf_fail(err, VF_EFORMAT, "no value is left for Segment%u", i);
            label->value = ++highest;
            any_changed = true;
        }
        vf_label_move move = { label->layer, label->layer, is_old(header, i) ? 0 : stored,
                               label->value };
        g_array_append_val(moves, move);
    }
    if (!any_changed)
        g_array_set_size(moves, 0);
    return VF_OK;
}

static vf_status take_segments(vf_source *source, const vf_text_header *header, vf_error **err)
{
    g_auto(vf_label_list) list = { 0 };
    for (size_t segment = 0; has_segment(header, segment); segment++)
        VF_TRY(add_segment(header, segment, source->shape.components, &list, err));
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(vf_label_move));
    VF_TRY(make_values_unique(header, list.labels, moves, err));
    VF_TRY(vf_label_list_finish(&list, &source->label_set, err));
    if (moves->len > 0)
        vf_source_relabel(source, (const vf_label_move *)moves->data, moves->len,
                          source->shape.components);
    return VF_OK;
}

vf_status vf_source_take_segment_keys(vf_source *source, const vf_text_header *header,
                                      const vf_read_request *request, vf_error **err)
{
    if (!vf_has_segment_keys(header))
        return VF_OK;
    source->shape.labels = true;
    VF_AUTO(vf_error) fault = NULL;
    if (take_segments(source, header, &fault) == VF_OK)
        return VF_OK;
    return VF_DOUBT(request, VALUES, err,
                    "%s: %s, so its segments cannot be told apart; correct the header",
                    request->path, vf_error_message(fault));
}

/* Slicer needs an ID for each segment, and no two may be the same. */
static char *unique_id(const vf_label *label, GHashTable *taken)
{
    char *id = *label->id ? g_strdup(label->id) : vf_format("Segment_%" PRId64, label->value);
    while (g_hash_table_contains(taken, id)) {
        g_autofree char *shorter = id;
        id = vf_format("%s_%" PRId64, shorter, label->value);
    }
    g_hash_table_add(taken, id);
    return id;
}

void vf_append_segment_keys(GString *text, const vf_label_set *set, const vf_grid *grid,
                            vf_append_key_fn *append)
{
    const int64_t *size = grid->size;
    /* Slicer cuts a layer down to the extent of its first segment, so each has the whole image. */
    g_autofree char *extent =
        vf_format("0 %" PRId64 " 0 %" PRId64 " 0 %" PRId64, size[0] - 1, size[1] - 1, size[2] - 1);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(set, i)); i++) {
        const uint8_t *rgb = label->colour;
        g_autofree char *name = vf_label_stored_name(label), *tags = vf_label_tags(label);
        g_autofree char *value = vf_format("%" PRId64, label->value);
        g_autofree char *layer = vf_format("%d", label->layer);
        g_autofree char *colour =
            vf_format("%.6g %.6g %.6g", rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0);
        const char *fields[][2] = {
            { "ID", unique_id(label, ids) },
            { "Name", name },
            { "LabelValue", value },
            { "Layer", layer },
            { "Color", label->has_colour ? colour : "" },
            { "Extent", extent },
            { "Tags", tags },
        };
        for (size_t field = 0; field < G_N_ELEMENTS(fields); field++)
            if (*fields[field][1])
                append(text, key_of(i, fields[field][0]).text, fields[field][1]);
    }
}
