/* Takes in frame number `seen`, from 1. `out` is absent until the last, except for a maximum. */
kernel void add_frame(global const IN *restrict in, global REAL *restrict sums,
                      global REAL *restrict spreads, global OUT *restrict out, long count, int seen)
{
    FOR_EACH_SPAN(at, count) {
#if IS_MAX
        VEC(IN) value = LOAD_SPAN(IN, in, at, count),
                most = seen > 1 ? LOAD_SPAN(IN, out, at, count) : value;
        STORE_SPAN(IN, out, at, count, (value > most) | (value != value) ? value : most);
#else
        VEC(REAL) value = CONVERT(REAL, LOAD_SPAN(IN, in, at, count));
        VEC(REAL) before = seen > 1 ? LOAD_SPAN(REAL, sums, at, count) : (VEC(REAL))(0);
        VEC(REAL) sum = before + value, result = sum / (REAL)seen;
        STORE_SPAN(REAL, sums, at, count, sum);
#if IS_STD
        /* Welford's update, which does not cancel as a sum of squares does. */
        VEC(REAL) spread = 0;
        if (seen > 1)
            spread = LOAD_SPAN(REAL, spreads, at, count) +
                     (value - before / (REAL)(seen - 1)) * (value - result);
        STORE_SPAN(REAL, spreads, at, count, spread);
        result = sqrt(GREATER(spread, (VEC(REAL))(0)) / (REAL)(seen - 1));
#endif
        if (out)
            STORE_SPAN(OUT, out, at, count, CONVERT(OUT, result));
#endif
    }
}
