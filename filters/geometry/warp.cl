/* Follows gather.cl. A shift of this many voxels cannot overflow a position. */
#define FARTHEST_SHIFT 0x1p29f

/* The components of `count` or LANES displacements. */
INLINE void load_displacements(global const FIELD *restrict field, int count, VEC(float) lps[3])
{
    LANES_OF(float) woven[COMPONENTS], apart[3];
    apart[2].all = 0;
    UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        woven[c].all = CONVERT(float, LOAD_PART(FIELD, field + c * LANES,
                                                LESSER(count, LANES) * COMPONENTS - c * LANES));
    UNROLL
    for (int i = 0; i < COMPONENTS * LANES; i++)
        apart[i % COMPONENTS].lane[i / COMPONENTS] = woven[i / LANES].lane[i % LANES];
    UNROLL
    for (int c = 0; c < 3; c++)
        lps[c] = apart[c].all;
}

INLINE MASK(int) is_sound(VEC(float) shift)
{
    return (shift > -FARTHEST_SHIFT) & (shift < FARTHEST_SHIFT);
}

/* In two parts, because few CPUs convert vectors of floats to 64 bits. */
INLINE VEC(long) in_fixed_point(VEC(float) shift, MASK(int) sound)
{
    shift = WHERE(float, sound, shift, 0);
    VEC(int) whole = CONVERT(int, shift);
    VEC(int) fraction = CONVERT(int, (shift - CONVERT(float, whole)) * 0x1p30f);
    return CONVERT(long, whole) * (1L << 32) + CONVERT(long, fraction) * 4;
}

/* `per_mm` starts with the 3 x 3 matrix from a displacement to the input's voxels. */
kernel void warp(global const IN *restrict in, global const OUT *original,
                 global const FIELD *restrict field, global OUT *restrict out, int4 in_size,
                 int4 size, int4 extent, long4 map_x, long4 map_y, long4 map_z, float16 per_mm,
                 OUT outside, global int *ticket)
{
#if !GPU
    queue q;
    start_queue(&q, in, original, in_size, outside);
#endif
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long at = voxel_index(size, x, y, z);
            VEC(float) lps[3];
            load_displacements(field + at * COMPONENTS, size.x - x, lps);
            VEC(float) l = lps[0], p = lps[1], s = lps[2];
            VEC(float) dx = per_mm.s0 * l + per_mm.s1 * p + per_mm.s2 * s,
                       dy = per_mm.s3 * l + per_mm.s4 * p + per_mm.s5 * s,
                       dz = per_mm.s6 * l + per_mm.s7 * p + per_mm.s8 * s;
            MASK(int) sound = is_sound(dx) & is_sound(dy) & is_sound(dz);
            VEC(long) at_x = position_along(map_x, x, y, z) + in_fixed_point(dx, sound),
                      at_y = position_along(map_y, x, y, z) + in_fixed_point(dy, sound),
                      at_z = position_along(map_z, x, y, z) + in_fixed_point(dz, sound);
#if GPU
            OUT value = value_at(in, original, in_size, in_size, at_x, at_y, at_z, outside);
            out[at] = sound ? value : outside;
#else
            UNROLL
            for (int c = 0; c < COMPONENTS; c++)
                PREFETCH(field + (at + size.x) * COMPONENTS + c * LANES);
            enqueue(&q, in_size, in_size, out + at, size.x - x, at_x, at_y, at_z, sound);
#endif
        }
    }
#if !GPU
    flush(&q);
#endif
}
