#include "io/formats/tiff/stack.h"

#include "core/base/text.h"
#include "io/common/notes.h"
#include "io/common/units.h"
#include "io/formats/tiff/fields.h"
#include "io/formats/tiff/ome.h"
#include "io/formats/tiff/shaped.h"
#include "io/labels/label_json.h"

#include <math.h>
#include <string.h>

/* `unit` is the length in mm that the resolution counts pixels in. */
static void take_resolution(TIFF *tiff, int axis, double unit, tiff_stack *stack)
{
    float pixels = 0;
    TIFFGetField(tiff, axis ? TIFFTAG_YRESOLUTION : TIFFTAG_XRESOLUTION, &pixels);
    if (pixels > 0 && isfinite(pixels))
        stack->spacing[axis] = unit / pixels;
}

/* The standard's default is the inch, but ITK then takes no resolution. */
static uint16_t resolution_unit(TIFF *tiff)
{
    uint16_t unit = RESUNIT_NONE;
    TIFFGetField(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    return unit;
}

static vf_status take_imagej_spacing(const vf_read_request *request, TIFF *tiff, const char *text,
                                     tiff_stack *stack, vf_error **err)
{
    g_autofree char *name = tiff_imagej_value(text, "unit");
    double unit = vf_known_unit_size(name, 0),
           step = tiff_take_magnitude(tiff_imagej_value(text, "spacing"), 1);
    if (unit == 0) {
        if (request->given_spacings ||
            (step == 1 && (!name || !*name || g_str_has_prefix(name, "pixel"))))
            return VF_OK;
        return VF_DOUBT(
            request, GEOMETRY, err,
            "%s: ImageJ's spacing has no known unit and is not used; give spacing= in mm",
            request->path);
    }
    double y_unit = unit, z_unit = unit;
    VF_TRY(tiff_take_length_unit(tiff_imagej_value(text, "yunit"), request, &y_unit, err));
    VF_TRY(tiff_take_length_unit(tiff_imagej_value(text, "zunit"), request, &z_unit, err));
    /* Micro-Manager says um, but counts pixels in the cm of the tag. */
    if (!g_str_equal(name, "um") || resolution_unit(tiff) != RESUNIT_CENTIMETER) {
        take_resolution(tiff, 0, unit, stack);
        take_resolution(tiff, 1, y_unit, stack);
    }
    stack->spacing[2] = step * z_unit;
    return VF_OK;
}

static void take_imagej(const vf_read_request *request, const char *text, tiff_stack *stack)
{
    stack->size[TIFF_CHANNEL] = tiff_take_magnitude(tiff_imagej_value(text, "channels"), 1);
    stack->size[TIFF_SLICE] = tiff_take_magnitude(tiff_imagej_value(text, "slices"), 1);
    stack->size[TIFF_FRAME] = tiff_take_magnitude(tiff_imagej_value(text, "frames"), 1);
    if (stack->size[TIFF_CHANNEL] * stack->size[TIFF_SLICE] * stack->size[TIFF_FRAME] == 1)
        stack->size[TIFF_SLICE] = tiff_take_magnitude(tiff_imagej_value(text, "images"), 0);
    g_autofree char *order = tiff_imagej_value(text, "order");
    tiff_stack_take_order(stack, order);
    stack->seconds = tiff_take_magnitude(tiff_imagej_value(text, "finterval"), 0) *
                     tiff_take_time_unit(tiff_imagej_value(text, "tunit"), request);
    stack->labels = strstr(text, "\n" VF_LABELS_KEY "=true") != NULL;
}

vf_status tiff_stack_describe(const vf_read_request *request, TIFF *tiff, int samples,
                              tiff_stack *stack, vf_error **err)
{
    *stack = (tiff_stack){ .order = "CZT", .spacing = { 1, 1, 1 } };
    uint16_t unit = resolution_unit(tiff);
    for (int axis = 0; axis < 2 && (unit == RESUNIT_INCH || unit == RESUNIT_CENTIMETER); axis++)
        take_resolution(tiff, axis, unit == RESUNIT_INCH ? 25.4 : 10, stack);

    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    VF_TRY(tiff_take_shaped(request, text, samples, stack, err));
    if (!g_str_has_prefix(text, "ImageJ="))
        return tiff_take_ome(request, text, stack, err);
    stack->palette_is_for_display = stack->may_lack_pages = true;
    take_imagej(request, text, stack);
    return take_imagej_spacing(request, tiff, text, stack, err);
}

/* It has no "images=": given that, ImageJ takes the pages to lie end to end, which ours do not. */
char *tiff_stack_text(const vf_write_request *request, int channels)
{
    const vf_shape *shape = &request->shape;
    vf_frames frames = request->frames;
    /* The file keeps no place, so the name of a space would be untrue. */
    json_auto_t *notes = vf_notes_of(request);
    const char *vectors = json_string_value(json_object_get(notes, VF_VECTORS_NOTE));
    g_autofree char *note = vectors ? vf_format(VF_VECTORS_NOTE "=%s\n", vectors) : g_strdup("");
    g_autofree char *names = vf_label_set_json(request->label_set);
    g_autofree char *names_line = names ? vf_format(VF_NAMES_NOTE "=%s\n", names) : g_strdup("");
    /* ImageJ blends at most seven channels. */
    g_autofree char *channel_lines =
        channels == 1 ? g_strdup("")
                      : vf_format("channels=%d\nhyperstack=true\nmode=%s\n", channels,
                                  channels <= 7 ? "composite" : "grayscale");
    return vf_format("ImageJ=1.11a\n%sslices=%" G_GINT64_FORMAT "\nframes=%" G_GINT64_FORMAT
                     "\nunit=cm\nspacing=%s\nfinterval=%s\n%s%s%s",
                     channel_lines, shape->grid.size[2], MAX(frames.count, 1),
                     vf_number_text(shape->grid.spacing[2] / 10).text,
                     vf_number_text(frames.seconds).text,
                     shape->labels ? VF_LABELS_KEY "=true\n" : "", note, names_line);
}
