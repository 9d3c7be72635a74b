/*
 * A point that is inside on one plane and outside on the next crosses the surface between them.
 * Such points form patches. Where a patch is a whole contour, the structure ends in a cap.
 * Otherwise the distances to the two contours share out the way, and the areas fix the volume: by
 * distances alone, a thin wall that shifts between planes would melt away.
 */
#include "filters/dose/solid.h"

#include <math.h>
#include <string.h>

enum { DOWN, UP };

/* A cone's tip fills a third of its slab, which is this much less than a half. */
static const double MOST_BULGE = 1.0 / 6;

/* Two estimates of one tip differ by up to this share of a step. */
static const double TIP_SLACK = 0.02;

struct crossing {
    int64_t at;
    double way; /* from the plane that holds the point, in mm */
};

struct walk {
    const vf_contour_stack *stack;
    vf_column_fn *visit;
    void *user;
    double *bottoms;  /* of the column that each point is in */
    uint8_t *pending; /* points that cross and are in no patch yet */
    GArray *patch;    /* of struct crossing */
};

/* The plane above or below, if the two slabs touch. */
static const vf_stack_plane *beside(const vf_stack_plane *plane, int side)
{
    return plane && plane->is_joined[side] ? plane + (side == UP ? 1 : -1) : NULL;
}

/* In mm, and negative outside. */
static double depth(const vf_contour_stack *stack, const vf_stack_plane *plane, int64_t at)
{
    const int64_t x = at % stack->size[0], y = at / stack->size[0];
    return (plane->inside[at] ? stack->step : -stack->step) *
           vf_plane_outline_distance(plane->outline, (double)x, (double)y);
}

/* Returns whether the patch borders on a point that `other` holds as well as `plane`. */
static bool gather_patch(struct walk *w, const vf_stack_plane *plane, const vf_stack_plane *other,
                         int64_t seed)
{
    const int64_t width = w->stack->size[0], steps[] = { -1, 1, -width, width };
    bool goes_on = false;
    g_array_append_vals(g_array_set_size(w->patch, 0), &(struct crossing){ seed }, 1);
    w->pending[seed] = 0;
    for (guint i = 0; i < w->patch->len; i++) {
        for (size_t s = 0; s < G_N_ELEMENTS(steps); s++) {
            const int64_t at = g_array_index(w->patch, struct crossing, i).at + steps[s];
            goes_on |= other && plane->inside[at] && other->inside[at];
            if (w->pending[at])
                g_array_append_vals(w->patch, &(struct crossing){ at }, 1);
            w->pending[at] = 0;
        }
    }
    return goes_on;
}

/*
 * How far beyond the last plane the point leaves a surface that narrows on as it did: along the
 * circle through its depths there and in two earlier planes. Infinite if it does not.
 */
static double way_out(const vf_contour_stack *stack, const vf_stack_plane *last,
                      const vf_stack_plane *second, const vf_stack_plane *third, int64_t at)
{
    if (!third)
        return INFINITY;
    const double own = depth(stack, last, at);
    const double z1 = -fabs(second->height - last->height), d1 = depth(stack, second, at) - own;
    if (d1 <= 0)
        return INFINITY;
    const double z2 = -fabs(third->height - last->height), d2 = depth(stack, third, at) - own;
    const double s1 = z1 * z1 + d1 * d1, s2 = z2 * z2 + d2 * d2;
    const double a = z1 * d2 - d1 * z2, b = d1 * s2 - s1 * d2;
    const double c = a * own * own - (s1 * z2 - z1 * s2) * own;
    const double q = -(b + copysign(sqrt(b * b - 4 * a * c), b)) / 2;
    return fmin(c / q >= 0 ? c / q : INFINITY, q / a >= 0 ? q / a : INFINITY);
}

/* A cap stays within its slab, unless four contours agree on a tip before the next plane. */
static void shape_cap(struct walk *w, const vf_stack_plane *plane, int side)
{
    const vf_contour_stack *stack = w->stack;
    const vf_stack_plane *second = beside(plane, !side), *third = beside(second, !side);
    struct crossing *patch = (struct crossing *)(void *)w->patch->data, *centre = patch;
    double deepest = -1, room = 2 * plane->thickness[side];
    if (!plane->is_joined[side] && plane != &stack->planes[side == UP ? stack->count - 1 : 0])
        room = fmin(room, fabs(plane[side == UP ? 1 : -1].height - plane->height) / 2);
    for (guint i = 0; i < w->patch->len; i++) {
        const double own = depth(stack, plane, patch[i].at);
        patch[i].way = way_out(stack, plane, second, third, patch[i].at);
        centre = own > deepest ? &patch[i] : centre;
        deepest = fmax(deepest, own);
    }
    const double again = way_out(stack, plane, third, beside(third, !side), centre->at);
    const bool has_tip =
        centre->way <= (1 + TIP_SLACK) * room && fabs(again - centre->way) <= TIP_SLACK * room;
    for (guint i = 0; i < w->patch->len; i++)
        patch[i].way =
            fmin(patch[i].way, has_tip ? fmin(centre->way, room) : plane->thickness[side]);
}

