/*
 * Whitaker's sparse field, without its lists. The field is negative inside and counts voxels. One
 * pass advances the values within half a voxel of the surface, and the next rebuilds the others
 * from their neighbours. A tile sleeps while nothing that it reads changes.
 */
#define FARTHEST 3.0f
/* Smaller changes are dropped, so that the surface comes to rest. */
#define LEAST_CHANGE 1e-4f

typedef VEC(float) floats;

/* Steps to the neighbours, which at the border are the voxel itself. */
typedef struct {
    MASK(float) has_left, has_right;
    long up, down, front, back;
} steps;

INLINE floats magnitude(floats v)
{
    return GREATER(v, -v);
}

INLINE floats left_of(global const float *p, steps s)
{
    return s.has_left ? LOAD(float, p - 1) : LOAD(float, p);
}

INLINE floats right_of(global const float *p, steps s)
{
    return s.has_right ? LOAD(float, p + 1) : LOAD(float, p);
}

INLINE floats across_x(global const float *p, steps s)
{
    return right_of(p, s) - left_of(p, s);
}

INLINE void load_neighbours(global const float *p, steps s, floats before[3], floats after[3])
{
    before[0] = left_of(p, s);
    after[0] = right_of(p, s);
    before[1] = LOAD(float, p + s.up);
    after[1] = LOAD(float, p + s.down);
    before[2] = LOAD(float, p + s.front);
    after[2] = LOAD(float, p + s.back);
}

/* A neighbour counts as no more than `deepest` on the other side of the surface. */
INLINE floats rebuild(global const float *p, steps s, float deepest)
{
    floats own = LOAD(float, p), before[3], after[3];
    floats side = own < 0 ? SPLAT(float, -1) : SPLAT(float, 1), nearest = FARTHEST - 1;
    load_neighbours(p, s, before, after);
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        nearest = LESSER(nearest, side * before[axis]);
        nearest = LESSER(nearest, side * after[axis]);
    }
    return side * own <= 0.5f ? own : side * (GREATER(nearest, SPLAT(float, -deepest)) + 1);
}

/* The sum of the principal curvatures times the gradient's length. */
INLINE floats bending(global const float *p, steps s, const float per_mm[3], const floats slope[3],
                      const floats second[3])
{
    floats xy = across_x(p + s.down, s) - across_x(p + s.up, s);
    floats xz = across_x(p + s.back, s) - across_x(p + s.front, s);
    floats yz = LOAD(float, p + s.down + s.back) - LOAD(float, p + s.up + s.back) -
                LOAD(float, p + s.down + s.front) + LOAD(float, p + s.up + s.front);
    floats xx = slope[0] * slope[0], yy = slope[1] * slope[1], zz = slope[2] * slope[2];
    floats mixed = slope[0] * slope[1] * xy * (per_mm[0] * per_mm[1]) +
                   slope[0] * slope[2] * xz * (per_mm[0] * per_mm[2]) +
                   slope[1] * slope[2] * yz * (per_mm[1] * per_mm[2]);
    return (second[0] * (yy + zz) + second[1] * (xx + zz) + second[2] * (xx + yy) - mixed / 2) /
           (xx + yy + zz + 1e-12f);
}

