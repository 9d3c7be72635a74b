#include "io/common/sequence.h"

#include "core/base/text.h"
#include "io/common/units.h"

#include <math.h>

enum { MOST_NRRD_AXES = 5 };

/* Frames have a time step if each is within this part of it from its place. */
static const double CLOCK_SLACK = 0.1;

bool vf_is_sequence_key(const char *key)
{
    return g_str_has_prefix(key, "Seq_Frame") || g_str_equal(key, "MultiVolume.NumberOfFrames") ||
           (g_str_has_prefix(key, "axis ") && g_ascii_isdigit(key[sizeof "axis"]));
}

static void set_frame_value(vf_source *source, int64_t frame, const char *key, const char *value)
{
    if (!source->frame_metadata)
        source->frame_metadata = json_array();
    while ((int64_t)json_array_size(source->frame_metadata) <= frame)
        json_array_append_new(source->frame_metadata, json_object());
    json_object_set_new(json_array_get(source->frame_metadata, (size_t)frame), key,
                        json_string(value));
}

static void set_times(vf_source *source, const GArray *seconds)
{
    const double *times = (const double *)(const void *)seconds->data;
    const guint count = seconds->len;
    const double step = count > 1 ? (times[count - 1] - times[0]) / (count - 1) : 0;
    bool even = step > 0 && isfinite(step);
    for (guint i = 0; i < count; i++) {
        even &= fabs(times[i] - times[0] - i * step) <= CLOCK_SLACK * step;
        set_frame_value(source, i, "timestamp", vf_number_text(times[i]).text);
    }
    source->frames.seconds = even ? step : 0;
}

static const char *plus_field(const vf_text_header *header, int64_t frame, const char *name)
{
    g_autofree char *key = g_strdup_printf("Seq_Frame%04" G_GINT64_FORMAT "_%s", frame, name);
    return vf_text_header_get(header, key);
}

bool vf_plus_has_frames(const vf_text_header *header, int64_t size)
{
    return size > 1 && plus_field(header, size - 1, "Timestamp");
}

vf_status vf_plus_take_times(const vf_text_header *header, const vf_read_request *request,
                             vf_source *source, vf_error **err)
{
    if (source->frames.count == 0 || !plus_field(header, 0, "Timestamp"))
        return VF_OK;
    g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
    int64_t invalid = 0;
    for (int64_t frame = 0; frame < source->frames.count; frame++) {
        const char *stamp = plus_field(header, frame, "Timestamp");
        const char *status = plus_field(header, frame, "ImageStatus");
        status = status ? status : plus_field(header, frame, "Status");
        invalid += status && g_ascii_strcasecmp(status, "OK") != 0;
        double time = NAN;
        if (!stamp || !vf_parse_number(stamp, &time) || !isfinite(time)) {
            source->frames.seconds = 0;
            return VF_DOUBT(request, GAPS, err,
                            "%s: frame %" G_GINT64_FORMAT " has no usable Timestamp, so the "
                            "frames get no times",
                            request->path, frame);
        }
        g_array_append_val(seconds, time);
    }
    set_times(source, seconds);
    if (invalid == 0)
        return VF_OK;
    return VF_DOUBT(request, GAPS, err,
                    "%s marks %" G_GINT64_FORMAT " of its frames as invalid; they hold no image",
                    request->path, invalid);
}

static const char *slicer_field(const vf_text_header *header, int axis, const char *name)
{
    g_autofree char *key = g_strdup_printf("axis %d index %s", axis, name);
    return vf_text_header_get(header, key);
}

static bool is_labelled_time(const vf_text_header *header, int axis)
{
    g_autofree char *label = vf_text_header_entry(header, "labels", axis);
    return label && g_ascii_strcasecmp(label, "time") == 0;
}

bool vf_slicer_has_frames(const vf_text_header *header, int axis)
{
    return slicer_field(header, axis, "type") || slicer_field(header, axis, "values") ||
           is_labelled_time(header, axis);
}

/* In seconds; 0 if the index is something else, such as a frame's number or a phase. */
static double index_unit(const vf_text_header *header, int axis, const vf_read_request *request)
{
    g_autofree char *unit = vf_text_header_entry(header, "units", axis);
    if (is_labelled_time(header, axis))
        return vf_time_unit(unit, request);
    return unit && g_strv_contains(VF_WORDS("s", "ms"), unit) ? vf_time_unit(unit, request) : 0;
}

vf_status vf_slicer_take_times(const vf_text_header *header, const vf_read_request *request,
                               vf_source *source, vf_error **err)
{
    int axis = 0;
    while (axis < MOST_NRRD_AXES && !slicer_field(header, axis, "values"))
        axis++;
    if (axis == MOST_NRRD_AXES || source->frames.count == 0)
        return VF_OK;
    g_auto(GStrv) values = vf_split_words(slicer_field(header, axis, "values"));
    const guint count = g_strv_length(values);
    if (count != source->frames.count)
        return VF_DOUBT(request, GAPS, err,
                        "%s has %" G_GINT64_FORMAT " frames but %u index values, so the frames "
                        "get no times",
                        request->path, source->frames.count, count);
    const double unit = index_unit(header, axis, request);
    g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint frame = 0; frame < count; frame++) {
        double time = NAN;
        if (!vf_parse_number(values[frame], &time) || !isfinite(time * unit))
            continue;
        set_frame_value(source, frame, "index_value", vf_number_text(time).text);
        time *= unit;
        g_array_append_val(seconds, time);
    }
    if (unit > 0 && seconds->len == count)
        set_times(source, seconds);
    return VF_OK;
}
