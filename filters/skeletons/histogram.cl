/* `firsts` holds each bin's least value, and `last` is the greatest value of the last bin. */
typedef struct {
    global const IN *firsts;
    int bins;
    IN last;
    float origin, scale, doubt;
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

/* Gives the lanes that lie too far from any edge for their guess to be wrong. */
INLINE MASK(int) guess_bins(histogram h, VEC(IN) values, VEC(int) *guesses)
{
    VEC(float) place = (CONVERT(float, values) - h.origin) * h.scale;
    *guesses = CONVERT(int, LESSER(GREATER((VEC(float))(0), place), (VEC(float))(h.bins - 1)));
    VEC(float) fraction = place - CONVERT(float, *guesses);
    return (fraction > h.doubt) & (fraction < 1 - h.doubt);
}

#if GPU

INLINE void count_spans(histogram h, global const IN *restrict in,
                        global const INSIDE *restrict mask, long count)
{
    FOR_EACH_SPAN(at, count) {
        LANES_OF(IN) values = { LOAD_SPAN(IN, in, at, count) };
        LANES_OF(int) guesses;
        LANES_OF(int) sure = { guess_bins(h, values.all, &guesses.all) };
        int lanes = LESSER(count - at, (long)LANES);
        /* Background is mostly one value, and counting it singly would queue on one counter. */
        if (!MASKED && !ANY(values.all != values.lane[0])) {
            count_value(h, values.lane[0], guesses.lane[0], lanes);
            continue;
        }
        UNROLL
        for (int i = 0; i < LANES; i++) {
            if (i >= lanes || (MASKED && mask[at + i] == 0))
                continue;
            if (sure.lane[i])
                add_to_bin(h, guesses.lane[i], 1);
            else
                count_value(h, values.lane[i], guesses.lane[i], 1);
        }
    }
}

#else

/* Without branches: the lanes that are left out go to spare bins after the last. */
INLINE void add_lanes(histogram h, VEC(int) bins, MASK(int) taken)
{
#if LOCAL_BINS
    volatile LANES_OF(uint) each;
    each.all = REINTERPRET(uint, taken ? bins : h.bins + LANE_INDEX);
    UNROLL
    for (int i = 0; i < LANES; i++)
        h.own[each.lane[i]]++;
#else
    LANES_OF(int) each = { bins };
    for (uint left = LANE_BITS(taken); left; left &= left - 1)
        add_to_bin(h, each.lane[first_set(left)], 1);
#endif
}

/*
 * The latest value that was in doubt or filled a span is counted on the side. Mostly that is the
 * background, which tends to lie on the first edge.
 */
INLINE void count_spans(histogram h, global const IN *restrict in,
                        global const INSIDE *restrict mask, long count)
{
    IN usual = h.firsts[0];
    int usual_guess = 0;
    uint usual_count = 0;
    FOR_EACH_SPAN(at, count) {
        PREFETCH_AHEAD(in + at);
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
        uint waiting = (1u << LESSER(count - at, (long)LANES)) - 1;
        if (MASKED)
            waiting &= LANE_BITS(LOAD_SPAN(INSIDE, mask, at, count) != SPLAT(INSIDE, 0));
        uint usual_lanes = waiting & LANE_BITS(values == usual);
        usual_count += popcount(usual_lanes);
        waiting ^= usual_lanes;
        if (!waiting)
            continue;

        LANES_OF(int) guesses;
        MASK(int) sure = guess_bins(h, values, &guesses.all) & LANES_SET(waiting);
        if (LANE_BITS(values != values.s0)) {
            add_lanes(h, guesses.all, sure);
            waiting ^= LANE_BITS(sure);
        }
        for (; waiting; waiting ^= usual_lanes) {
            count_value(h, usual, usual_guess, usual_count);
            int lane = first_set(waiting);
            usual = in[at + lane];
            usual_guess = guesses.lane[lane];
            usual_lanes = (waiting & LANE_BITS(values == usual)) | 1u << lane; /* NaN too */
            usual_count = popcount(usual_lanes);
        }
    }
    count_value(h, usual, usual_guess, usual_count);
}

#endif

kernel void count_values(global const IN *restrict in, global const INSIDE *restrict mask,
                         long count, global const IN *restrict firsts, int bins, IN last,
                         float origin, float scale, float doubt, local uint *own,
                         global ulong *counts)
{
    histogram h = { firsts, bins, last, origin, scale, doubt, own, counts };
    for (int bin = get_local_id(0); LOCAL_BINS && bin < bins; bin += GROUP_SIZE)
        own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    count_spans(h, in, mask, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); LOCAL_BINS && bin < bins; bin += GROUP_SIZE)
        add_wide(counts + bin, own[bin]);
}
