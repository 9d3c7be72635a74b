/* Each group writes its least and its greatest finite value. */
kernel void value_range(global const IN *restrict in, long count, global IN *restrict extremes)
{
    LANES_OF(IN) low = { (VEC(IN))(GREATEST(IN)) }, high = { (VEC(IN))(LEAST(IN)) };
    FOR_EACH_SPAN(at, count) {
        PREFETCH_AHEAD(in + at);
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
#if IS_FLOAT(IN)
        values += values - values; /* an infinity becomes NaN, which no comparison picks */
#endif
        low.all = LESSER(low.all, values);
        high.all = GREATER(high.all, values);
    }
    IN least = low.lane[0], greatest = high.lane[0];
    UNROLL
    for (int i = 1; i < LANES; i++) {
        least = LESSER(least, low.lane[i]);
        greatest = GREATER(greatest, high.lane[i]);
    }
    int item = get_local_id(0);
#if GPU
    local IN lows[GROUP_SIZE], highs[GROUP_SIZE];
    for (int step = GROUP_SIZE / 2; step > 0; step /= 2) {
        lows[item] = least;
        highs[item] = greatest;
        barrier(CLK_LOCAL_MEM_FENCE);
        least = LESSER(least, lows[item ^ step]);
        greatest = GREATER(greatest, highs[item ^ step]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#endif
    if (item == 0) {
        extremes[2 * get_group_id(0)] = least;
        extremes[2 * get_group_id(0) + 1] = greatest;
    }
}
