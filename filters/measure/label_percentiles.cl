#define KEY UNSIGNED(IN)

/* Neighbours often share a counter, so a GPU's work-item adds only when it moves to another. */
typedef struct {
    global ulong *counters;
    long counter;
    uint times;
} counting;

INLINE void count_in(counting *c, long counter, uint times)
{
#if GPU
    if (counter != c->counter) {
        tally_add(c->counters + c->counter, c->times);
        c->counter = counter;
        c->times = 0;
    }
    c->times += times;
#else
    tally_add(c->counters + counter, times);
#endif
}

/* A key is a prefix, a digit of `digit_bits`, and `shift` more bits. */
kernel void count_digits(global const IN *restrict in, global const LABEL *restrict labels,
                         long count, int first_label, global const long *restrict firsts,
                         global const ulong *restrict prefixes, int shift, int digit_bits,
                         TALLY_PARAMETERS)
{
    counting c = { OWN_TALLY, 0, 0 };
    FOR_EACH_SPAN(at, count) {
        VEC(int) label = first_label;
        if (LABELLED) {
            label = CONVERT(int, LOAD_SPAN(LABEL, labels, at, count));
            if (!ANY(label != 0))
                continue;
        }
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
        VEC(KEY) known = ORDER_KEY(IN, values) >> (KEY)shift;
        MASK(int) counted =
            CONVERT(int, values == values) & (LABELLED ? label != 0 : (MASK(int))(-1));
        LANES_OF(KEY) keys = { known };
        LANES_OF(int) slots = { counted ? label - first_label : -1 };
        int lanes = LESSER(count - at, (long)LANES), times = 1;

        bool one_slot = !ANY(slots.all != slots.lane[0]);
        if (one_slot && !ANY(known != keys.lane[0])) {
            times = lanes;
            lanes = 1;
        } else if (!GPU && one_slot && slots.lane[0] >= 0 && digit_bits < 8 * sizeof(KEY)) {
            /* After the first pass, most spans hold no key that is still of interest. */
            MASK(KEY) wanted = 0;
            for (long b = firsts[slots.lane[0]]; b < firsts[slots.lane[0] + 1]; b++)
                wanted |= known >> (KEY)digit_bits == (KEY)prefixes[b];
            if (!ANY(wanted))
                continue;
        }
#if GPU
        UNROLL
        for (int i = 0; i < LANES; i++) {
#else
        for (int i = 0; i < lanes; i++) {
#endif
            int slot = slots.lane[i];
            if (i >= lanes || slot < 0)
                continue;
            ulong key = keys.lane[i], digit = key & ((1 << digit_bits) - 1);
            for (long b = firsts[slot], end = firsts[slot + 1]; b < end; b++) {
                if (prefixes[b] == key >> digit_bits)
                    count_in(&c, b << digit_bits | digit, times);
            }
        }
    }
    if (GPU)
        tally_add(c.counters + c.counter, c.times);
}
