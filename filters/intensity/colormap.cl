/* NaN gives 0. */
#define WITHIN_UNIT(v) LESSER(GREATER(SPLAT(float, 0), v), SPLAT(float, 1))

INLINE VEC(uchar) channel(VEC(float) place, float4 lines)
{
    VEC(float) level = LESSER(place * lines.x + lines.y, place * lines.z + lines.w);
    return CONVERT(uchar, CONVERT(int, WITHIN_UNIT(level) * 255 + 0.5f));
}

kernel void colormap(global const IN *restrict in, global uchar *restrict out, long count,
                     REAL lower, REAL scale, float4 red, float4 green, float4 blue)
{
    FOR_EACH_SPAN(at, count) {
        VEC(float) place =
            CONVERT(float, (CONVERT(REAL, LOAD_SPAN(IN, in, at, count)) - lower) * scale);
        place = WITHIN_UNIT(place);
        VEC(uchar) planes[3] = { channel(place, red), channel(place, green), channel(place, blue) };
        store_components(out, at, count, planes);
    }
}
