/*
 * The CPU's schedule when an output row runs along an input row. Whole rows are blended across y
 * and z first, so that only the taps along x are fetched lane by lane.
 */
#if METHOD == LINEAR
#define TAPS 2

INLINE VEC(int) tap_index(place p, int tap, int size)
{
    return clamp_indices(p.before + tap, size);
}

INLINE VEC(REAL) combine(VEC(REAL) values[TAPS], VEC(float) fraction)
{
    return blend(values[0], values[1], fraction);
}
#else
#define TAPS 4

INLINE VEC(int) tap_index(place p, int tap, int size)
{
    VEC(int) index = p.before + tap - 1;
    index = GREATER(index, -index);
    index = LESSER(index, 2 * size - 2 - index);
    return clamp_indices(GREATER(index, -index), size);
}

INLINE VEC(REAL) combine(VEC(REAL) values[TAPS], VEC(float) fraction)
{
    VEC(REAL) t = CONVERT(REAL, fraction), s = 1 - t;
    const REAL sixth = (REAL)1 / 6;
    return s * s * s * sixth * values[0] + ((3 * t - 6) * t * t + 4) * sixth * values[1] +
           ((3 * s - 6) * s * s + 4) * sixth * values[2] + t * t * t * sixth * values[3];
}
#endif

/* Fills `line` from `first` to at least `last`. */
INLINE void blend_rows(global const IN *restrict in, int4 size, place y, place z, int first,
                       int last, global REAL *restrict line)
{
    global const IN *rows[TAPS][TAPS];
    UNROLL
    for (int i = 0; i < TAPS * TAPS; i++)
        rows[i / TAPS][i % TAPS] = in + voxel_index(size, 0, tap_index(y, i % TAPS, size.y).s0,
                                                    tap_index(z, i / TAPS, size.z).s0);
    for (int next = first; next <= last; next += LANES) {
        int x = LESSER(next, size.x - LANES);
        VEC(REAL) slices[TAPS], values[TAPS];
        UNROLL
        for (int k = 0; k < TAPS; k++) {
            UNROLL
            for (int j = 0; j < TAPS; j++)
                values[j] = CONVERT(REAL, LOAD(IN, rows[k][j] + x));
            slices[k] = combine(values, y.fraction);
        }
        STORE(REAL, line + x, combine(slices, z.fraction));
    }
}

INLINE VEC(OUT) along_line(global const REAL *restrict line, int size, place x)
{
    VEC(REAL) values[TAPS];
    UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        LANES_OF(int) at = { tap_index(x, tap, size) };
        LANES_OF(REAL) taps;
        UNROLL
        for (int i = 0; i < LANES; i++)
            taps.lane[i] = line[at.lane[i]];
        values[tap] = taps.all;
    }
    VEC(REAL) value = combine(values, x.fraction);
    return ROUND_TO(OUT, REAL, value);
}

kernel void gather(global const IN *restrict in, global OUT *restrict out, int4 in_size, int4 size,
                   int4 extent, long4 map_x, long4 map_y, long4 map_z, OUT outside,
                   global int *ticket, global REAL *lines)
{
    global REAL *line = lines + get_group_id(0) * (long)in_size.x;
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent), row_starts = b;
        row_starts.end.x = b.start.x + 1;
        FOR_EACH_IN_BOX(start, y, z, row_starts, 1) {
            place py = place_of(position_along(map_y, start, y, z)),
                  pz = place_of(position_along(map_z, start, y, z));
            VEC(long) at = position_along(map_x, start, y, z);
            MASK(int) row_inside = is_within(py, in_size.y) & is_within(pz, in_size.z);
            int one_end = at.s0 >> 32, other_end = (at.s0 + map_x.x * (b.end.x - 1 - start)) >> 32;
            if (row_inside.s0)
                blend_rows(in, in_size, py, pz,
                           clamp_index(LESSER(one_end, other_end) - TAPS, in_size.x),
                           clamp_index(GREATER(one_end, other_end) + TAPS, in_size.x), line);
            for (int x = start; x < b.end.x; x += LANES, at += map_x.x * LANES) {
                place px = place_of(at);
                VEC(OUT) values = outside;
                if (row_inside.s0)
                    values = WHERE(OUT, is_within(px, in_size.x), along_line(line, in_size.x, px),
                                   outside);
                STORE_PART(OUT, out + voxel_index(size, x, y, z), values, size.x - x);
            }
        }
    }
}
