#include "io/formats/tiff/ome.h"

#include "io/formats/tiff/fields.h"

#include <math.h>
#include <string.h>

enum { LONGEST_UUID = 64, MOST_IMAGES = 1 << 16 };

/* Whether a name at that place, after any prefix, follows the '<' of a start tag. */
static bool opens_tag(const char *text, const char *name)
{
    const char *at = name - 1;
    if (*at == ':' && at > text)
        for (at--; at > text && g_ascii_isalnum(*at);)
            at--;
    return *at == '<';
}

/* The next start tag of that name, and steps over it. NULL if there is none. */
static char *ome_element(const char **xml, const char *name)
{
    for (const char *at = *xml; *at && (at = strstr(at + 1, name));) {
        if (!opens_tag(*xml, at) || !strchr(" >", at[strlen(name)]))
            continue;
        *xml = at + strcspn(at, ">");
        return g_strndup(at, *xml - at);
    }
    return NULL;
}

static char *ome_value(const char *element, const char *key)
{
    g_autofree char *before = g_strdup_printf(" %s=\"", key);
    return tiff_find_value(element, before, "\"");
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

static vf_status take_pixels(const vf_read_request *request, const char *element, tiff_stack *stack,
                             vf_error **err)
{
    static const char *const sizes[] = { "SizeC", "SizeZ", "SizeT" };
    static const char *const lengths[] = { "PhysicalSizeX", "PhysicalSizeY", "PhysicalSizeZ" };
    for (int axis = 0; axis < 3; axis++) {
        stack->size[axis] = tiff_take_magnitude(ome_value(element, sizes[axis]), 1);
        g_autofree char *unit = g_strconcat(lengths[axis], "Unit", NULL);
        double length = tiff_take_magnitude(ome_value(element, lengths[axis]), 0);
        if (length == 0)
            continue;
        double size = 1e-3;
        VF_TRY(tiff_take_length_unit(ome_unit(element, unit), request, &size, err));
        stack->spacing[axis] = length * size;
    }
    stack->seconds = tiff_take_magnitude(ome_value(element, "TimeIncrement"), 0) *
                     tiff_take_time_unit(ome_unit(element, "TimeIncrementUnit"), request);
    g_autofree char *order = ome_value(element, "DimensionOrder");
    tiff_stack_take_order(stack, order);
    return VF_OK;
}

static double ome_count(const char *element, const char *key, double otherwise)
{
    return floor(tiff_take_magnitude(ome_value(element, key), otherwise));
}

/* Whether the TiffData that goes on at `xml` names a file that has not the `own` UUID. */
static bool is_elsewhere(const char *tag, const char *xml, const char *own)
{
    const char *end = strstr(xml, "TiffData");
    return own && end && !g_str_has_suffix(tag, "/") && g_strstr_len(xml, end - xml, "UUID") &&
           !g_strstr_len(xml, end - xml, own);
}

/* NULL if no pages are named, and empty if all lie in other files. */
static GArray *list_runs(const char *xml, const char *own)
{
    GArray *runs = NULL;
    for (size_t count = 0;; count++) {
        g_autofree char *tag = ome_element(&xml, "TiffData");
        /* Some writers leave out the length of their only run. */
        if (!tag && count == 1 && runs->len == 1)
            g_array_index(runs, tiff_run, 0).count = INFINITY;
        if (!tag)
            return runs;
        runs = runs ? runs : g_array_new(FALSE, FALSE, sizeof(tiff_run));
        tiff_run run = {
            { ome_count(tag, "FirstC", 0), ome_count(tag, "FirstZ", 0),
              ome_count(tag, "FirstT", 0) },
            ome_count(tag, "IFD", 0),
            ome_count(tag, "PlaneCount", strstr(tag, " IFD=") ? 1 : INFINITY),
        };
        if (!strstr(tag, " PlaneCount=\"0\"") && !is_elsewhere(tag, xml, own))
            g_array_append_val(runs, run);
    }
}

struct image {
    char *pixels; /* the start tag */
    GArray *runs;
    bool is_aside; /* a photograph of the glass, or a thumbnail */
};

static void clear_image(void *data)
{
    struct image *image = data;
    g_free(image->pixels);
    g_clear_pointer(&image->runs, g_array_unref);
}

static bool names_an_aside(const char *xml)
{
    g_autofree char *tag = ome_element(&xml, "Image");
    g_autofree char *name = tag ? ome_value(tag, "Name") : NULL;
    return name && g_regex_match_simple("^(label|macro|overview|thumbnail)( image)?\\z", name,
                                        G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Those that have planes in this file. */
static GArray *list_images(const char *xml, const char *own)
{
    GArray *images = g_array_new(FALSE, FALSE, sizeof(struct image));
    g_array_set_clear_func(images, clear_image);
    const char *start = xml;
    char *pixels = ome_element(&xml, "Pixels");
    g_autofree char *before = g_strndup(start, xml - start);
    while (pixels && images->len <= MOST_IMAGES) {
        struct image image = { pixels, NULL, names_an_aside(before) };
        start = xml;
        pixels = ome_element(&xml, "Pixels");
        g_free(before);
        before = pixels ? g_strndup(start, xml - start) : g_strdup(start);
        image.runs = list_runs(before, own);
        if (image.runs && image.runs->len == 0)
            clear_image(&image);
        else
            g_array_append_val(images, image);
    }
    g_free(pixels);
    return images;
}

/* Without their names, which may be a patient's. */
static json_t *describe_images(const GArray *images)
{
    json_t *list = json_array();
    for (guint i = 0; i < images->len; i++) {
        json_t *size = json_array();
        for (const char *const *key = VF_WORDS("SizeX", "SizeY", "SizeZ", "SizeT"); *key; key++) {
            double count = ome_count(g_array_index(images, struct image, i).pixels, *key, 1);
            json_array_append_new(size, json_integer((json_int_t)fmin(count, INT32_MAX)));
        }
        json_array_append_new(list, json_pack("{si so}", "image", (int)i + 1, "size", size));
    }
    return list;
}

static vf_status choose_image(const vf_read_request *request, const GArray *images, guint64 *chosen,
                              vf_error **err)
{
    if (request->image) {
        if (!g_ascii_string_to_unsigned(request->image, 10, 1, images->len, chosen, NULL))
            return vf_fail(err, VF_EFORMAT, "%s has no image '%.40s'; give a number from 1 to %u",
                           request->path, request->image, images->len);
        --*chosen;
        return VF_OK;
    }
    guint wanted = 0;
    for (guint i = 0; i < images->len; i++)
        if (!g_array_index(images, struct image, i).is_aside && wanted++ == 0)
            *chosen = i;
    if (wanted > 1)
        vf_warn(request->warnings,
                "%s holds %u images, of which the first is read; 'info' lists them, and image= "
                "picks one",
                request->path, images->len);
    return VF_OK;
}

vf_status tiff_take_ome(const vf_read_request *request, const char *text, tiff_stack *stack,
                        vf_error **err)
{
    g_autofree char *plain = g_strdelimit(g_strdelimit(g_strdup(text), "\t\r\n", ' '), "'", '"');
    const char *xml = plain;
    g_autofree char *root = ome_element(&xml, "OME");
    if (!root)
        return VF_OK;
    stack->palette_is_for_display = true;
    /* A UUID that no plane refers to tells nothing, as after an edit of the description. */
    g_autofree char *uuid = ome_value(root, "UUID");
    bool tells_files_apart = uuid && strlen(uuid) <= LONGEST_UUID && strstr(xml, uuid);
    g_autoptr(GArray) images = list_images(xml, tells_files_apart ? uuid : NULL);
    if (images->len == 0)
        return VF_DOUBT(
            request, ORDER, err,
            "%s: its OME description is in another file and is not read, so the spacing may be "
            "wrong, and channels and times become slices; Bio-Formats' bfconvert makes one file",
            request->path);
    if (images->len > MOST_IMAGES)
        return vf_fail(err, VF_EFORMAT, "%s: the limit for an OME-TIFF is %d images", request->path,
                       MOST_IMAGES);
    guint64 chosen = 0;
    VF_TRY(choose_image(request, images, &chosen, err));
    struct image *image = &g_array_index(images, struct image, chosen);
    if (chosen > 0 && !image->runs)
        return vf_fail(err, VF_EFORMAT, "%s: its OME description names no pages for that image",
                       request->path);
    /* The resolution of the first page is not that of another image. */
    if (chosen > 0)
        stack->spacing[0] = stack->spacing[1] = 1;
    stack->is_ome = true;
    stack->runs = g_steal_pointer(&image->runs);
    stack->images = images->len > 1 ? describe_images(images) : NULL;
    return take_pixels(request, image->pixels, stack, err);
}
