/*
 * A work-item gathers for its latest labels, and adds to a label's slot when it needs the room.
 * Slots hold integers, so the order of those additions cannot change the result.
 */
#if WIDE_KEYS
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define RAISE(field, key) atom_max((volatile global ulong *)(field), (ulong)(key))
#else
#define RAISE(field, key) atomic_max((volatile global uint *)(field), (uint)(key))
#endif

#define KEY UNSIGNED(IN)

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

/* A GPU has registers for one label. A CPU keeps several, since its spans cross their borders. */
#define KEPT_LABELS (GPU || !LABELLED ? 1 : 16)

typedef struct {
    VEC(REAL) sum, squares;
#if WHOLE_SUMS
    VEC(long) whole_sum; /* stands in for `sum`, which float32 would round for wide integers */
    int least;
#endif
    extremes e;
    REAL factor, offset;
    int slot, spans;
} gathered;

INLINE void flush(bool moments, const gathered *g, global ulong *table, REAL unit)
{
    global ulong *slot = table + (long)g->slot * FIELDS;
    if (g->spans && moments) {
#if WHOLE_SUMS
        FOLD(long, g->whole_sum, sum, ADD)
        add_wide(slot, sum * (long)(g->factor * unit));
#else
        flush_sum(g->sum, unit, slot);
#endif
        flush_sum(g->squares, unit, slot + 2);
    } else if (g->spans) {
        flush_extremes(g->e, slot);
    }
}

INLINE void restart(bool moments, gathered *g, int slot, global const REAL *scaling)
{
    g->slot = slot;
    g->spans = 0;
    if (moments) {
        g->sum = g->squares = 0;
        g->factor = scaling[2 * (long)slot];
        g->offset = scaling[2 * (long)slot + 1];
#if WHOLE_SUMS
        g->whole_sum = 0;
        g->least = g->factor > 0 ? rint(g->offset / g->factor) : 0;
#endif
    } else {
        g->e.count = 0;
        g->e.inverse_least = g->e.greatest = 0;
    }
}

INLINE void gather(bool moments, gathered *g, VEC(IN) values, MASK(int) taken)
{
    if (moments) {
        VEC(REAL) scaled = WHERE(REAL, taken, CONVERT(REAL, values) * g->factor - g->offset, 0);
        g->sum += scaled;
        g->squares += scaled * scaled;
#if WHOLE_SUMS
        g->whole_sum += CONVERT(long, WHERE(int, taken, CONVERT(int, values) - g->least, 0));
#endif
    } else {
        VEC(KEY) keys = ORDER_KEY(IN, values);
        g->e.count -= taken;
        g->e.inverse_least = GREATER(g->e.inverse_least, WHERE(KEY, taken, ~keys, 0));
        g->e.greatest = GREATER(g->e.greatest, WHERE(KEY, taken, keys, 0));
    }
    g->spans++;
}

/* Where a slot's values gather, once whatever was there has been flushed. */
INLINE gathered *room_for(bool moments, int slot, gathered *kept, global ulong *table,
                          global const REAL *scaling, REAL unit)
{
    gathered *g = kept + (uint)slot % KEPT_LABELS;
    if (g->slot != slot || g->spans == MOST_SPANS) {
        flush(moments, g, table, unit);
        restart(moments, g, slot, scaling);
    }
    return g;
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
    gathered kept[KEPT_LABELS];
    _Pragma("nounroll") for (int i = 0; i < KEPT_LABELS; i++)
        restart(moments, kept + i, 0, scaling);

    for (long at = get_group_id(0) * share + get_local_id(0) * LANES; at < end;
         at += GROUP_SIZE * LANES) {
#if GPU
        VEC(int) slot = 0;
        MASK(int) waiting = LANE_INDEX < (int)LESSER(end - at, (long)LANES);
        if (LABELLED) {
            slot = CONVERT(int, LOAD_SPAN(LABEL, labels, at, count));
            waiting &= slot != 0;
            slot -= first_label;
            if (!ANY(waiting))
                continue;
        }
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
        do {
            int next = ANY(waiting & (slot == kept->slot)) ? kept->slot : pick_slot(slot, waiting);
            gathered *g = room_for(moments, next, kept, table, scaling, unit);
            MASK(int) taken = waiting & (slot == next);
            gather(moments, g, values, taken);
            waiting &= ~taken;
        } while (ANY(waiting));
#else
        VEC(LABEL) names = 1;
        if (LABELLED) {
            PREFETCH_AHEAD(labels + at);
            names = LOAD_SPAN(LABEL, labels, at, end);
        }
        if (end - at < LANES)
            names = WHERE(LABEL, LANE_INDEX < (int)(end - at), names, 0);
        uint waiting = LANE_BITS(names != SPLAT(LABEL, 0));
        if (!waiting)
            continue;
        PREFETCH_AHEAD(in + at);
        VEC(IN) values = LOAD_SPAN(IN, in, at, end);
        do {
            LABEL name = LABELLED ? labels[at + first_set(waiting)] : 1;
            int slot = LABELLED ? (int)name - first_label : 0;
            gather(moments, room_for(moments, slot, kept, table, scaling, unit), values,
                   CONVERT(int, names == name));
            waiting ^= LANE_BITS(names == name);
        } while (LABELLED && waiting);
#endif
    }
    _Pragma("nounroll") for (int i = 0; i < KEPT_LABELS; i++) flush(moments, kept + i, table, unit);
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
