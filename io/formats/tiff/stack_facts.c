#include "io/formats/tiff/stack_facts.h"

#include <string.h>

void tiff_stack_clear(tiff_stack *stack)
{
    g_clear_pointer(&stack->runs, g_array_unref);
    g_clear_pointer(&stack->images, json_decref);
}

double tiff_stack_plane(const tiff_stack *stack, const double place[TIFF_AXES])
{
    static const char axis_letters[] = TIFF_AXIS_LETTERS;
    double plane = 0;
    for (int i = TIFF_AXES - 1; i >= 0; i--) {
        ptrdiff_t axis = strchr(axis_letters, stack->order[i]) - axis_letters;
        plane = plane * stack->size[axis] + place[axis];
    }
    return plane;
}

void tiff_stack_take_order(tiff_stack *stack, const char *letters)
{
    g_autofree char *order = g_ascii_strup(letters ? letters : "", -1);
    if (g_regex_match_simple("^(XY)?(CZT|CTZ|ZCT|ZTC|TCZ|TZC)\\z", order, G_REGEX_RAW, 0))
        g_strlcpy(stack->order, order + strlen(order) - TIFF_AXES, sizeof stack->order);
}
