/* NaN gives 0. */
#define WITHIN_UNIT(v) LESSER(GREATER(SPLAT(float, 0), v), SPLAT(float, 1))

INLINE VEC(int) channel(VEC(float) place, float4 lines)
{
    VEC(float) level = LESSER(place * lines.x + lines.y, place * lines.z + lines.w);
    return CONVERT(int, WITHIN_UNIT(level) * 255 + 0.5f);
}

kernel void colormap(global const IN *restrict in, global uchar *restrict out, long count,
                     REAL lower, REAL scale, float4 red, float4 green, float4 blue)
{
    FOR_EACH_SPAN(at, count) {
        VEC(float) place =
            CONVERT(float, (CONVERT(REAL, LOAD_SPAN(IN, in, at, count)) - lower) * scale);
        place = WITHIN_UNIT(place);
        LANES_OF(int) colours = { channel(place, red) | channel(place, green) << 8 |
                                  channel(place, blue) << 16 };
        UNROLL
        for (int part = 0; part < 3; part++) {
            LANES_OF(uchar) bytes;
            UNROLL
            for (int i = 0; i < LANES; i++)
                bytes.lane[i] = colours.lane[(part * LANES + i) / 3] >> (part * LANES + i) % 3 * 8;
            long to = 3 * at + part * LANES;
            if (to < 3 * count)
                STORE_SPAN(uchar, out, to, 3 * count, bytes.all);
        }
    }
}
