/* Blurring around NaN and infinity: the blurred values are divided by the blurred share of known
 * ones. */
#define LEAST_KNOWN_SHARE 0.55f

kernel void set_gaps_apart(global const IN *restrict in, global float *restrict values,
                           global float *restrict known, long count, global int *has_gaps)
{
    bool found = false;
    FOR_EACH_SPAN(at, count) {
        VEC(float) value = CONVERT(float, LOAD_SPAN(IN, in, at, count));
        MASK(float) is_gap = value * 0 != 0;
        STORE_SPAN(float, values, at, count, is_gap ? 0.0f : value);
        STORE_SPAN(float, known, at, count, WHERE(float, is_gap, 0.0f, 1.0f));
        found |= ANY(is_gap);
    }
    if (found)
        atomic_or(has_gaps, 1);
}

kernel void average_known(global float *restrict values, global const float *restrict known,
                          long count)
{
    FOR_EACH_SPAN(at, count) {
        VEC(float) share = LOAD_SPAN(float, known, at, count);
        VEC(float) mean = LOAD_SPAN(float, values, at, count) / share;
        STORE_SPAN(float, values, at, count, share < LEAST_KNOWN_SHARE ? NAN : mean);
    }
}
