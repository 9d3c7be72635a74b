/* Follows gather.cl. A shift of this many voxels cannot overflow a position. */
#define FARTHEST_SHIFT 0x1p29f

/* One component of `count` or LANES displacements. */
INLINE VEC(float) component_of(global const FIELD *restrict field, int component, int count)
{
    if (component >= COMPONENTS)
        return 0;
    LANES_OF(float) values;
    if (count >= LANES) {
        UNROLL
        for (int i = 0; i < LANES; i++)
            values.lane[i] = field[i * COMPONENTS + component];
        return values.all;
    }
    LANES_OF(float) part = { (VEC(float))(0) };
    _Pragma("nounroll") for (int i = 0; i < count; i++) part.lane[i] =
        field[i * COMPONENTS + component];
    return part.all;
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
kernel void warp(global const IN *restrict in, global const FIELD *restrict field,
                 global OUT *restrict out, int4 in_size, int4 size, int4 extent, long4 map_x,
                 long4 map_y, long4 map_z, float16 per_mm, OUT outside, global int *ticket)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long at = voxel_index(size, x, y, z);
            VEC(float) l = component_of(field + at * COMPONENTS, 0, size.x - x),
                       p = component_of(field + at * COMPONENTS, 1, size.x - x),
                       s = component_of(field + at * COMPONENTS, 2, size.x - x);
            VEC(float) dx = per_mm.s0 * l + per_mm.s1 * p + per_mm.s2 * s,
                       dy = per_mm.s3 * l + per_mm.s4 * p + per_mm.s5 * s,
                       dz = per_mm.s6 * l + per_mm.s7 * p + per_mm.s8 * s;
            MASK(int) sound = is_sound(dx) & is_sound(dy) & is_sound(dz);
            VEC(OUT) values =
                value_at(in, in_size, position_along(map_x, x, y, z) + in_fixed_point(dx, sound),
                         position_along(map_y, x, y, z) + in_fixed_point(dy, sound),
                         position_along(map_z, x, y, z) + in_fixed_point(dz, sound), outside);
            STORE_PART(OUT, out + at, WHERE(OUT, sound, values, outside), size.x - x);
        }
    }
}
