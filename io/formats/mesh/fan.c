#include "io/formats/mesh/fan.h"

#include <stdbool.h>

enum { MOST_TRIES = 64 }; /* each takes a pass over the polygon */

struct polygon {
    const double *points, *corners;
    int64_t count;
};

static const double *corner_of(const struct polygon *p, int64_t corner)
{
    return p->points + 3 * (int64_t)p->corners[corner % p->count];
}

/* Adds the normal, as long as twice the area, of triangle `index` of a fan. */
static void add_normal(const struct polygon *p, int64_t apex, int64_t index, double normal[3])
{
    const double *a = corner_of(p, apex), *b = corner_of(p, apex + index + 1),
                 *c = corner_of(p, apex + index + 2);
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] += (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
}

/* A triangle outside the polygon faces the other way. The slack is for corners on a line. */
static bool stays_inside(const struct polygon *p, int64_t apex, const double whole[3])
{
    double slack = 1e-5 * (whole[0] * whole[0] + whole[1] * whole[1] + whole[2] * whole[2]);
    for (int64_t index = 0; index < p->count - 2; index++) {
        double part[3] = { 0 };
        add_normal(p, apex, index, part);
        if (part[0] * whole[0] + part[1] * whole[1] + part[2] * whole[2] < -slack)
            return false;
    }
    return true;
}

int64_t vf_find_fan_apex(const double *points, const double *corners, int64_t count)
{
    const struct polygon p = { points, corners, count };
    double whole[3] = { 0 };
    for (int64_t index = 0; index < count - 2; index++)
        add_normal(&p, 0, index, whole);
    for (int64_t apex = 0; apex < count && apex < MOST_TRIES; apex++)
        if (stays_inside(&p, apex, whole))
            return apex;
    return -1;
}
