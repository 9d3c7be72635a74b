/*
 * The gamma index by branch and bound. Between eight voxels the dose is a cell of one trilinear
 * polynomial. Its linear part, give or take the rest, bounds gamma from below, and any point of it
 * bounds gamma from above. A cell that could hold a better point is cut into eight.
 *
 * Lengths are in units of the distance criterion, from the reference voxel. Doses are in units of
 * the dose criterion, less the reference dose. So gamma squared is a plain sum of squares.
 */

/* Which side each lane is on. */
#define UPPER_X ((int8)(0, 1, 0, 1, 0, 1, 0, 1))
#define UPPER_Y ((int8)(0, 0, 1, 1, 0, 0, 1, 1))
#define UPPER_Z ((int8)(0, 0, 0, 0, 1, 1, 1, 1))

typedef LANES_OF(float) eight;

/* Eight cells of one size. Term i multiplies the coordinates, -1 to 1, whose bits are set in i. */
typedef struct {
    eight terms[8], centre[3], least;
    float reach[3], per_reach[3]; /* from the centre to a face; both 0 along an axis of one voxel */
} cells;

INLINE int8 upper_side(int axis)
{
    return axis == 0 ? UPPER_X : axis == 1 ? UPPER_Y : UPPER_Z;
}

INLINE float8 within_cell(float8 t)
{
    return LESSER(GREATER(t, SPLAT(float, -1)), SPLAT(float, 1));
}

INLINE float8 magnitude(float8 v)
{
    return REINTERPRET(float, REINTERPRET(int, v) & INT_MAX);
}

/* The best point of a linear cell is the nearest one, pulled down the slope by its own residual. */
typedef struct {
    float8 nearest[3], pull[3], slope[3], offset;
} linear_cells;

INLINE float8 pulled(const linear_cells *l, int axis, float8 residual)
{
    return within_cell(l->nearest[axis] - residual * l->pull[axis]);
}

/* Falls as the residual grows, and is 0 at the best point. */
INLINE float8 excess(const linear_cells *l, float8 residual)
{
    float8 sum = l->offset - residual;
    UNROLL
    for (int axis = 0; axis < 3; axis++)
        sum += l->slope[axis] * pulled(l, axis, residual);
    return sum;
}

/* The excess is a straight line between the residuals at which the point meets a face. */
INLINE float8 best_residual(const linear_cells *l)
{
    const float8 none = 0, at_none = excess(l, none);
    float8 low = none, at_low = at_none, high = at_none, at_high = excess(l, high);
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        float8 per_pull = 1 / l->pull[axis];
        UNROLL
        for (int face = -1; face <= 1; face += 2) {
            float8 bend = (l->nearest[axis] + (float)face) * per_pull, at_bend = excess(l, bend);
            low = at_bend > 0 ? GREATER(low, bend) : low;
            at_low = at_bend > 0 ? LESSER(at_low, at_bend) : at_low;
            high = at_bend <= 0 ? LESSER(high, bend) : high;
            at_high = at_bend <= 0 ? GREATER(at_high, at_bend) : at_high;
        }
    }
    return at_none > 0 ? low + (high - low) * (at_low / (at_low - at_high)) : none;
}

/* Gives the terms of the same polynomials about a point `shift` along one axis. */
INLINE void recentre(float8 k[8], int axis, float8 shift)
{
    UNROLL
    for (int i = 0; i < 8; i++) {
        if (i >> axis & 1)
            k[i ^ 1 << axis] += shift * k[i];
    }
}

/* The squares of the distance and of gamma, at the point that a residual pulls to. */
INLINE float8 try_point(const cells *c, const linear_cells *l, float8 residual, float8 *squared)
{
    const eight *k = c->terms;
    float8 t[3];
    *squared = 0;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        t[axis] = pulled(l, axis, residual);
        float8 way = c->centre[axis].all + c->reach[axis] * t[axis];
        *squared += way * way;
    }
    float8 dose = k[0].all + t[0] * k[1].all + t[1] * (k[2].all + t[0] * k[3].all) +
                  t[2] * (k[4].all + t[0] * k[5].all + t[1] * (k[6].all + t[0] * k[7].all));
    return *squared + dose * dose;
}

