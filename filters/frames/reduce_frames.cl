/* Takes in frame number `seen`, from 1. Only an extreme has `out`. */
kernel void add_frame(global const IN *restrict in, global REAL *restrict sums,
                      global REAL *restrict spreads, global IN *restrict out, long count, long seen)
{
    FOR_EACH_SPAN(at, count) {
#if IS_MAX || IS_MIN
        VEC(IN) value = LOAD_SPAN(IN, in, at, count),
                extreme = seen > 1 ? LOAD_SPAN(IN, out, at, count) : value;
        MASK(IN) beyond = IS_MAX ? value > extreme : value < extreme;
        STORE_SPAN(IN, out, at, count, beyond | (value != value) ? value : extreme);
#else
        VEC(REAL) value = CONVERT(REAL, LOAD_SPAN(IN, in, at, count));
        VEC(REAL) before = seen > 1 ? LOAD_SPAN(REAL, sums, at, count) : (VEC(REAL))(0);
        VEC(REAL) sum = before + value;
        STORE_SPAN(REAL, sums, at, count, sum);
#if IS_STD
        /* Welford's update, which does not cancel as a sum of squares does. */
        VEC(REAL) spread = 0;
        if (seen > 1)
            spread = LOAD_SPAN(REAL, spreads, at, count) +
                     (value - before / (REAL)(seen - 1)) * (value - sum / (REAL)seen);
        STORE_SPAN(REAL, spreads, at, count, spread);
#endif
#endif
    }
}

kernel void conclude(global const REAL *restrict totals, global float *restrict out, long count,
                     long seen)
{
    FOR_EACH_SPAN(at, count) {
        VEC(REAL) total = LOAD_SPAN(REAL, totals, at, count);
#if IS_STD
        VEC(REAL) result = sqrt(GREATER(total, (VEC(REAL))(0)) / (REAL)(seen - 1));
#else
        VEC(REAL) result = total / (REAL)seen;
#endif
        STORE_SPAN(float, out, at, count, CONVERT(float, result));
    }
}
