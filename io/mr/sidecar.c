#include "io/mr/sidecar.h"

#include "core/base/affine.h"
#include "io/common/notes.h"
#include "io/mr/gradient_files.h"
#include "io/mr/sidecar_keys.h"

#include <math.h>
#include <string.h>

static const char AXIS_LETTERS[] = "ijk";

/* Phase encoding counts as running along an axis up to 10 degrees from it. */
static const double LEAST_COSINE = 0.985;

/* How far a voxel may lie from the middle of a scanned slice, in slices, and have its time. */
static const double SLICE_SLACK = 0.05;

static const struct number_field {
    const char *name, *key;
    double per_unit; /* of the field, in the metadata's unit */
    bool may_vary;   /* BIDS allows a value for each volume */
} number_fields[] = {
    { "MagneticFieldStrength", "field_strength", 1 }, { "SeriesNumber", "series_number", 1 },
    { "EchoTime", "echo_time", 1000, true },          { "RepetitionTime", "repetition_time", 1000 },
    { "InversionTime", "inversion_time", 1000 },      { "FlipAngle", "flip_angle", 1, true },
};

/* Other text could name a patient, so only these words are written. */
static const struct word_field {
    const char *name, *key;
    const char *const *words;
} word_fields[] = {
    { "Modality", "modality", VF_WORDS("MR", "CT", "PT", "NM", "US") },
    { "Manufacturer", "manufacturer",
      VF_WORDS("Siemens", "GE", "Philips", "Canon", "Toshiba", "UIH", "Hitachi", "Bruker") },
};

static void set_number(json_t *fields, const char *name, double value)
{
    json_object_set_new(fields, name, json_real(value));
}

static bool get_numbers(const vf_image *frame, const char *key, double *values, size_t count)
{
    return vf_parse_number_list(vf_image_meta(frame, key), values, count);
}

static void add_word(json_t *fields, const struct word_field *field, const char *text)
{
    for (const char *const *word = field->words; text && *word; word++) {
        const size_t length = strlen(*word);
        if (g_ascii_strncasecmp(text, *word, length) == 0 && !g_ascii_isalpha(text[length]))
            json_object_set_new(fields, field->name, json_string(*word));
    }
}

static void add_phase_encoding(json_t *fields, const vf_image *frame)
{
    const vf_grid *grid = &vf_image_shape(frame)->grid;
    double direction[3], distortion = 0;
    const bool has_sign = get_numbers(frame, VF_PHASE_DIRECTION_KEY, direction, 3);
    if (!has_sign && !get_numbers(frame, VF_PHASE_AXIS_KEY, direction, 3))
        return;
    for (int axis = 0; axis < 3; axis++) {
        double cosine = 0;
        for (int row = 0; row < 3; row++)
            cosine += direction[row] * grid->direction[3 * row + axis];
        if (fabs(cosine) < LEAST_COSINE)
            continue;
        const char name[] = { AXIS_LETTERS[axis], has_sign && cosine < 0 ? '-' : '\0', '\0' };
        json_object_set_new(fields, has_sign ? "PhaseEncodingDirection" : "PhaseEncodingAxis",
                            json_string(name));
        if (!get_numbers(frame, VF_DISTORTION_KEY, &distortion, 1))
            return;
        const double lines = (double)grid->size[axis];
        const double echo_spacing = distortion / (lines * grid->spacing[axis]);
        set_number(fields, "EffectiveEchoSpacing", echo_spacing);
        set_number(fields, "TotalReadoutTime", echo_spacing * (lines - 1));
    }
}