INLINE floats advance(global const float *p, global const float *speeds, steps s, float4 scale,
                      float time_step, float curvature)
{
    floats own = LOAD(float, p);
    MASK(float) is_active = magnitude(own) <= 0.5f;
    if (!ANY(is_active))
        return own;

    float per_mm[3] = { scale.x, scale.y, scale.z };
    floats before[3], after[3], speed_before[3], speed_after[3], slope[3], second[3];
    load_neighbours(p, s, before, after);
    load_neighbours(speeds, s, speed_before, speed_after);
    floats speed = LOAD(float, speeds), speed_change = 0, steepness = 1e-6f;
    floats outward_squares = 0, inward_squares = 0;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        floats fall_before = own - before[axis], fall_after = own - after[axis];
        slope[axis] = (fall_before - fall_after) * (per_mm[axis] / 2);
        second[axis] = -(fall_before + fall_after) * (per_mm[axis] * per_mm[axis]);

        /* Upwind: the surface comes from below when it grows, and from above when it shrinks. */
        floats fall = GREATER(GREATER(fall_before, fall_after), SPLAT(float, 0));
        floats rise = -LESSER(LESSER(fall_before, fall_after), SPLAT(float, 0));
        outward_squares += fall * fall * (per_mm[axis] * per_mm[axis]);
        inward_squares += rise * rise * (per_mm[axis] * per_mm[axis]);

        /* The speed is read on the surface, not at the voxel, or the surface would never settle. */
        floats towards = own < 0 ? rise : fall;
        MASK(float) lies_before = own < 0 ? fall_before < fall_after : fall_before > fall_after;
        speed_change += towards * ((lies_before ? speed_before[axis] : speed_after[axis]) - speed);
        steepness += towards * towards;
    }
    speed += speed_change * magnitude(own) / GREATER(steepness, SPLAT(float, 0.25f));

    floats change = time_step * (curvature * bending(p, s, per_mm, slope, second) -
                                 speed * sqrt(speed > 0 ? outward_squares : inward_squares));
    change = LESSER(GREATER(change, SPLAT(float, -0.5f)), SPLAT(float, 0.5f));
    return is_active & (magnitude(change) >= LEAST_CHANGE) ? own + change : own;
}

INLINE void wake_around(global int *awake, int4 place, int4 counts, int pass)
{
    for (int z = GREATER(place.z - 1, 0); z <= LESSER(place.z + 1, counts.z - 1); z++) {
        for (int y = GREATER(place.y - 1, 0); y <= LESSER(place.y + 1, counts.y - 1); y++) {
            for (int x = GREATER(place.x - 1, 0); x <= LESSER(place.x + 1, counts.x - 1); x++)
                awake[voxel_index(counts, x, y, z)] = pass;
        }
    }
}

/* `awake` holds, for even and for odd passes, the last one in which each tile has to run. */
kernel void evolve(int step, int pass, int4 size, int4 extent, float4 per_mm, float time_step,
                   float curvature, global const float *restrict speeds,
                   global const float *restrict from, global float *restrict to, global int *awake,
                   global int *last_change, global uchar *restrict out)
{
    extent.w = 1;
    int4 counts = (size + extent - 1) / extent;
    int tiles = tile_count(size, extent), share = divide_up(tiles, get_num_groups(0));
    int first = get_group_id(0) * share, end = LESSER(first + share, tiles);
    long slice = (long)size.x * size.y;
    /* The first pass of each kind cannot rely on what `to` holds. */
    bool runs_all = step == FINISH || pass <= SETTLING_PASSES + 1;
    for (int tile = first; tile < end; tile++) {
        if (!runs_all && awake[pass % 2 * tiles + tile] != pass)
            continue;
        box b = tile_box(tile, size, extent);
        MASK(float) changed = 0;
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long at = SLACK + voxel_index(size, x, y, z);
            if (step == FINISH) {
                STORE_PART(uchar, out + at - SLACK, WHERE(uchar, LOAD(float, from + at) < 0, 1, 0),
                           size.x - x);
                continue;
            }
            steps s = { x + LANE_INDEX > 0, x + LANE_INDEX<size.x - 1, y> 0 ? -size.x : 0,
                        y < size.y - 1 ? size.x : 0, z > 0 ? -slice : 0,
                        z < size.z - 1 ? slice : 0 };
            floats value = step == ADVANCE
                               ? advance(from + at, speeds + at, s, per_mm, time_step, curvature)
                               : rebuild(from + at, s, pass < SETTLING_PASSES ? 0.501f : 0.99f);
            changed |= (value != LOAD_PART(float, to + at, size.x - x)) & (x + LANE_INDEX < size.x);
            STORE_PART(float, to + at, value, size.x - x);
        }
        if (ANY(changed)) {
            wake_around(awake + (pass + 1) % 2 * tiles, b.start / extent, counts, pass + 1);
            if (*last_change != pass)
                *last_change = pass;
        }
    }
}
