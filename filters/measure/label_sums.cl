/*
 * A work-item gathers while the label stays the same, then adds to the label's slot. Slots hold
 * integers, so the order of those additions cannot change the result.
 */
#if WIDE_KEYS
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define RAISE(field, key) atom_max((volatile global ulong *)(field), (ulong)(key))
#else
#define RAISE(field, key) atomic_max((volatile global uint *)(field), (uint)(key))
#endif

#define KEY UNSIGNED(IN)
#define FOLD(T, vector, result, COMBINE)                                                           \
    LANES_OF(T) result##_parts = { vector };                                                       \
    UNROLL                                                                                         \
    for (int width = LANES / 2; width > 0; width /= 2) {                                           \
        UNROLL                                                                                     \
        for (int i = 0; i < width; i++)                                                            \
            result##_parts.lane[i] =                                                               \
                COMBINE(result##_parts.lane[i], result##_parts.lane[i + width]);                   \
    }                                                                                              \
    T result = result##_parts.lane[0];
#define ADD(a, b) ((a) + (b))

/* The first pass: the count, the inverse of the least key, and the greatest key. */
typedef struct {
    VEC(int) count;
    VEC(KEY) inverse_least, greatest;
} extremes;

INLINE void flush_extremes(extremes e, global ulong *slot)
{
    FOLD(int, e.count, count, ADD)
    FOLD(KEY, e.inverse_least, inverse_least, GREATER)
    FOLD(KEY, e.greatest, greatest, GREATER)
    add_wide(slot, count);
    RAISE(slot + 1, inverse_least);
    RAISE(slot + 2, greatest);
}

/* The second pass: sums of the values and their squares, once scaled to lie between 0 and 1. */
INLINE void flush_sum(VEC(REAL) parts, REAL unit, global ulong *limbs)
{
    FOLD(REAL, parts, sum, ADD)
    long whole = sum * unit;
    add_wide(limbs, whole);
    add_wide(limbs + 1, (long)((sum * unit - whole) * unit));
}

/* `scaling` holds a factor and an offset per slot, and is absent in the first pass. */
INLINE void sum_by_label(bool moments, global const IN *restrict in,
                         global const LABEL *restrict labels, long count, int first_label,
                         int slots, int copies, global ulong *tables,
                         global const REAL *restrict scaling, REAL unit)
{
    global ulong *table = tables + get_group_id(0) % copies * slots * FIELDS;
    long share = (count / (long)get_num_groups(0) / 1024 + 1) * 1024,
         end = LESSER(count, ((long)get_group_id(0) + 1) * share);
    const extremes none = { 0, 0, 0 };
    extremes e = none;
    VEC(REAL) sum = 0, squares = 0;
    REAL factor = 0, offset = 0;
    int current = 0, spans = 0;

    for (long at = get_group_id(0) * share + get_local_id(0) * LANES;; at += GROUP_SIZE * LANES) {
        VEC(int) slot = 0;
        MASK(int) waiting = LANE_INDEX < (int)LESSER(end - at, (long)LANES);
        if (LABELLED && at < end) {
            slot = CONVERT(int, LOAD_SPAN(LABEL, labels, at, count));
            waiting &= slot != 0;
            slot -= first_label;
            if (!ANY(waiting))
                continue;
        }
        do {
            if (spans == 0 || spans == MOST_SPANS || !ANY(waiting & (slot == current))) {
                if (spans && moments) {
                    flush_sum(sum, unit, table + (long)current * FIELDS);
                    flush_sum(squares, unit, table + (long)current * FIELDS + 2);
                } else if (spans) {
                    flush_extremes(e, table + (long)current * FIELDS);
                }
                if (at >= end)
                    return;
                FOLD(int, waiting &slot, next, GREATER)
                current = next;
                e = none;
                sum = squares = spans = 0;
                factor = moments ? scaling[2 * (long)current] : 0;
                offset = moments ? scaling[2 * (long)current + 1] : 0;
            }
            MASK(int) taken = waiting & (slot == current);
            VEC(IN) values = LOAD_SPAN(IN, in, at, count);
            if (moments) {
                VEC(REAL) scaled = WHERE(REAL, taken, CONVERT(REAL, values) * factor - offset, 0);
                sum += scaled;
                squares += scaled * scaled;
            } else {
                VEC(KEY) keys = ORDER_KEY(IN, values);
                e.count -= taken;
                e.inverse_least =
                    WHERE(KEY, taken, GREATER(e.inverse_least, ~keys), e.inverse_least);
                e.greatest = WHERE(KEY, taken, GREATER(e.greatest, keys), e.greatest);
            }
            spans++;
            waiting &= ~taken;
        } while (ANY(waiting));
    }
}

kernel void sum_labels(global const IN *restrict in, global const LABEL *restrict labels,
                       long count, int first_label, int slots, int copies, global ulong *tables,
                       global const REAL *restrict scaling, REAL unit)
{
    if (scaling)
        sum_by_label(true, in, labels, count, first_label, slots, copies, tables, scaling, unit);
    else
        sum_by_label(false, in, labels, count, first_label, slots, copies, tables, scaling, unit);
}
