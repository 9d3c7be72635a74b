typedef VEC(float) floats;
typedef VEC(int) ints;
typedef VEC(REAL) reals;

/* Places are measured from where the middle beam starts, and that beam leans from y towards x. */
typedef struct {
    float corner_x, corner_y, spacing_x, spacing_y;
    float sine, cosine;
    float beams_per_unit, samples_per_mm, first_depth;
} fan;

/* atan2, since PoCL's takes vectors apart. Angles are folded into 22.5 degrees, for a series. */
INLINE floats angle_of(floats across, floats along)
{
    floats a = GREATER(across, -across), b = GREATER(along, -along);
    floats low = LESSER(a, b), high = GREATER(GREATER(a, b), (floats)(FLT_MIN));
    MASK(float) is_steep = low > 0.41421356f * high;
    floats t = (is_steep ? low - high : low) / (is_steep ? low + high : high), square = t * t;
    floats series = 0;
    UNROLL
    for (int power = 17; power > 1; power -= 2)
        series = square * (1.0f / power - series);
    floats angle = t - t * series + (is_steep ? (floats)(M_PI_4_F) : (floats)(0));
    angle = a > b ? M_PI_2_F - angle : angle;
    angle = along < 0 ? M_PI_F - angle : angle;
    return across < 0 ? -angle : angle;
}

INLINE VEC(IN) pick(global const IN *slice, ints offsets)
{
    LANES_OF(int) at = { offsets };
    LANES_OF(IN) values;
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        values.lane[lane] = slice[at.lane[lane]];
    return values.all;
}

INLINE reals blend(reals first, reals second, floats share)
{
    return first + CONVERT(REAL, share) * (second - first);
}

INLINE VEC(IN) value_at(global const IN *slice, int4 size, floats beam, floats sample)
{
    beam = LESSER(GREATER(beam, (floats)(0)), (floats)(size.x - 1));
    sample = LESSER(GREATER(sample, (floats)(0)), (floats)(size.y - 1));
#if IS_NEAREST
    return pick(slice, CONVERT(int, sample + 0.5f) * size.x + CONVERT(int, beam + 0.5f));
#else
    ints x = LESSER(CONVERT(int, beam), (ints)(size.x - 2));
    ints y = LESSER(CONVERT(int, sample), (ints)(size.y - 2)), at = y * size.x + x;
    reals rows[2];
    UNROLL
    for (int i = 0; i < 2; i++, slice += size.x)
        rows[i] = blend(CONVERT(REAL, pick(slice, at)), CONVERT(REAL, pick(slice + 1, at)),
                        beam - CONVERT(float, x));
    return ROUND_TO(IN, REAL, blend(rows[0], rows[1], sample - CONVERT(float, y)));
#endif
}

kernel void scan_convert(global const IN *restrict in, global IN *restrict out, global int *ticket,
                         global const fan *restrict geometry, int4 in_size, int4 size, int4 extent,
                         IN outside)
{
    fan f = *geometry;
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box place = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, place, 1) {
            floats right = f.corner_x + f.spacing_x * CONVERT(float, x + LANE_INDEX);
            float down = f.corner_y + f.spacing_y * y;
#if IS_SECTOR
            floats depth = sqrt(right * right + down * down);
            floats beam =
                angle_of(right * f.cosine - down * f.sine, right * f.sine + down * f.cosine);
#else
            floats depth = down / f.cosine, beam = right - depth * f.sine;
#endif
            beam = beam * f.beams_per_unit + 0.5f * (in_size.x - 1);
            floats sample = (depth - f.first_depth) * f.samples_per_mm;
            MASK(float) is_inside = (beam >= -0.5f) & (beam <= in_size.x - 0.5f) &
                                    (sample >= -0.5f) & (sample <= in_size.y - 0.5f);
            VEC(IN) value = outside;
            if (ANY(is_inside))
                value = WHERE(IN, is_inside,
                              value_at(in + voxel_index(in_size, 0, 0, z), in_size, beam, sample),
                              value);
            STORE_PART(IN, out + voxel_index(size, x, y, z), value, size.x - x);
        }
    }
}
