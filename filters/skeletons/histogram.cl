/* `firsts` holds each bin's least value, and `last` is the greatest value of the last bin. */
typedef struct {
    global const IN *firsts;
    int bins;
    IN last;
    local uint *own;
    global ulong *counts;
} histogram;

INLINE void add_to_bin(histogram h, int bin, uint times)
{
#if !LOCAL_BINS
    add_wide(h.counts + bin, times);
#elif GPU
    atomic_add(h.own + bin, times);
#else
    h.own[bin] += times;
#endif
}

/* `bin` is a guess from float arithmetic, which the exact edges correct. */
INLINE void count_value(histogram h, IN value, int bin, uint times)
{
    if (!(value >= h.firsts[0] && value <= h.last))
        return;
    while (value < h.firsts[bin])
        bin--;
    while (bin + 1 < h.bins && value >= h.firsts[bin + 1])
        bin++;
    add_to_bin(h, bin, times);
}

kernel void count_values(global const IN *restrict in, global const INSIDE *restrict mask,
                         long count, global const IN *restrict firsts, int bins, IN last,
                         float origin, float scale, float doubt, local uint *own,
                         global ulong *counts)
{
    histogram h = { firsts, bins, last, own, counts };
    for (int bin = get_local_id(0); LOCAL_BINS && bin < bins; bin += GROUP_SIZE)
        own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_SPAN(at, count) {
        LANES_OF(IN) values = { LOAD_SPAN(IN, in, at, count) };
        VEC(float) place = (CONVERT(float, values.all) - origin) * scale;
        LANES_OF(int) guesses = { CONVERT(
            int, LESSER(GREATER((VEC(float))(0), place), (VEC(float))(bins - 1))) };
        VEC(float) fraction = place - CONVERT(float, guesses.all);
        LANES_OF(int) sure = { (fraction > doubt) & (fraction < 1 - doubt) };
        int lanes = LESSER(count - at, (long)LANES);
        /* Background is mostly one value, and counting it singly would queue on one counter. */
        if (!MASKED && !ANY(values.all != values.lane[0])) {
            count_value(h, values.lane[0], guesses.lane[0], lanes);
            continue;
        }
        if (!GPU && !MASKED && lanes == LANES && !ANY(~sure.all)) {
            UNROLL
            for (int i = 0; i < LANES; i++)
                add_to_bin(h, guesses.lane[i], 1);
            continue;
        }
#if GPU
        UNROLL
#endif
        for (int i = 0; i < LANES; i++) {
            if (i >= lanes || (MASKED && mask[at + i] == 0))
                continue;
            if (sure.lane[i])
                add_to_bin(h, guesses.lane[i], 1);
            else
                count_value(h, values.lane[i], guesses.lane[i], 1);
        }
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); LOCAL_BINS && bin < bins; bin += GROUP_SIZE)
        add_wide(counts + bin, own[bin]);
}
