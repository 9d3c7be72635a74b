/*
 * Positions have 32 bits on each side of the point: float32 is too coarse on a long axis, and not
 * every device has float64. A row of the map holds the steps for x, y and z, and the start.
 */
#define HALF (1L << 31)
#define TIE_BIAS (1L << 12) /* more than the rounding of the steps, so that ties go up */

/* Fractions are rounded to float32's 24 bits. */
#if GPU
INLINE place place_of(VEC(long) position)
{
    VEC(long) rounded = position + 128;
    place p = { CONVERT(int, rounded >> 32), CONVERT(int, (position + HALF + TIE_BIAS) >> 32),
                CONVERT(float, CONVERT(int, rounded >> 8) & 0xffffff) * 0x1p-24f };
    return p;
}
#else
/* The same in 32-bit lanes. Taken apart as floats, the halves cost one shuffle each. */
INLINE place place_of(VEC(long) position)
{
    union {
        VEC(long) all;
        VEC(float) part[2];
    } rounded = { position + 128 };
    VEC(int) before = REINTERPRET(int, (VEC(float))(rounded.part[0].odd, rounded.part[1].odd));
    VEC(uint) beyond = REINTERPRET(uint, (VEC(float))(rounded.part[0].even, rounded.part[1].even));
    place p = { before, beyond >= (uint)(HALF - TIE_BIAS + 128) ? before + 1 : before,
                CONVERT(float, REINTERPRET(int, beyond >> 8)) * 0x1p-24f };
    return p;
}
#endif

INLINE VEC(long) position_along(long4 map, int x, int y, int z)
{
    return map.x * x + map.y * y + map.z * z + map.w + map.x * CONVERT(long, LANE_INDEX);
}

/* A bound is the input's size, or one more if its far face counts as inside. */
INLINE MASK(int) is_within(place p, int bound)
{
    return REINTERPRET(uint, p.nearest) < (uint)bound;
}

#if GPU
/* A GPU gains by overlapping several loads, and that needs code without branches between them. */
#define AT_ONCE (METHOD == NEAREST && IN_COMPONENTS == 1 ? 8 : 1)

INLINE OUT mended_sample(global const IN *restrict in, global const OUT *original, int4 size,
                         place x, place y, place z)
{
    OUT value = sample(in, size, x, y, z);
#if MENDS_GAPS
    if (IS_GAP(value))
        value = beside_gap(original, size, (int4)(x.before, y.before, z.before, 0),
                           (float4)(x.fraction, y.fraction, z.fraction, 0));
#endif
    return value;
}

/* For an image of one component. */
INLINE OUT value_at(global const IN *restrict in, global const OUT *original, int4 size,
                    int4 bounds, long x, long y, long z, OUT outside)
{
    place px = place_of(x), py = place_of(y), pz = place_of(z);
    int inside = is_within(px, bounds.x) & is_within(py, bounds.y) & is_within(pz, bounds.z);
    if (AT_ONCE == 1 && !inside)
        return outside;
    OUT value = mended_sample(in, original, size, px, py, pz);
    return WHERE(OUT, inside, value, outside);
}

/* The functions of gather_queue.cl, so that one kernel serves both schedules. Nothing waits. */
typedef struct {
    global const IN *in;
    global const OUT *original;
    OUT outside;
} queue;

INLINE void start_queue(queue *q, global const IN *in, global const OUT *original, int4 size,
                        OUT outside)
{
    q->in = in;
    q->original = original;
    q->outside = outside;
}

INLINE void enqueue(queue *q, int4 size, int4 bounds, global OUT *to, int count, long x, long y,
                    long z, int sound)
{
#if IN_COMPONENTS == 1
    OUT value = value_at(q->in, q->original, size, bounds, x, y, z, q->outside);
    *to = sound ? value : q->outside;
#else
    place px = place_of(x), py = place_of(y), pz = place_of(z);
    int inside =
        sound & is_within(px, bounds.x) & is_within(py, bounds.y) & is_within(pz, bounds.z);
    FOR_EACH_BUNDLE(first) {
        OUT values[BUNDLE];
        UNROLL
        for (int c = 0; c < BUNDLE; c++)
            values[c] = q->outside;
        if (inside) {
            EACH_OF_BUNDLE
            for (int c = 0; c < BUNDLE; c++)
                values[c] =
                    mended_sample(q->in + first + c, q->original + first + c, size, px, py, pz);
        }
        UNROLL
        for (int c = 0; c < BUNDLE; c++)
            to[first + c] = values[c];
    }
#endif
}

INLINE void flush(queue *q)
{
}

kernel void gather(global const IN *restrict in, global const OUT *original,
                   global OUT *restrict out, int4 in_size, int4 bounds, int4 size, int4 extent,
                   long4 map_x, long4 map_y, long4 map_z, OUT outside, global int *ticket,
                   global REAL *unused)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        int last_z = b.end.z - 1;
        b.end.z = b.start.z + 1;
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            VEC(long) at_x = position_along(map_x, x, y, z), at_y = position_along(map_y, x, y, z),
                      at_z = position_along(map_z, x, y, z);
            global OUT *to = out + voxel_index(size, x, y, z) * IN_COMPONENTS;
            /* A work-item goes through the tile's slices. */
#if IN_COMPONENTS > 1
            queue q;
            start_queue(&q, in, original, in_size, outside);
            for (int slice = z; slice <= last_z; slice++) {
                enqueue(&q, in_size, bounds, to, 1, at_x, at_y, at_z, -1);
                at_x += map_x.z;
                at_y += map_y.z;
                at_z += map_z.z;
                to += (long)size.x * size.y * IN_COMPONENTS;
            }
#else
#if METHOD == LINEAR /* a tenth faster on NVIDIA, whose compiler finds the loop just too long */
#pragma unroll 2
#endif
            for (int first = z; first <= last_z; first += AT_ONCE) {
                OUT values[AT_ONCE];
                UNROLL
                for (int i = 0; i < AT_ONCE; i++, at_x += map_x.z, at_y += map_y.z, at_z += map_z.z)
                    values[i] = value_at(in, original, in_size, bounds, at_x, at_y, at_z, outside);
                UNROLL
                for (int i = 0; i < AT_ONCE; i++, to += (long)size.x * size.y) {
                    if (first + i <= last_z)
                        *to = values[i];
                }
            }
#endif
        }
    }
}
#endif
