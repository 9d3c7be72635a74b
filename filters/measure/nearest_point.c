/* A branch is a stretch of the array. Its middle point divides it, so the tree needs no links. */
#include "filters/measure/nearest_point.h"

#include <glib.h>
#include <math.h>

enum { LEAF_POINTS = 16 };

static int longest_axis(const vf_point *points, size_t count, const double spacing[3])
{
    int longest = 0;
    double most = -1;
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = INT32_MAX, high = 0;
        for (size_t i = 0; i < count; i++) {
            low = MIN(low, points[i].index[axis]);
            high = MAX(high, points[i].index[axis]);
        }
        if ((high - low) * spacing[axis] > most) {
            most = (high - low) * spacing[axis];
            longest = axis;
        }
    }
    return longest;
}

/* Hoare's selection: no point before the middle one lies above it, and none after it below. */
static void put_median_in_middle(vf_point *points, ptrdiff_t count, int axis)
{
    for (ptrdiff_t first = 0, last = count - 1, middle = count / 2; first < last;) {
        int32_t pivot = points[middle].index[axis];
        ptrdiff_t up = first, down = last;
        while (up <= down) {
            while (points[up].index[axis] < pivot)
                up++;
            while (points[down].index[axis] > pivot)
                down--;
            if (up <= down) {
                vf_point held = points[up];
                points[up++] = points[down];
                points[down--] = held;
            }
        }
        first = down < middle ? up : first;
        last = middle < up ? down : last;
    }
}

static void divide(vf_point *points, size_t count, const double spacing[3])
{
    if (count <= LEAF_POINTS)
        return;
    int axis = longest_axis(points, count, spacing);
    size_t middle = count / 2;
    put_median_in_middle(points, (ptrdiff_t)count, axis);
    points[middle].split_axis = axis;
    divide(points, middle, spacing);
    divide(points + middle + 1, count - middle - 1, spacing);
}

vf_point_tree vf_point_tree_make(vf_point *points, size_t count, const double spacing[3])
{
    divide(points, count, spacing);
    return (vf_point_tree){ points, count, spacing, points };
}

struct search {
    vf_point_tree *tree;
    const vf_point *from;
    double least;   /* squared, as are the gaps */
    double gaps[3]; /* from the query to the branch at hand, along each axis */
};

static double squared_gap(const struct search *s, const vf_point *point, int axis)
{
    double gap = (point->index[axis] - s->from->index[axis]) * s->tree->spacing[axis];
    return gap * gap;
}

static void consider(struct search *s, const vf_point *point)
{
    double squared = squared_gap(s, point, 0) + squared_gap(s, point, 1) + squared_gap(s, point, 2);
    if (squared < s->least) {
        s->least = squared;
        s->tree->last_found = point;
    }
}

static void visit(struct search *s, const vf_point *points, size_t count)
{
    if (s->gaps[0] + s->gaps[1] + s->gaps[2] >= s->least)
        return;
    if (count <= LEAF_POINTS) {
        for (size_t i = 0; i < count; i++)
            consider(s, &points[i]);
        return;
    }
    const vf_point *middle = points + count / 2, *halves[2] = { points, middle + 1 };
    size_t counts[2] = { count / 2, count - count / 2 - 1 };
    int axis = middle->split_axis, near = s->from->index[axis] > middle->index[axis];
    consider(s, middle);
    visit(s, halves[near], counts[near]);
    double outer_gap = s->gaps[axis];
    s->gaps[axis] = squared_gap(s, middle, axis);
    visit(s, halves[!near], counts[!near]);
    s->gaps[axis] = outer_gap;
}

double vf_point_tree_distance(vf_point_tree *tree, const vf_point *from)
{
    struct search s = { tree, from, INFINITY };
    if (tree->count > 0) {
        consider(&s, tree->last_found);
        visit(&s, tree->points, tree->count);
    }
    return sqrt(s.least);
}