/* Only if each slice of the grid, across some axis, is one of those that were scanned. */
static void add_slice_timing(json_t *fields, const vf_image *frame)
{
    const char *text = vf_image_meta(frame, VF_SLICE_TIMES_KEY);
    size_t count = 1;
    for (const char *at = text; at && *at; at++)
        count += *at == ',';
    g_autofree double *times = g_new(double, count);
    double plane[4];
    if (!vf_parse_number_list(text, times, count) ||
        !get_numbers(frame, VF_SLICE_PLANES_KEY, plane, 4))
        return;

    const vf_grid *grid = &vf_image_shape(frame)->grid;
    const vf_affine to_world = vf_grid_index_to_world(grid);
    double steps[4] = { [3] = plane[3] }, tilt = 0;
    for (int i = 0; i < 4; i++)
        for (int row = 0; row < 3; row++)
            steps[i] += plane[row] * to_world.m[row][i];
    int across = 0;
    for (int axis = 1; axis < 3; axis++)
        across = fabs(steps[axis]) > fabs(steps[across]) ? axis : across;
    for (int axis = 0; axis < 3; axis++)
        tilt += axis == across ? 0 : fabs(steps[axis]) * (double)(grid->size[axis] - 1);

    json_auto_t *timing = json_array();
    for (int64_t slice = 0; slice < grid->size[across]; slice++) {
        const double place = steps[3] + (double)slice * steps[across], scanned = round(place);
        if (!(tilt + fabs(place - scanned) < SLICE_SLACK && scanned >= 0 &&
              scanned < (double)count))
            return;
        json_array_append_new(timing, json_real(times[(size_t)scanned]));
    }
    json_object_set(fields, "SliceTiming", timing);
    if (across != 2)
        json_object_set_new(fields, "SliceEncodingDirection",
                            json_stringn(&AXIS_LETTERS[across], 1));
}

json_t *vf_sidecar_of_frame(const vf_image *frame)
{
    json_t *fields = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(word_fields); i++)
        add_word(fields, &word_fields[i], vf_image_meta(frame, word_fields[i].key));
    double value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(number_fields); i++)
        if (get_numbers(frame, number_fields[i].key, &value, 1) && value > 0)
            set_number(fields, number_fields[i].name, value / number_fields[i].per_unit);
    const double number = json_number_value(json_object_get(fields, "SeriesNumber"));
    if (number > 0)
        json_object_set_new(fields, "SeriesNumber", json_integer((json_int_t)fmin(number, 1e15)));
    if (get_numbers(frame, "time", &value, 1))
        set_number(fields, "VolumeTiming", value);
    add_phase_encoding(fields, frame);
    add_slice_timing(fields, frame);
    return fields;
}

/* One value if the frames agree, else all of them where BIDS allows that, else none. */
static void merge_field(json_t *fields, const json_t *frames, const struct number_field *field)
{
    json_auto_t *values = json_array();
    bool varies = false;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *value = json_object_get(json_array_get(frames, i), field->name);
        varies |= !json_equal(value, json_object_get(fields, field->name));
        json_array_append(values, value);
    }
    if (varies && field->may_vary && json_array_size(values) == json_array_size(frames))
        json_object_set(fields, field->name, values);
    else if (varies)
        json_object_del(fields, field->name);
}

