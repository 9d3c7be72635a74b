#include "io/formats/tiff/shaped.h"

#include <string.h>

enum { MOST_AXES = TIFF_AXES + 3 };

/* The axes that are longer than 1, slowest first. Q stands for one without a name. */
struct axes {
    size_t count;
    char letters[MOST_AXES + 1];
    double size[MOST_AXES];
};

static bool get_axes(const json_t *description, struct axes *axes)
{
    const json_t *shape = json_object_get(description, "shape");
    const char *names = json_string_value(json_object_get(description, "axes"));
    bool are_named = names && strlen(names) == json_array_size(shape);
    for (size_t axis = 0; axis < json_array_size(shape); axis++) {
        double size = json_number_value(json_array_get(shape, axis));
        if (size <= 1)
            continue;
        if (axes->count == MOST_AXES)
            return false;
        axes->letters[axes->count] = are_named ? g_ascii_toupper(names[axis]) : 'Q';
        axes->size[axes->count++] = size;
    }
    return true;
}

/* How many of the axes count pages; -1 if a page is not made of Y, X and any samples. */
static int count_page_axes(const struct axes *axes, int samples)
{
    const char *const *endings =
        samples > 1 ? VF_WORDS("YXS", "YXC", "SYX", "CYX") : VF_WORDS("YX");
    for (; *endings; endings++)
        if (g_str_has_suffix(axes->letters, *endings))
            return (int)(axes->count - strlen(*endings));
    return -1;
}

/* False if the pages cannot be sorted into channels, slices and frames. */
static bool take_axes(struct axes *axes, int samples, tiff_stack *stack)
{
    if (strspn(axes->letters, "XYZQI") == axes->count)
        return axes->count <= 3U + (samples > 1);
    int count = count_page_axes(axes, samples);
    if (count < 0)
        return false;
    axes->letters[count] = '\0';
    g_strdelimit(axes->letters, "QI", 'Z');
    if (count == 0 || g_str_equal(axes->letters, "Z"))
        return true;
    tiff_stack sorted = *stack;
    int known = 0, spare = count;
    for (int axis = 0; axis < TIFF_AXES && count <= TIFF_AXES; axis++) {
        const char *found = strchr(axes->letters, TIFF_AXIS_LETTERS[axis]);
        if (!found && spare == TIFF_AXES)
            return false;
        known += found != NULL;
        sorted.size[axis] = found ? axes->size[found - axes->letters] : 1;
        sorted.order[found ? count - 1 - (found - axes->letters) : spare++] =
            TIFF_AXIS_LETTERS[axis];
    }
    if (known == count)
        *stack = sorted;
    return known == count;
}

vf_status tiff_take_shaped(const vf_read_request *request, const char *text, int samples,
                           tiff_stack *stack, vf_error **err)
{
    json_auto_t *description = *text == '{' ? json_loads(text, 0, NULL) : NULL;
    stack->may_lack_pages = json_is_true(json_object_get(description, "truncated"));
    struct axes axes = { 0 };
    if (get_axes(description, &axes) && take_axes(&axes, samples, stack)) {
        /* Slices are otherwise counted by their pages. */
        if (stack->may_lack_pages && stack->size[TIFF_SLICE] == 0) {
            stack->size[TIFF_CHANNEL] = stack->size[TIFF_FRAME] = 1;
            stack->size[TIFF_SLICE] = axes.count > 2U + (samples > 1) ? axes.size[0] : 1;
        }
        return VF_OK;
    }
    return VF_DOUBT(request, ORDER, err,
                    "%s: tifffile wrote an array whose channels or times would become slices or "
                    "another axis; write it with imagej=True or ome=True",
                    request->path);
}