/* Sets the lower bounds of the cells that exist, and returns the least square that it came upon. */
INLINE float bound(cells *c, int8 exists, float best)
{
    linear_cells l;
    float8 k[8], middle[3], extent[3];
    UNROLL
    for (int i = 0; i < 8; i++)
        k[i] = c->terms[i].all;
    /* Only points nearer than the best gamma matter, and over fewer points the dose is straighter.
     */
    const float radius = sqrt(best);
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        l.nearest[axis] = -c->per_reach[axis] * c->centre[axis].all;
        float8 low = within_cell(l.nearest[axis] - radius * c->per_reach[axis]);
        float8 high = within_cell(l.nearest[axis] + radius * c->per_reach[axis]);
        middle[axis] = (low + high) / 2;
        extent[axis] = (high - low) / 2;
        recentre(k, axis, middle[axis]);
    }
    const float8 bent = extent[0] * (magnitude(k[3]) * extent[1] + magnitude(k[5]) * extent[2]) +
                        extent[1] * extent[2] * (magnitude(k[6]) + magnitude(k[7]) * extent[0]);
    float8 at_centre = k[0], at_nearest = k[0];
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        at_centre -= k[1 << axis] * middle[axis];
        at_nearest += k[1 << axis] * (within_cell(l.nearest[axis]) - middle[axis]);
    }
    const float8 side = at_nearest < 0 ? SPLAT(float, -1) : SPLAT(float, 1);
    float8 stiffness = 1;
    l.offset = side * at_centre - bent;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        l.slope[axis] = side * k[1 << axis];
        l.pull[axis] = l.slope[axis] * (c->per_reach[axis] * c->per_reach[axis]);
        stiffness += l.slope[axis] * l.pull[axis];
    }

    /* The bound's own point stops short by the bend, so a plain step down the slope is tried too.
     */
    float8 residual = best_residual(&l), squared;
    const float8 by_step = try_point(c, &l, magnitude(at_nearest) / stiffness, &squared);
    const float8 by_bound = try_point(c, &l, residual, &squared);
    /* By duality this is a bound for any residual, so an inexact one does no harm. */
    const float8 least = squared + residual * (residual + 2 * excess(&l, residual));
    c->least.all = exists ? least : SPLAT(float, INFINITY);

    const float8 found =
        exists ? LESSER(LESSER(SPLAT(float, best), by_step), by_bound) : SPLAT(float, best);
    const float4 of_four = LESSER(found.lo, found.hi);
    const float2 of_two = LESSER(of_four.lo, of_four.hi);
    return LESSER(of_two.x, of_two.y);
}

/* The eighths of one cell. Returns which of them exist. */
INLINE int8 cut(const cells *whole, int lane, cells *parts)
{
    float8 k[8];
    int8 exists = -1;
    UNROLL
    for (int i = 0; i < 8; i++)
        k[i] = whole->terms[i].lane[lane];
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        float8 shift = CONVERT(float, upper_side(axis)) - 0.5f;
        recentre(k, axis, shift);
        parts->centre[axis].all = whole->centre[axis].lane[lane] + shift * whole->reach[axis];
        parts->reach[axis] = whole->reach[axis] / 2;
        parts->per_reach[axis] = whole->per_reach[axis] * 2;
        exists &= upper_side(axis) <= (whole->reach[axis] > 0);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        parts->terms[i].all = k[i] / (float)(1 << ((i & 1) + (i >> 1 & 1) + (i >> 2)));
    return exists;
}

/* The cells that meet at the voxel `middle`, which may lie outside. Returns which of them exist. */
INLINE int8 load_block(global const IN *in, const int size[3], const int middle[3],
                       const float at[3], const float step[3], float dose, float per_dose, cells *c)
{
    int index[3][3];
    int8 exists = -1;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        UNROLL
        for (int i = 0; i < 3; i++)
            index[axis][i] = clamp_index(middle[axis] - 1 + i, size[axis]);
        int8 first = middle[axis] - 1 + upper_side(axis);
        float to_centre = size[axis] > 1 ? 0.5f : 0;
        exists &= (first >= 0) & (first < GREATER(size[axis] - 1, 1));
        c->centre[axis].all = (CONVERT(float, first) + to_centre - at[axis]) * step[axis];
        c->reach[axis] = to_centre * step[axis];
        c->per_reach[axis] = 4 * to_centre / step[axis];
    }
    float v[27];
    UNROLL
    for (int i = 0; i < 27; i++)
        v[i] = (float)
            in[((long)index[2][i / 9] * size[1] + index[1][i / 3 % 3]) * size[0] + index[0][i % 3]];
    eight *k = c->terms;
    UNROLL
    for (int i = 0; i < 8; i++) {
        const float *p = v + (i & 1) + 3 * (i >> 1 & 1) + 9 * (i >> 2);
        k[i].all =
            ((float8)(p[0], p[1], p[3], p[4], p[9], p[10], p[12], p[13]) - dose) * (per_dose / 8);
    }
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        UNROLL
        for (int i = 0; i < 8; i++) {
            if (i >> axis & 1) {
                float8 lower = k[i ^ 1 << axis].all;
                k[i ^ 1 << axis].all += k[i].all;
                k[i].all -= lower;
            }
        }
    }
    return exists;
}
