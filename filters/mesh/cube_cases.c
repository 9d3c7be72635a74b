/*
 * The surface meets each face of a cube in segments that depend on that face's corners alone, so
 * neighbouring cubes always fit. The segments join into loops, and each loop becomes a fan.
 */
#include "filters/mesh/cube_cases.h"

#include <glib.h>

enum { EDGES = 12, NO_EDGE = -1 };

/* The lower and the higher of the two other axes. */
static const int other_axes[3][2] = { { 1, 2 }, { 0, 2 }, { 0, 1 } };

static int edge_between(int corner, int other)
{
    int axis = (corner ^ other) / 2;
    return 4 * axis + (corner >> other_axes[axis][0] & 1) + 2 * (corner >> other_axes[axis][1] & 1);
}

/* Twice that coordinate of the edge's middle: 0, 1 or 2. */
static int edge_place(int edge, int axis)
{
    return axis == edge / 4 ? 1 : 2 * (edge >> (axis == other_axes[edge / 4][1]) & 1);
}

/*
 * Walking anticlockwise round a face, a segment leads from where the walk goes inside to where it
 * next comes out. So two inside corners on a diagonal stay apart.
 */
static void link_face(int inside, int axis, int side, int next[EDGES])
{
    int u = 1 << (axis + 2 - side) % 3, v = 1 << (axis + 1 + side) % 3, base = side << axis;
    int ring[4] = { base, base | u, base | u | v, base | v };
    for (int from = 0; from < 4; from++) {
        int last = (from + 1) % 4;
        if (inside >> ring[from] & 1 || !(inside >> ring[last] & 1))
            continue;
        int entry = edge_between(ring[from], ring[last]);
        while (inside >> ring[(last + 1) % 4] & 1)
            last = (last + 1) % 4;
        next[entry] = edge_between(ring[last], ring[(last + 1) % 4]);
    }
}

/* The squared length. A chord within a face is barred: the next cube might draw it too. */
static int chord_cost(int edge, int other)
{
    enum { BARRED = 1000 };
    int cost = 0;
    for (int axis = 0; axis < 3; axis++) {
        int place = edge_place(edge, axis), step = edge_place(other, axis) - place;
        cost += step == 0 && place != 1 ? BARRED : step * step;
    }
    return cost;
}

static int cheapest_apex(const int *loop, int length)
{
    int apex = 0, least = G_MAXINT;
    for (int at = 0; at < length; at++) {
        int cost = 0;
        for (int step = 2; step < length - 1; step++)
            cost += chord_cost(loop[at], loop[(at + step) % length]);
        if (cost < least) {
            least = cost;
            apex = at;
        }
    }
    return apex;
}

/* No case has more than five triangles, which just fill the bits. */
static uint64_t add_triangle(uint64_t packed, int first, int second, int third)
{
    return (packed | (uint64_t)(first | second << 4 | third << 8) << (4 + 12 * (packed & 15))) + 1;
}

static uint64_t derive_case(int inside, bool mirrored)
{
    int next[EDGES];
    for (int edge = 0; edge < EDGES; edge++)
        next[edge] = NO_EDGE;
    for (int face = 0; face < 6; face++)
        link_face(inside, face / 2, face % 2, next);

    uint64_t packed = 0;
    for (int start = 0; start < EDGES; start++) {
        int loop[EDGES], length = 0;
        for (int edge = start; next[edge] != NO_EDGE; length++) {
            loop[length] = edge;
            edge = next[edge];
            next[loop[length]] = NO_EDGE;
        }
        int apex = cheapest_apex(loop, length);
        for (int step = 1; step < length - 1; step++)
            packed = add_triangle(packed, loop[apex], loop[(apex + step + mirrored) % length],
                                  loop[(apex + step + !mirrored) % length]);
    }
    return packed;
}

static void *derive_cases(void *tables)
{
    for (int i = 0; i < 2 * VF_CUBE_CASES; i++)
        ((uint64_t *)tables)[i] = derive_case(i % VF_CUBE_CASES, i >= VF_CUBE_CASES);
    return tables;
}

const uint64_t *vf_cube_cases(bool mirrored)
{
    static uint64_t tables[2 * VF_CUBE_CASES];
    static GOnce once = G_ONCE_INIT;
    g_once(&once, derive_cases, tables);
    return tables + (mirrored ? VF_CUBE_CASES : 0);
}