char *vf_sidecar_text(const json_t *fields_of_frames, double time_step)
{
    json_auto_t *fields = json_deep_copy(json_array_get(fields_of_frames, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(number_fields); i++)
        merge_field(fields, fields_of_frames, &number_fields[i]);
    /* BIDS means the time between volumes, and lists their own times if those are uneven. */
    merge_field(fields, fields_of_frames,
                &(struct number_field){ "VolumeTiming", .may_vary = true });
    if (time_step > 0 || !json_is_array(json_object_get(fields, "VolumeTiming")))
        json_object_del(fields, "VolumeTiming");
    const bool is_uneven = json_object_get(fields, "VolumeTiming") != NULL;
    const double excitation = json_number_value(json_object_get(fields, "RepetitionTime"));
    if (is_uneven || (time_step > 0 && fabs(time_step - excitation) > 1e-4 * time_step)) {
        if (is_uneven)
            json_object_del(fields, "RepetitionTime");
        else
            set_number(fields, "RepetitionTime", time_step);
        if (excitation > 0)
            set_number(fields, "RepetitionTimeExcitation", excitation);
    }
    json_object_set_new(fields, "ConversionSoftware", json_string("voxflow"));
    char *json = json_dumps(fields, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    char *text = g_strconcat(json, "\n", NULL);
    free(json);
    return text;
}

/* NULL if there is none that can be read. */
static json_t *load_beside(const char *image_path)
{
    g_autofree char *path = vf_path_beside(image_path, ".json"), *text = NULL;
    return vf_read_text_beside(path, &text, NULL) == VF_OK && text ? json_loads(text, 0, NULL)
                                                                   : NULL;
}

/* Of two words, or two lists of times. One that is missing contradicts nothing. */
static bool contradict(const json_t *a, const json_t *b)
{
    if (!json_is_array(a) || !json_is_array(b))
        return a && b && !json_equal(a, b);
    bool differ = json_array_size(a) != json_array_size(b);
    for (size_t i = 0; i < json_array_size(a); i++)
        differ |= fabs(json_number_value(json_array_get(a, i)) -
                       json_number_value(json_array_get(b, i))) > 1e-3;
    return differ;
}

vf_status vf_check_older_sidecar(const char *image_path, const vf_image *frame, vf_error **err)
{
    json_auto_t *older = load_beside(image_path);
    json_auto_t *fields = older ? vf_sidecar_of_frame(frame) : NULL;
    for (const char *const *name =
             VF_WORDS("PhaseEncodingDirection", "PhaseEncodingAxis", "SliceTiming");
         *name; name++)
        if (contradict(json_object_get(older, *name), json_object_get(fields, *name)))
            return vf_fail(
                err, VF_EIO,
                "%s: the %s of the JSON file beside it would be wrong; replace that with "
                "sidecar=true, write under another name, or leave it with --force",
                image_path, *name);
    return VF_OK;
}

static void take_number(vf_source *source, const char *key, double value)
{
    g_autofree char *text = vf_number_list_text(&value, 1);
    vf_source_suggest(source, key, value > 0 && isfinite(value) ? text : NULL);
}

/* The axis of a word such as "j-", or -1. */
static int axis_named(const char *word, double *sign)
{
    const char *letter = word && *word ? strchr(AXIS_LETTERS, *word) : NULL;
    *sign = letter && word[1] == '-' ? -1 : 1;
    return letter ? (int)(letter - AXIS_LETTERS) : -1;
}

static void take_phase_encoding(const json_t *fields, vf_source *source)
{
    const vf_grid *grid = &source->shape.grid;
    const json_t *with_sign = json_object_get(fields, "PhaseEncodingDirection");
    double sign = 0, direction[3];
    const int axis = axis_named(
        json_string_value(with_sign ? with_sign : json_object_get(fields, "PhaseEncodingAxis")),
        &sign);
    if (axis < 0)
        return;
    for (int row = 0; row < 3; row++)
        direction[row] = sign * grid->direction[3 * row + axis];
    g_autofree char *text = vf_number_list_text(direction, 3);
    vf_source_suggest(source, with_sign ? VF_PHASE_DIRECTION_KEY : VF_PHASE_AXIS_KEY, text);
    const double lines = (double)grid->size[axis];
    const double readout = json_number_value(json_object_get(fields, "TotalReadoutTime"));
    const double echo_spacing =
        readout > 0 ? readout / (lines - 1)
                    : json_number_value(json_object_get(fields, "EffectiveEchoSpacing"));
    take_number(source, VF_DISTORTION_KEY, echo_spacing * lines * grid->spacing[axis]);
}

static void take_slice_timing(const json_t *fields, vf_source *source)
{
    const json_t *timing = json_object_get(fields, "SliceTiming");
    const char *word = json_string_value(json_object_get(fields, "SliceEncodingDirection"));
    double sign = 0;
    const int axis = axis_named(word ? word : "k", &sign);
    const size_t count = json_array_size(timing);
    if (axis < 0 || count != (size_t)source->shape.grid.size[axis])
        return;
    g_autofree double *times = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *time = json_array_get(timing, sign > 0 ? i : count - 1 - i);
        if (!json_is_number(time))
            return;
        times[i] = json_number_value(time);
    }
    const vf_affine to_index = vf_grid_world_to_index(&source->shape.grid);
    g_autofree char *times_text = vf_number_list_text(times, count);
    g_autofree char *planes_text = vf_number_list_text(to_index.m[axis], 4);
    vf_source_suggest(source, VF_SLICE_TIMES_KEY, times_text);
    vf_source_suggest(source, VF_SLICE_PLANES_KEY, planes_text);
}

void vf_read_sidecar(const char *image_path, vf_source *source)
{
    json_auto_t *fields = load_beside(image_path);
    if (!fields)
        return;
    json_auto_t *words = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(word_fields); i++) {
        const struct word_field *field = &word_fields[i];
        add_word(words, field, json_string_value(json_object_get(fields, field->name)));
        vf_source_suggest(source, field->key,
                          json_string_value(json_object_get(words, field->name)));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(number_fields); i++) {
        const struct number_field *field = &number_fields[i];
        take_number(source, field->key,
                    json_number_value(json_object_get(fields, field->name)) * field->per_unit);
    }
    take_phase_encoding(fields, source);
    take_slice_timing(fields, source);
}
