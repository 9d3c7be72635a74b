typedef VEC(float) floats;

INLINE floats magnitude(floats v)
{
    return REINTERPRET(float, REINTERPRET(int, v) & INT_MAX);
}

/* Lanes past the end are 0. */
INLINE floats envelope(global const IN *in, long at, long count)
{
#if IS_IQ
    long values = 2 * count, second = 2 * at + LANES < values ? 2 * at + LANES : 2 * at;
    floats low = magnitude(CONVERT(float, LOAD_SPAN(IN, in, 2 * at, values)));
    floats high = magnitude(CONVERT(float, LOAD_SPAN(IN, in, second, values)));
    floats i = (floats)(low.even, high.even), q = (floats)(low.odd, high.odd);
    /* A power of two brings both near 1, so that their squares neither overflow nor vanish. */
    VEC(int) exponent = REINTERPRET(int, GREATER(i, q)) & 0x7f800000;
    exponent = LESSER(GREATER(exponent, SPLAT(int, 0x00800000)), SPLAT(int, 0x7e000000));
    floats scale = REINTERPRET(float, 0x7f000000 - exponent);
    i *= scale;
    q *= scale;
    floats result = sqrt(i * i + q * q) * REINTERPRET(float, exponent);
#else
    floats result = magnitude(CONVERT(float, LOAD_SPAN(IN, in, at, count)));
#endif
    return LANE_INDEX < (int)LESSER(count - at, (long)LANES) ? result : (floats)(0);
}

/* Floats that are not negative sort as their bits do. */
kernel void raise_peak(global const IN *restrict in, volatile global int *peak, long count)
{
    floats highest = 0;
    FOR_EACH_SPAN(at, count) {
        floats value = envelope(in, at, count);
        highest = (value > highest) & (value < INFINITY) ? value : highest;
    }
    LANES_OF(int) bits = { REINTERPRET(int, highest) };
    int most = 0;
    for (int lane = 0; lane < LANES; lane++)
        most = GREATER(most, bits.lane[lane]);
    if (most > *peak)
        atomic_max(peak, most);
}

/* 20 log10(x) for finite x > 0, since PoCL's log takes vectors apart. It errs by 1e-6 dB. */
INLINE floats decibels(floats x)
{
    VEC(int) bits = REINTERPRET(int, x), exponent = (bits - 0x3f3504f3) >> 23;
    floats near_one = REINTERPRET(float, bits - (exponent << 23));
    floats s = (near_one - 1) / (near_one + 1), t = s * s;
    floats atanh_of_s = s + s * t * (1 / 3.0f + t * (1 / 5.0f + t * (1 / 7.0f)));
    return 6.02059991f * CONVERT(float, exponent) + 17.3717793f * atanh_of_s;
}

kernel void compress(global const IN *restrict in, global const float *restrict reference,
                     global float *restrict out, long count, float least)
{
    float whole = *reference > 0 ? *reference : 1;
    FOR_EACH_SPAN(at, count) {
        floats ratio = envelope(in, at, count) / whole;
        floats level =
            ratio < FLT_MIN ? (floats)(least) : GREATER(decibels(ratio), (floats)(least));
        STORE_SPAN(float, out, at, count, ratio < INFINITY ? level : ratio);
    }
}