/* The second derivative of the area at a plane. NaN without a plane on each side. */
static double bend_of_area(const vf_stack_plane *plane)
{
    const vf_stack_plane *below = beside(plane, DOWN), *above = beside(plane, UP);
    if (!below || !above)
        return NAN;
    return 2 *
           ((above->area - plane->area) / (above->height - plane->height) -
            (plane->area - below->area) / (plane->height - below->height)) /
           (above->height - below->height);
}

/* The mean share of the way that gives the volume under a parabola through the areas. */
static double mean_share(const vf_contour_stack *stack, const vf_stack_plane *lower)
{
    const vf_stack_plane *upper = lower + 1;
    const double a = bend_of_area(lower), b = bend_of_area(upper);
    const double bend = isnan(a) ? b : a * b < 0 ? 0 : fabs(b) < fabs(a) ? b : a;
    const double way = upper->height - lower->height;
    int64_t crossing = 0;
    for (int64_t at = 0; at < stack->size[0] * stack->size[1]; at++)
        crossing += lower->inside[at] ^ upper->inside[at];
    const double bulge = -bend * way * way / 12 / (double)crossing;
    return isnan(bulge) ? 0.5 : 0.5 + CLAMP(bulge, -MOST_BULGE, MOST_BULGE);
}

static void shape_slope(struct walk *w, const vf_stack_plane *plane, const vf_stack_plane *other,
                        double wanted)
{
    struct crossing *patch = (struct crossing *)(void *)w->patch->data;
    double mean = 0;
    for (guint i = 0; i < w->patch->len; i++) {
        const double in = depth(w->stack, plane, patch[i].at);
        const double both = in - depth(w->stack, other, patch[i].at);
        patch[i].way = both > 0 ? in / both : 0.5;
        mean += patch[i].way / w->patch->len;
    }
    for (guint i = 0; i < w->patch->len; i++) {
        const double share = mean > wanted ? patch[i].way * wanted / mean
                                           : 1 - (1 - patch[i].way) * (1 - wanted) / (1 - mean);
        patch[i].way = share * fabs(other->height - plane->height);
    }
}

/* Starts the columns that come up into the plane, or ends those that go on above it. */
static void cross(struct walk *w, const vf_stack_plane *plane, int side, double share)
{
    const vf_stack_plane *other = beside(plane, side);
    const int64_t width = w->stack->size[0], points = width * w->stack->size[1];
    uint8_t *pending = w->pending;
    if (other) {
        const uint8_t *own = plane->inside, *others = other->inside;
        for (int64_t at = 0; at < points; at++)
            pending[at] = own[at] > others[at];
    } else {
        memcpy(pending, plane->inside, points);
    }
    for (const uint8_t *seed = pending; (seed = memchr(seed, 1, pending + points - seed));) {
        if (gather_patch(w, plane, other, seed - pending))
            shape_slope(w, plane, other, share);
        else
            shape_cap(w, plane, side);
        for (guint i = 0; i < w->patch->len; i++) {
            const struct crossing c = g_array_index(w->patch, struct crossing, i);
            if (side == DOWN)
                w->bottoms[c.at] = plane->height - c.way;
            else
                w->visit(w->user, c.at % width, c.at / width, w->bottoms[c.at],
                         plane->height + c.way);
        }
    }
}

void vf_visit_columns(const vf_contour_stack *stack, vf_column_fn *visit, void *user)
{
    const size_t points = (size_t)(stack->size[0] * stack->size[1]);
    g_autofree double *bottoms = g_new0(double, points);
    g_autofree uint8_t *pending = g_new0(uint8_t, points);
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(struct crossing));
    struct walk walk = { stack, visit, user, bottoms, pending, patch };
    double share = 0.5;
    for (size_t i = 0; i < stack->count; i++) {
        const vf_stack_plane *plane = &stack->planes[i];
        cross(&walk, plane, DOWN, share);
        share = plane->is_joined[UP] ? mean_share(stack, plane) : 0.5;
        cross(&walk, plane, UP, share);
    }
}
