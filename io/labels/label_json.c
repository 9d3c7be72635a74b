#include "io/labels/label_json.h"

#include "core/base/file_limits.h"

#include <stdlib.h>
#include <string.h>

char *vf_label_set_json(const vf_label_set *set)
{
    if (vf_label_set_count(set) == 0)
        return NULL;
    json_auto_t *list = json_array();
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(set, i)); i++) {
        const uint8_t *rgb = label->colour;
        json_t *object = json_pack(
            "{sI ss so*}", "label", (json_int_t)label->value, "name", label->name, "color",
            label->has_colour ? json_sprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]) : NULL);
        json_object_update_new(object, vf_label_details(label));
        json_array_append_new(list, object);
    }
    char *dumped = json_dumps(list, JSON_COMPACT | JSON_ENSURE_ASCII);
    /* In a line of KEY=VALUE, a name must not pass for another key. */
    GString *text = g_string_new(NULL);
    for (const char *at = dumped; at && *at; at++)
        g_string_append_len(text, *at == '=' ? "\\u003d" : at, *at == '=' ? -1 : 1);
    free(dumped);
    return g_string_free(text, FALSE);
}

vf_status vf_label_take_object(vf_label_list *list, json_t *object, vf_label *label, vf_error **err)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const char *text = json_string_value(value);
        if (text && g_str_equal(key, "name"))
            label->name = vf_label_list_keep(list, text);
        else if (text)
            VF_TRY(vf_label_set_field(list, label, key, text, err));
    }
    return VF_OK;
}

static vf_status parse(const char *text, vf_label_set **out, vf_error **err)
{
    json_auto_t *objects = strlen(text) <= VF_MOST_NAMES_BYTES ? json_loads(text, 0, NULL) : NULL;
    if (!json_is_array(objects))
        return vf_fail(err, VF_EFORMAT, "its note '" VF_NAMES_NOTE "' is damaged");
    g_auto(vf_label_list) list = { 0 };
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        vf_label label = { .value = json_integer_value(json_object_get(object, "label")) };
        VF_TRY(vf_label_take_object(&list, object, &label, err));
        VF_TRY(vf_label_list_add(&list, &label, err));
    }
    return vf_label_list_finish(&list, out, err);
}

void vf_source_take_label_json(vf_source *source, const vf_read_request *request, const char *text)
{
    vf_label_set *set = NULL;
    vf_error *fault = NULL;
    if (text)
        parse(text, &set, &fault);
    vf_source_take_label_set(source, request, set, fault);
}
