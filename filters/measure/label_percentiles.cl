#define KEY UNSIGNED(IN)

/* Per lane, the bucket of its slot that has its prefix. It is -1 if there is none, or no slot. */
INLINE VEC(int) find_buckets(VEC(int) slot, VEC(KEY) prefix, global const long *firsts,
                             global const ulong *prefixes)
{
    VEC(int) found = -1;
    for (MASK(int) waiting = slot >= 0; ANY(waiting);) {
        int next = pick_slot(slot, waiting);
        MASK(int) taken = slot == next;
        for (int b = firsts[next], end = firsts[next + 1]; b < end; b++)
            found = WHERE(int, taken &CONVERT(int, prefix == (KEY)prefixes[b]), b, found);
        waiting &= ~taken;
    }
    return found;
}

/* A key is a prefix, a digit of `digit_bits`, and `shift` more bits. */
kernel void count_digits(global const IN *restrict in, global const LABEL *restrict labels,
                         long count, int first_label, global const long *restrict firsts,
                         global const ulong *restrict prefixes, int shift, int digit_bits,
                         global ulong *restrict tally, long tally_length, int tally_count)
{
    global ulong *counters = own_tally(tally, tally_length, tally_count);
    /* Neighbours often share a counter, so a GPU's work-item adds only when it moves to another. */
    int current = 0;
    uint times = 0;
    FOR_EACH_SPAN(at, count) {
        VEC(int) slot = 0;
        MASK(int) counted = LANE_INDEX < (int)LESSER(count - at, (long)LANES);
        if (LABELLED) {
            slot = CONVERT(int, LOAD_SPAN(LABEL, labels, at, count));
            counted &= slot != 0;
            slot -= first_label;
            if (!ANY(counted))
                continue;
        }
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
        VEC(KEY) known = ORDER_KEY(IN, values) >> (KEY)shift;
        /* In the first pass there is no prefix, and each slot has one bucket. */
        VEC(int) bucket = WHERE(int, counted &CONVERT(int, values == values), slot, -1);
        if (shift + digit_bits < 8 * (int)sizeof(KEY))
            bucket = find_buckets(bucket, known >> (KEY)digit_bits, firsts, prefixes);
        if (!ANY(bucket >= 0))
            continue;

        VEC(int) digit = CONVERT(int, known &(KEY)((1 << digit_bits) - 1));
        LANES_OF(int) targets = { WHERE(
            int, bucket >= 0, SPARE_COUNTERS + (bucket << digit_bits | digit), LANE_INDEX) };
        if (!GPU && !ANY(targets.all != targets.lane[0])) {
            tally_add(counters + targets.lane[0], LANES);
            continue;
        }
        UNROLL
        for (int i = 0; i < LANES; i++) {
            int target = targets.lane[i];
            if (!GPU) {
                tally_add(counters + target, 1);
            } else if (target == current) {
                times++;
            } else if (target >= SPARE_COUNTERS) {
                tally_add(counters + current, times);
                current = target;
                times = 1;
            }
        }
    }
    tally_add(counters + current, times);
}
