#include "io/formats/tiff/stack.h"

#include "core/base/text.h"
#include "io/common/notes.h"
#include "io/common/units.h"
#include "io/formats/tiff/shaped.h"
#include "io/labels/label_json.h"

#include <math.h>
#include <string.h>

static const char axis_letters[] = TIFF_AXIS_LETTERS;

/* The text between `before` and the next of `ends`; NULL if there is none. Free it with g_free. */
static char *find_value(const char *text, const char *before, const char *ends)
{
    const char *start = strstr(text, before);
    return start ? g_strndup(start + strlen(before), strcspn(start + strlen(before), ends)) : NULL;
}

static char *imagej_value(const char *text, const char *key)
{
    g_autofree char *before = g_strdup_printf("\n%s=", key);
    return find_value(text, before, "\r\n");
}

/* The next tag of that name, with any prefix, and steps over it. NULL if there is none. */
static char *ome_element(const char **xml, const char *name)
{
    for (const char *at = *xml; *at && (at = strstr(at + 1, name));) {
        if (!strchr("<:", at[-1]) || !strchr(" >", at[strlen(name)]))
            continue;
        *xml = at + strcspn(at, ">");
        return g_strndup(at, *xml - at);
    }
    return NULL;
}

static char *ome_value(const char *element, const char *key)
{
    g_autofree char *before = g_strdup_printf(" %s=\"", key);
    return find_value(element, before, "\"");
}

/* XML may spell a letter by its number, as &#197; or &#xC5;. */
static char *ome_unit(const char *element, const char *key)
{
    g_autofree char *name = ome_value(element, key);
    if (!name || !g_str_has_prefix(name, "&#"))
        return g_steal_pointer(&name);
    char *end = NULL, letter[8] = "";
    bool hex = name[2] == 'x';
    g_unichar_to_utf8((gunichar)g_ascii_strtoull(name + 2 + hex, &end, hex ? 16 : 10), letter);
    return g_strconcat(letter, end + (*end == ';'), NULL);
}

/* Both take over the text, which may be NULL. A stack taken from the top has a negative step. */
static double take_magnitude(char *text, double otherwise)
{
    double value = 0;
    bool valid = text && vf_parse_number(text, &value) && value != 0 && isfinite(value);
    g_free(text);
    return valid ? fabs(value) : otherwise;
}

/* Both take over the unit's name. If that is NULL, *size stays, and a time is in seconds. */
static vf_status take_length_unit(char *text, const vf_read_request *request, double *size,
                                  vf_error **err)
{
    g_autofree char *name = text;
    return name ? vf_length_unit(name, request, size, err) : VF_OK;
}

static double take_time_unit(char *text, const vf_read_request *request)
{
    g_autofree char *name = text;
    return vf_time_unit(name, request);
}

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

static void take_order(const char *letters, tiff_stack *stack)
{
    g_autofree char *order = g_ascii_strup(letters ? letters : "", -1);
    if (g_regex_match_simple("^(XY)?(CZT|CTZ|ZCT|ZTC|TCZ|TZC)\\z", order, G_REGEX_RAW, 0))
        g_strlcpy(stack->order, order + strlen(order) - TIFF_AXES, sizeof stack->order);
}

static vf_status take_imagej_spacing(const vf_read_request *request, TIFF *tiff, const char *text,
                                     tiff_stack *stack, vf_error **err)
{
    g_autofree char *name = imagej_value(text, "unit");
    double unit = vf_known_unit_size(name, 0),
           step = take_magnitude(imagej_value(text, "spacing"), 1);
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
    VF_TRY(take_length_unit(imagej_value(text, "yunit"), request, &y_unit, err));
    VF_TRY(take_length_unit(imagej_value(text, "zunit"), request, &z_unit, err));
    /* Micro-Manager says um, but counts pixels in the cm of the tag. */
    if (!g_str_equal(name, "um") || resolution_unit(tiff) != RESUNIT_CENTIMETER) {
        take_resolution(tiff, 0, unit, stack);
        take_resolution(tiff, 1, y_unit, stack);
    }
    stack->spacing[2] = step * z_unit;
    return VF_OK;
}

static bool get_imagej_number(const char *text, const char *key, double *number)
{
    g_autofree char *value = imagej_value(text, key);
    return value && vf_parse_number(value, number) && isfinite(*number);
}

/* `cf` picks the function, of which 0 is the straight line c0 + c1 x. */
static vf_status take_calibration(const vf_read_request *request, const char *text,
                                  tiff_stack *stack, vf_error **err)
{
    double function = 0, intercept = 0, slope = 0;
    if (!get_imagej_number(text, "cf", &function))
        return VF_OK;
    if (function != 0 || !get_imagej_number(text, "c0", &intercept) ||
        !get_imagej_number(text, "c1", &slope) || slope == 0)
        return VF_DOUBT(request, VALUES, err,
                        "%s: ImageJ's calibration is no straight line, and is not applied; convert "
                        "the image to 32-bit in ImageJ",
                        request->path);
    stack->intercept = intercept;
    stack->slope = slope == 1 && intercept == 0 ? 0 : slope;
    return VF_OK;
}

