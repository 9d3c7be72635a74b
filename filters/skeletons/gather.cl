/*
 * Positions have 32 bits on each side of the point: float32 is too coarse on a long axis, and not
 * every device has float64. A row of the map holds the steps for x, y and z, and the start.
 */
#define HALF (1L << 31)
#define TIE_BIAS (1L << 12) /* more than the rounding of the steps, so that ties go up */

INLINE place place_of(VEC(long) position)
{
    /* Fractions are rounded to float32's 24 bits. */
    VEC(long) rounded = position + 128;
    place p = { CONVERT(int, rounded >> 32), CONVERT(int, (position + HALF + TIE_BIAS) >> 32),
                CONVERT(float, CONVERT(int, rounded >> 8) & 0xffffff) * 0x1p-24f };
    return p;
}

INLINE place place_along(long4 map, int x, int y, int z)
{
    return place_of(map.x * x + map.y * y + map.z * z + map.w + map.x * CONVERT(long, LANE_INDEX));
}

INLINE MASK(int) is_within(place p, int size)
{
    return REINTERPRET(uint, p.nearest) < (uint)size;
}

kernel void gather(global const IN *restrict in, global OUT *restrict out, int4 in_size, int4 size,
                   int4 extent, long4 map_x, long4 map_y, long4 map_z, OUT outside,
                   global int *ticket)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            place px = place_along(map_x, x, y, z), py = place_along(map_y, x, y, z),
                  pz = place_along(map_z, x, y, z);
            MASK(int) inside =
                is_within(px, in_size.x) & is_within(py, in_size.y) & is_within(pz, in_size.z);
            VEC(OUT) values = outside;
            if (ANY(inside))
                values = WHERE(OUT, inside, sample(in, in_size, px, py, pz), outside);
            STORE_PART(OUT, out + voxel_index(size, x, y, z), values, size.x - x);
        }
    }
}
