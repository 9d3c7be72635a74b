#include "io/tiff/stack.h"

#include "core/base/text.h"
#include "io/units.h"

#include <math.h>
#include <string.h>

static const char axis_letters[] = "CZT";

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

static char *ome_value(const char *element, const char *key)
{
    g_autofree char *before = g_strdup_printf(" %s=\"", key);
    return find_value(element, before, "\"");
}

/* Both take over the text, which may be NULL. */
static double take_positive(char *text, double otherwise)
{
    double value = 0;
    bool valid = text && vf_parse_number(text, &value) && value > 0 && isfinite(value);
    g_free(text);
    return valid ? value : otherwise;
}

/* Gives millimetres or seconds. */
static double take_unit(char *name, double otherwise)
{
    double size = vf_known_unit_size(name, otherwise);
    g_free(name);
    return size;
}

/* `unit` is the length in mm that the resolution counts pixels in, or 0 if that is unknown. */
static void take_resolution(TIFF *tiff, double unit, tiff_stack *stack)
{
    for (int axis = 0; axis < 2 && unit > 0; axis++) {
        float pixels = 0;
        TIFFGetField(tiff, axis ? TIFFTAG_YRESOLUTION : TIFFTAG_XRESOLUTION, &pixels);
        if (pixels > 0 && isfinite(pixels))
            stack->spacing[axis] = unit / pixels;
    }
}

static void take_imagej(TIFF *tiff, const char *text, tiff_stack *stack)
{
    stack->size[TIFF_CHANNEL] = take_positive(imagej_value(text, "channels"), 1);
    stack->size[TIFF_SLICE] = take_positive(imagej_value(text, "slices"), 1);
    stack->size[TIFF_FRAME] = take_positive(imagej_value(text, "frames"), 1);
    if (stack->size[TIFF_CHANNEL] * stack->size[TIFF_SLICE] * stack->size[TIFF_FRAME] == 1)
        stack->size[TIFF_SLICE] = take_positive(imagej_value(text, "images"), 0);
    double unit = take_unit(imagej_value(text, "unit"), 0);
    take_resolution(tiff, unit, stack);
    if (unit > 0)
        stack->spacing[2] = take_positive(imagej_value(text, "spacing"), 1) *
                            take_unit(imagej_value(text, "zunit"), unit);
    stack->seconds = take_positive(imagej_value(text, "finterval"), 0) *
                     take_unit(imagej_value(text, "tunit"), 1);
    stack->calibrated = strstr(text, "\nc1=") != NULL;
    stack->labels = strstr(text, "\n" VF_LABELS_KEY "=true") != NULL;
}

static void take_ome(const char *element, int samples, tiff_stack *stack)
{
    static const char *const sizes[] = { "SizeC", "SizeZ", "SizeT" };
    static const char *const lengths[] = { "PhysicalSizeX", "PhysicalSizeY", "PhysicalSizeZ" };
    for (int axis = 0; axis < 3; axis++) {
        stack->size[axis] = take_positive(ome_value(element, sizes[axis]), 1);
        g_autofree char *unit = g_strconcat(lengths[axis], "Unit", NULL);
        double length = take_positive(ome_value(element, lengths[axis]), 0);
        if (length > 0)
            stack->spacing[axis] = length * take_unit(ome_value(element, unit), 1e-3);
    }
    /* OME counts the samples of a page among the channels. */
    stack->size[TIFF_CHANNEL] = ceil(stack->size[TIFF_CHANNEL] / samples);
    stack->seconds = take_positive(ome_value(element, "TimeIncrement"), 0) *
                     take_unit(ome_value(element, "TimeIncrementUnit"), 1);
    g_autofree char *order = ome_value(element, "DimensionOrder");
    if (order && g_regex_match_simple("^XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)$", order, G_REGEX_RAW, 0))
        g_strlcpy(stack->order, order + strlen("XY"), sizeof stack->order);
}

tiff_stack tiff_stack_describe(TIFF *tiff, int samples)
{
    tiff_stack stack = { .order = "CZT", .spacing = { 1, 1, 1 } };
    uint16_t unit = RESUNIT_INCH;
    TIFFGetField(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    if (unit == RESUNIT_INCH || unit == RESUNIT_CENTIMETER)
        take_resolution(tiff, unit == RESUNIT_INCH ? 25.4 : 10, &stack);

    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    g_autofree char *pixels = strstr(text, "<OME") ? find_value(text, "<Pixels", ">") : NULL;
    bool imagej = g_str_has_prefix(text, "ImageJ=");
    if (imagej)
        take_imagej(tiff, text, &stack);
    else if (pixels)
        take_ome(g_strdelimit(g_strdelimit(pixels, "\t\r\n", ' '), "'", '"'), samples, &stack);
    stack.palette_is_for_display = imagej || pixels;
    return stack;
}

size_t tiff_stack_page(const tiff_stack *stack, const size_t place[TIFF_AXES])
{
    size_t page = 0;
    for (int i = TIFF_AXES - 1; i >= 0; i--) {
        ptrdiff_t axis = strchr(axis_letters, stack->order[i]) - axis_letters;
        page = page * (size_t)stack->size[axis] + place[axis];
    }
    return page;
}

/* It has no "images=": given that, ImageJ takes the pages to lie end to end, which ours do not. */
char *tiff_stack_text(const vf_shape *shape, vf_frames frames)
{
    return vf_format(
        "ImageJ=1.11a\nslices=%" G_GINT64_FORMAT "\nframes=%" G_GINT64_FORMAT
        "\nunit=cm\nspacing=%s\nfinterval=%s\n%s",
        shape->grid.size[2], MAX(frames.count, 1), vf_number_text(shape->grid.spacing[2] / 10).text,
        vf_number_text(frames.seconds).text, shape->labels ? VF_LABELS_KEY "=true\n" : "");
}
