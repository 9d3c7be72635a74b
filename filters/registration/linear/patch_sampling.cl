/* Reads an image between its voxels. Each lane works on a patch of its own. */

typedef VEC(float) lanes;

typedef struct {
    lanes x, y, z;
} triple;

/* A map is a float16 of four columns. */
#define TURNED(map, v) ((map).s0123 * (v).x + (map).s4567 * (v).y + (map).s89ab * (v).z)

INLINE triple mapped(float16 m, triple p)
{
    triple q = { m.s0 * p.x + m.s4 * p.y + m.s8 * p.z + m.sc,
                 m.s1 * p.x + m.s5 * p.y + m.s9 * p.z + m.sd,
                 m.s2 * p.x + m.s6 * p.y + m.sa * p.z + m.se };
    return q;
}

/* A slope along the axes that the map leads to, as one along those that it starts from. */
INLINE triple pulled_back(float16 m, triple g)
{
    triple q = { m.s0 * g.x + m.s1 * g.y + m.s2 * g.z, m.s4 * g.x + m.s5 * g.y + m.s6 * g.z,
                 m.s8 * g.x + m.s9 * g.y + m.sa * g.z };
    return q;
}

INLINE triple moved_by(triple p, float4 offset)
{
    triple q = { p.x + offset.x, p.y + offset.y, p.z + offset.z };
    return q;
}

INLINE triple load_triple(global const float *planes, int apart)
{
    triple p = { LOAD(float, planes), LOAD(float, planes + apart),
                 LOAD(float, planes + 2 * apart) };
    return p;
}

INLINE lanes within(lanes value, float most)
{
    return LESSER(SPLAT(float, most), GREATER(SPLAT(float, 0), value));
}

/* Two voxels that are neighbours along x. */
INLINE void fetch_pairs(global const float *image, VEC(int) at, lanes *left, lanes *right)
{
#if LANES == 1
    *left = image[at];
    *right = image[at + 1];
#else
    typedef ulong __attribute__((aligned(4))) pair;
#define PAIR(i) *(global const pair *)(image + (uint)at.s##i)
    float16 low = as_float16(
        (ulong8)(PAIR(0), PAIR(1), PAIR(2), PAIR(3), PAIR(4), PAIR(5), PAIR(6), PAIR(7)));
    float16 high = as_float16(
        (ulong8)(PAIR(8), PAIR(9), PAIR(a), PAIR(b), PAIR(c), PAIR(d), PAIR(e), PAIR(f)));
    *left = (float16)(low.even, high.even);
    *right = (float16)(low.odd, high.odd);
#endif
}

/* Linear, and NaN beyond the outer voxels. The slope is per voxel. */
INLINE lanes sample(global const float *image, int4 size, triple p, triple *slope)
{
    lanes x = within(p.x, size.x - 1), y = within(p.y, size.y - 1), z = within(p.z, size.z - 1);
    lanes beyond = (x - p.x) * (x - p.x) + (y - p.y) * (y - p.y) + (z - p.z) * (z - p.z);
    VEC(int) i = CONVERT(int, LESSER(x, SPLAT(float, size.x - 2)));
    VEC(int) j = CONVERT(int, LESSER(y, SPLAT(float, size.y - 2)));
    VEC(int) k = CONVERT(int, LESSER(z, SPLAT(float, GREATER(size.z - 2, 0))));
    x -= CONVERT(float, i);
    y -= CONVERT(float, j);
    z -= CONVERT(float, k);
    VEC(int) at = (k * size.y + j) * size.x + i;
    int up = size.z > 1 ? size.x * size.y : 0;
    lanes row[4], along[4];
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        lanes left, right;
        fetch_pairs(image + corner % 2 * size.x + corner / 2 * up, at, &left, &right);
        along[corner] = right - left;
        row[corner] = left + x * along[corner];
    }
    lanes low_x = along[0] + y * (along[1] - along[0]),
          high_x = along[2] + y * (along[3] - along[2]);
    lanes low_y = row[1] - row[0], high_y = row[3] - row[2];
    lanes low = row[0] + y * low_y, high = row[2] + y * high_y;
    slope->x = low_x + z * (high_x - low_x);
    slope->y = low_y + z * (high_y - low_y);
    slope->z = high - low;
    return beyond < 1e-4f ? low + z * slope->z : NAN;
}

/* The nearest voxel of a mask, or 1 if its size is 0. */
INLINE lanes mask_at(global const uchar *mask, int4 size, triple p)
{
    if (!size.x)
        return 1;
    VEC(int) i = CONVERT(int, within(p.x, size.x - 1) + 0.5f);
    VEC(int) j = CONVERT(int, within(p.y, size.y - 1) + 0.5f);
    VEC(int) k = CONVERT(int, within(p.z, size.z - 1) + 0.5f);
    LANES_OF(int) at = { (k * size.y + j) * size.x + i };
    LANES_OF(float) found;
    for (int lane = 0; lane < LANES; lane++)
        found.lane[lane] = mask[at.lane[lane]];
    return found.all;
}

/* Visits `count` tasks. A CPU's worker takes a run of them. */
#if GPU
#define FOR_EACH_TASK(task, count)                                                                 \
    for (int task = get_global_id(0); task < (count); task += get_global_size(0))
#else
#define FOR_EACH_TASK(task, count)                                                                 \
    for (int share_ = divide_up(count, get_global_size(0)), task = get_global_id(0) * share_,      \
             end_ = LESSER(count, task + share_);                                                  \
         task < end_; task++)
#endif
