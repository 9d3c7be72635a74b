#include "io/formats/zarr/image_label.h"

#include "io/formats/zarr/axes.h"
#include "io/labels/label_json.h"

#include <math.h>
#include <stdlib.h>

#define VALUE_KEY "label-value"
#define CHECKSUM_KEY "labels_sha256"

/* The label of the entry's value, which is added if it is new. `places` maps values to indices. */
static vf_status label_for(const json_t *entry, vf_label_list *list, GHashTable *places,
                           vf_label **out, vf_error **err)
{
    const json_t *number = json_object_get(entry, VALUE_KEY);
    double real = json_number_value(number);
    if (!json_is_number(number) || real != floor(real) || fabs(real) >= 0x1p63)
        return vf_fail(err, VF_EFORMAT, "a '" VALUE_KEY "' is missing or no whole number");
    int64_t value = json_is_integer(number) ? json_integer_value(number) : (int64_t)real;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, &value));
    if (place == 0) {
        VF_TRY(vf_label_list_add(list, &(vf_label){ .value = value }, err));
        place = list->labels->len;
        g_hash_table_insert(places, g_memdup2(&value, sizeof value), GUINT_TO_POINTER(place));
    }
    *out = &g_array_index(list->labels, vf_label, place - 1);
    return VF_OK;
}

static vf_status parse(const json_t *attribute, vf_label_set **out, vf_error **err)
{
    g_auto(vf_label_list) list = { 0 };
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    vf_label *label = NULL;
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(attribute, "colors"), i, entry) {
        const json_t *rgba = json_object_get(entry, "rgba");
        if (json_array_size(rgba) < 3)
            continue;
        VF_TRY(label_for(entry, &list, places, &label, err));
        label->has_colour = true;
        for (size_t channel = 0; channel < 3; channel++)
            label->colour[channel] =
                vf_colour_channel(json_number_value(json_array_get(rgba, channel)), UINT8_MAX);
    }
    /* Properties without a name are measurements, of which there may be very many. */
    json_array_foreach(json_object_get(attribute, "properties"), i, entry) {
        if (!json_is_string(json_object_get(entry, "name")))
            continue;
        VF_TRY(label_for(entry, &list, places, &label, err));
        VF_TRY(vf_label_take_object(&list, entry, label, err));
    }
    return vf_label_list_finish(&list, out, err);
}

void zarr_take_image_label(const json_t *attribute, const vf_read_request *request,
                           vf_source *source)
{
    vf_label_set *set = NULL;
    vf_error *fault = NULL;
    parse(attribute, &set, &fault);
    vf_source_take_label_set(source, request, set, fault);
}

static char *checksum_of(const json_t *attribute)
{
    char *text = json_dumps(attribute, JSON_COMPACT | JSON_SORT_KEYS);
    char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
    free(text);
    return checksum;
}

void zarr_add_label_set(json_t *attributes, const vf_label_set *set)
{
    if (!set)
        return;
    json_auto_t *colours = json_array(), *properties = json_array();
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(set, i)); i++) {
        json_int_t value = label->value;
        const uint8_t *rgb = label->colour;
        if (label->has_colour)
            json_array_append_new(colours, json_pack("{sI s[iiii]}", VALUE_KEY, value, "rgba",
                                                     rgb[0], rgb[1], rgb[2], UINT8_MAX));
        json_t *entry = json_pack("{sI ss}", VALUE_KEY, value, "name", label->name);
        json_object_update_new(entry, vf_label_details(label));
        json_array_append_new(properties, entry);
    }
    json_t *attribute = json_object_get(attributes, "image-label");
    if (json_array_size(colours) > 0)
        json_object_set(attribute, "colors", colours);
    json_object_set(attribute, "properties", properties);
    g_autofree char *checksum = checksum_of(attribute);
    json_object_set_new(json_object_get(attributes, ZARR_OWN_ATTRIBUTE), CHECKSUM_KEY,
                        json_string(checksum));
}

bool zarr_has_own_label_set(const zarr_node *node)
{
    g_autofree char *checksum = checksum_of(zarr_ome_attribute(node, "image-label"));
    const json_t *own = json_object_get(node->attributes, ZARR_OWN_ATTRIBUTE);
    return g_str_equal(checksum, zarr_text(own, CHECKSUM_KEY, ""));
}
