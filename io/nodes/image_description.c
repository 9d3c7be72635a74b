#include "io/nodes/image_description.h"

#include "core/data/directions.h"
#include "io/common/json_numbers.h"
#include "io/stream/numbered.h"

#include <math.h>

static void describe_shape(json_t *object, const vf_shape *shape, vf_frames frames)
{
    const vf_grid *grid = &shape->grid;
    if (frames.count == VF_OPEN_ENDED)
        json_object_set_new(object, "open_ended", json_true());
    int dims = frames.count > 0 ? 3 : grid->dims;
    json_t *size = json_array();
    for (int axis = 0; axis < dims; axis++)
        json_array_append_new(size, json_integer(grid->size[axis]));
    if (frames.count > 0 && frames.count != VF_OPEN_ENDED)
        json_array_append_new(size, json_integer(frames.count));
    json_object_set_new(object, "size", size);
    json_object_set_new(object, "spacing", vf_json_numbers(grid->spacing, dims));
    json_object_set_new(object, "origin", vf_json_numbers(grid->origin, 3));
    json_object_set_new(object, "direction", vf_json_numbers(grid->direction, 9));
    json_object_set_new(object, "type", json_string(vf_type_names[shape->type]));
    json_object_set_new(object, "components", json_integer(shape->components));
    json_object_set_new(object, "labels", json_boolean(shape->labels));
    if (frames.count > 0 && frames.seconds > 0)
        json_object_set_new(object, "time_step", json_real(frames.seconds));
}

static json_t *without_private(json_t *metadata)
{
    json_t *shown = json_object(), *value;
    const char *key;
    json_object_foreach(metadata, key, value)
        if (!g_str_has_prefix(key, VF_PRIVATE_KEY_PREFIX))
            json_object_set(shown, key, value);
    return shown;
}

static void describe_metadata(json_t *object, const vf_source *source)
{
    json_auto_t *shown = without_private(source->metadata), *frames = json_array();
    for (size_t i = 0; i < json_array_size(source->frame_metadata); i++)
        json_array_append_new(frames, without_private(json_array_get(source->frame_metadata, i)));
    if (json_object_size(shown) > 0)
        json_object_set(object, "metadata", shown);
    if (json_object_size(json_array_get(frames, 0)) > 0)
        json_object_set(object, "frame_metadata", frames);
}

/* Such as "1 at b=0, 30 at b=1000". The b-values of one shell differ a little. */
static void describe_shells(json_t *object, const json_t *frames)
{
    enum { MOST_SHELLS = 16 };
    double shells[MOST_SHELLS], b_value = 0;
    size_t counts[MOST_SHELLS] = { 0 }, used = 0;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        if (!json_object_get(frame, VF_GRADIENT_KEY) ||
            !vf_parse_number_list(json_string_value(json_object_get(frame, VF_B_VALUE_KEY)),
                                  &b_value, 1))
            return;
        size_t shell = 0;
        while (shell < used && fabs(b_value - shells[shell]) > fmax(0.03 * b_value, 5))
            shell++;
        if (shell == MOST_SHELLS) {
            json_object_set_new(object, "diffusion", json_string("many b-values"));
            return;
        }
        if (shell == used)
            shells[used++] = b_value;
        counts[shell]++;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t shell = 0; shell < used; shell++)
        g_string_append_printf(text, "%s%zu at b=%.0f", shell ? ", " : "", counts[shell],
                               shells[shell]);
    if (used > 0)
        json_object_set_new(object, "diffusion", json_string(text->str));
}

static json_t *describe_label(const vf_label *label)
{
    static const char *const roles[VF_CODE_ROLES] = { "category", "type", "type_modifier", "region",
                                                      "region_modifier" };
    json_auto_t *codes = json_object();
    for (int role = 0; role < VF_CODE_ROLES; role++) {
        const vf_code *code = &label->codes[role];
        if (*code->value)
            json_object_set_new(codes, roles[role],
                                json_pack("{ss ss ss}", "scheme", code->scheme, "value",
                                          code->value, "meaning", code->meaning));
    }
    const uint8_t *rgb = label->colour;
    return json_pack(
        "{sI ss so* si sO*}", "label", (json_int_t)label->value, "name", label->name, "colour",
        label->has_colour ? json_sprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]) : NULL, "layer",
        label->layer, "codes", json_object_size(codes) ? codes : NULL);
}

static json_t *describe_label_set(const vf_label_set *set)
{
    json_t *labels = json_array();
    for (size_t i = 0; i < vf_label_set_count(set); i++)
        json_array_append_new(labels, describe_label(vf_label_set_at(set, i)));
    return labels;
}

vf_status vf_describe_image_file(const vf_read_args *args, const vf_warnings *warnings,
                                 json_t **out, vf_error **err)
{
    g_auto(vf_source) source = { 0 };
    const char *format = NULL;
    VF_TRY(vf_open_files(args, true, warnings, &source, &format, err));

    json_t *object = json_pack("{ss}", "format", format);
    if (source.shape.components > 0)
        describe_shape(object, &source.shape, source.frames);
    describe_shells(object, source.frame_metadata);
    describe_metadata(object, &source);
    if (source.label_set)
        json_object_set_new(object, "label_set", describe_label_set(source.label_set));
    if (source.details)
        json_object_update(object, source.details);
    *out = object;
    return VF_OK;
}
