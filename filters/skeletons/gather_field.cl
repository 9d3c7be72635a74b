/* Follows gather.cl. A shift of this many voxels cannot overflow a position. */
#define FARTHEST_SHIFT 0x1p29f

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

/* `to_voxels` starts with the 3 x 3 matrix from a displacement to voxels. */
kernel void warp(global const IN *restrict in, global const OUT *original,
                 global const FIELD *restrict field, global OUT *restrict out, int4 in_size,
                 int4 size, int4 extent, long4 map_x, long4 map_y, long4 map_z, float16 to_voxels,
                 OUT outside, global int *ticket)
{
    queue q;
    start_queue(&q, in, original, in_size, outside);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long at = voxel_index(size, x, y, z);
            VEC(float) lps[3] = { 0 };
            VF_LOAD_WOVEN(FIELD, field + at * COMPONENTS, COMPONENTS, size.x - x, lps);
            VEC(float) l = lps[0], p = lps[1], s = lps[2];
            VEC(float) dx = to_voxels.s0 * l + to_voxels.s1 * p + to_voxels.s2 * s,
                       dy = to_voxels.s3 * l + to_voxels.s4 * p + to_voxels.s5 * s,
                       dz = to_voxels.s6 * l + to_voxels.s7 * p + to_voxels.s8 * s;
            MASK(int) sound = is_sound(dx) & is_sound(dy) & is_sound(dz);
            VEC(long) at_x = position_along(map_x, x, y, z) + in_fixed_point(dx, sound),
                      at_y = position_along(map_y, x, y, z) + in_fixed_point(dy, sound),
                      at_z = position_along(map_z, x, y, z) + in_fixed_point(dz, sound);
#if !GPU
            UNROLL
            for (int c = 0; c < COMPONENTS; c++)
                PREFETCH(field + (at + size.x) * COMPONENTS + c * LANES);
#endif
            enqueue(&q, in_size, in_size, out + at * IN_COMPONENTS, size.x - x, at_x, at_y, at_z,
                    sound);
        }
    }
    flush(&q);
}