static void take_imagej(const vf_read_request *request, const char *text, tiff_stack *stack)
{
    stack->size[TIFF_CHANNEL] = take_magnitude(imagej_value(text, "channels"), 1);
    stack->size[TIFF_SLICE] = take_magnitude(imagej_value(text, "slices"), 1);
    stack->size[TIFF_FRAME] = take_magnitude(imagej_value(text, "frames"), 1);
    if (stack->size[TIFF_CHANNEL] * stack->size[TIFF_SLICE] * stack->size[TIFF_FRAME] == 1)
        stack->size[TIFF_SLICE] = take_magnitude(imagej_value(text, "images"), 0);
    g_autofree char *order = imagej_value(text, "order");
    take_order(order, stack);
    stack->seconds = take_magnitude(imagej_value(text, "finterval"), 0) *
                     take_time_unit(imagej_value(text, "tunit"), request);
    stack->labels = strstr(text, "\n" VF_LABELS_KEY "=true") != NULL;
}

static vf_status take_ome_pixels(const vf_read_request *request, const char *element, int samples,
                                 tiff_stack *stack, vf_error **err)
{
    static const char *const sizes[] = { "SizeC", "SizeZ", "SizeT" };
    static const char *const lengths[] = { "PhysicalSizeX", "PhysicalSizeY", "PhysicalSizeZ" };
    for (int axis = 0; axis < 3; axis++) {
        stack->size[axis] = take_magnitude(ome_value(element, sizes[axis]), 1);
        g_autofree char *unit = g_strconcat(lengths[axis], "Unit", NULL);
        double length = take_magnitude(ome_value(element, lengths[axis]), 0);
        if (length == 0)
            continue;
        double size = 1e-3;
        VF_TRY(take_length_unit(ome_unit(element, unit), request, &size, err));
        stack->spacing[axis] = length * size;
    }
    /* OME counts the samples of a page among the channels. */
    stack->size[TIFF_CHANNEL] = ceil(stack->size[TIFF_CHANNEL] / samples);
    stack->seconds = take_magnitude(ome_value(element, "TimeIncrement"), 0) *
                     take_time_unit(ome_unit(element, "TimeIncrementUnit"), request);
    g_autofree char *order = ome_value(element, "DimensionOrder");
    take_order(order, stack);
    return VF_OK;
}

static bool names_other_pages(const char *xml, const tiff_stack *stack)
{
    static const char *const firsts[] = { "FirstC", "FirstZ", "FirstT" };
    for (;;) {
        g_autofree char *planes = ome_element(&xml, "TiffData");
        if (!planes)
            return false;
        double place[TIFF_AXES];
        for (int axis = 0; axis < TIFF_AXES; axis++)
            place[axis] = take_magnitude(ome_value(planes, firsts[axis]), 0);
        if (take_magnitude(ome_value(planes, "IFD"), 0) != tiff_stack_page(stack, place))
            return true;
    }
}

/* Does nothing unless the text is OME-XML. */
static vf_status take_ome(const vf_read_request *request, const char *text, int samples,
                          tiff_stack *stack, vf_error **err)
{
    g_autofree char *plain = g_strdelimit(g_strdelimit(g_strdup(text), "\t\r\n", ' '), "'", '"');
    const char *xml = plain;
    g_autofree char *root = ome_element(&xml, "OME");
    if (!root)
        return VF_OK;
    stack->palette_is_for_display = true;
    g_autofree char *pixels = ome_element(&xml, "Pixels");
    if (!pixels)
        return VF_DOUBT(
            request, ORDER, err,
            "%s: its OME description is in another file and is not read, so the spacing may be "
            "wrong, and channels and times become slices; Bio-Formats' bfconvert makes one file",
            request->path);
    VF_TRY(take_ome_pixels(request, pixels, samples, stack, err));
    char *end = strstr(xml, "Pixels>"); /* a thumbnail may follow */
    if (end)
        *end = '\0';
    stack->shuffled = names_other_pages(xml, stack);
    return VF_OK;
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
        return take_ome(request, text, samples, stack, err);
    stack->palette_is_for_display = true;
    take_imagej(request, text, stack);
    VF_TRY(take_calibration(request, text, stack, err));
    return take_imagej_spacing(request, tiff, text, stack, err);
}

double tiff_stack_page(const tiff_stack *stack, const double place[TIFF_AXES])
{
    double page = 0;
    for (int i = TIFF_AXES - 1; i >= 0; i--) {
        ptrdiff_t axis = strchr(axis_letters, stack->order[i]) - axis_letters;
        page = page * stack->size[axis] + place[axis];
    }
    return page;
}

/* It has no "images=": given that, ImageJ takes the pages to lie end to end, which ours do not. */
char *tiff_stack_text(const vf_write_request *request)
{
    const vf_shape *shape = &request->shape;
    vf_frames frames = request->frames;
    /* The file keeps no place, so the name of a space would be untrue. */
    json_auto_t *notes = vf_notes_of(request);
    const char *vectors = json_string_value(json_object_get(notes, VF_VECTORS_NOTE));
    g_autofree char *note = vectors ? vf_format(VF_VECTORS_NOTE "=%s\n", vectors) : g_strdup("");
    g_autofree char *names = vf_label_set_json(request->label_set);
    g_autofree char *names_line = names ? vf_format(VF_NAMES_NOTE "=%s\n", names) : g_strdup("");
    return vf_format("ImageJ=1.11a\nslices=%" G_GINT64_FORMAT "\nframes=%" G_GINT64_FORMAT
                     "\nunit=cm\nspacing=%s\nfinterval=%s\n%s%s%s",
                     shape->grid.size[2], MAX(frames.count, 1),
                     vf_number_text(shape->grid.spacing[2] / 10).text,
                     vf_number_text(frames.seconds).text,
                     shape->labels ? VF_LABELS_KEY "=true\n" : "", note, names_line);
}
