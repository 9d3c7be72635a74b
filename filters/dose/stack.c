#include "filters/dose/stack.h"

#include <math.h>

enum { POINTS_IN_A_PLANE = 1 << 13, MOST_IN_A_PLANE = 1 << 21, MOST_IN_ALL = 1 << 25, MARGIN = 2 };

static const double TOUCHING_MM = 1e-3, PARALLEL = 1e-6;

/* The tangent of the lattice's turn. Points never line up with edges or gradients along an axis. */
static const double GOLDEN_RATIO = 0.6180339887498949;

bool vf_slabs_are_parallel(const vf_slab *slabs, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(slabs[i].to_world.m[axis][2] - slabs[0].to_world.m[axis][2]) > PARALLEL)
                return false;
        }
    }
    return true;
}

struct extent {
    double low[2], high[2];
    double area; /* of all polygons, holes too */
};

static void add_polygon(const vf_polygon *polygon, const vf_affine *map, struct extent *extent)
{
    double twice_area = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const double *a = polygon->corners[i], *b = polygon->corners[(i + 1) % polygon->count];
        double at[3];
        vf_affine_apply(map, (double[]){ a[0], a[1], 0 }, at);
        for (int axis = 0; axis < 2; axis++) {
            extent->low[axis] = fmin(extent->low[axis], at[axis]);
            extent->high[axis] = fmax(extent->high[axis], at[axis]);
        }
        twice_area += a[0] * b[1] - a[1] * b[0];
    }
    extent->area += fabs(twice_area) / 2;
}

/* Sets the size and the step, and returns the map from LPS. */
static vf_affine lay_lattice(const vf_slab *slabs, double widest_step, vf_contour_stack *stack)
{
    const double c = 1 / hypot(1, GOLDEN_RATIO), s = c * GOLDEN_RATIO;
    const vf_affine to_first = vf_affine_invert(&slabs[0].to_world);
    const vf_affine turn = { { { c, s, 0, 0 }, { -s, c, 0, 0 }, { 0, 0, 1, 0 } } };
    const vf_affine turned = vf_affine_then(&to_first, &turn);
    struct extent extent = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY }, 0 };
    for (size_t i = 0; i < stack->count; i++) {
        const vf_affine map = vf_affine_then(&slabs[i].to_world, &turned);
        for (size_t p = 0; p < slabs[i].polygon_count; p++)
            add_polygon(&slabs[i].polygons[p], &map, &extent);
    }
    if (extent.low[0] > extent.high[0])
        extent = (struct extent){ 0 };
    const double width = extent.high[0] - extent.low[0], height = extent.high[1] - extent.low[1];
    const double planes = (double)stack->count;
    const double most = fmin(MOST_IN_A_PLANE, MOST_IN_ALL / planes);
    const double wanted = fmin(sqrt(extent.area / planes / POINTS_IN_A_PLANE), widest_step);
    const double finest = fmax(sqrt(width * height / most), (width + height) * MARGIN / most);
    stack->step = fmax(fmax(wanted, finest), TOUCHING_MM);

    vf_affine onto = { .m[2][2] = 1 };
    for (int axis = 0; axis < 2; axis++) {
        onto.m[axis][axis] = 1 / stack->step;
        onto.m[axis][3] = MARGIN - 0.5 - extent.low[axis] / stack->step;
        stack->size[axis] =
            (int64_t)((extent.high[axis] - extent.low[axis]) / stack->step) + 2L * MARGIN + 1;
    }
    return vf_affine_then(&turned, &onto);
}

static vf_status fill(const vf_slab *slabs, size_t count, double widest_step,
                      vf_contour_stack *stack, vf_error **err)
{
    *stack = (vf_contour_stack){ g_new0(vf_stack_plane, count), count };
    const vf_affine to_lattice = lay_lattice(slabs, widest_step, stack);
    stack->to_world = vf_affine_invert(&to_lattice);
    for (size_t i = 0; i < count; i++) {
        const vf_affine map = vf_affine_then(&slabs[i].to_world, &to_lattice);
        vf_stack_plane *plane = &stack->planes[i];
        *plane = (vf_stack_plane){
            .outline = vf_plane_outline_new(&slabs[i], &map),
            .inside = g_try_malloc0((size_t)(stack->size[0] * stack->size[1])),
            .height = map.m[2][3],
            .thickness = { slabs[i].below, slabs[i].above },
        };
        if (!plane->inside)
            return vf_fail(err, VF_ENOMEM, "out of memory for the contours of a structure");
        plane->area = (double)vf_plane_outline_fill(plane->outline, stack->size[0], plane->inside);
        if (i > 0)
            plane->is_joined[0] = plane[-1].is_joined[1] =
                plane->height - plane[-1].height <
                plane->thickness[0] + plane[-1].thickness[1] + TOUCHING_MM;
    }
    return VF_OK;
}

vf_status vf_contour_stack_fill(const vf_slab *slabs, size_t count, double widest_step,
                                vf_contour_stack *stack, vf_error **err)
{
    VF_TRY(fill(slabs, count, widest_step, stack, err));
    /* Only now is it known how much of the area is holes. */
    double share = 0;
    for (size_t i = 0; i < count; i++)
        share += stack->planes[i].area / (double)count / POINTS_IN_A_PLANE;
    if (share > 0.5)
        return VF_OK;
    const double finer = stack->step * sqrt(share);
    vf_contour_stack_clear(stack);
    return fill(slabs, count, finer, stack, err);
}

void vf_contour_stack_clear(vf_contour_stack *stack)
{
    for (size_t i = 0; i < stack->count; i++) {
        vf_plane_outline_free(stack->planes[i].outline);
        g_free(stack->planes[i].inside);
    }
    g_free(stack->planes);
}

static bool holds_square(const vf_stack_plane *plane, int64_t at, int64_t width)
{
    const uint8_t *p = plane->inside + at;
    return p[0] && p[1] && p[width] && p[width + 1];
}

bool vf_contour_stack_surely_holds(const vf_contour_stack *stack, const double position[3])
{
    for (int axis = 0; axis < 2; axis++) {
        if (!(position[axis] >= 0 && position[axis] < (double)stack->size[axis] - 1))
            return false;
    }
    size_t below = 0, above = stack->count;
    while (above - below > 1) {
        const size_t middle = (below + above) / 2;
        *(stack->planes[middle].height <= position[2] + TOUCHING_MM ? &below : &above) = middle;
    }
    const vf_stack_plane *plane = &stack->planes[below];
    const int64_t width = stack->size[0], at = (int64_t)position[1] * width + (int64_t)position[0];
    const double rise = position[2] - plane->height;
    return rise >= -TOUCHING_MM && holds_square(plane, at, width) &&
           (rise <= TOUCHING_MM || (plane->is_joined[1] && holds_square(plane + 1, at, width)));
}
