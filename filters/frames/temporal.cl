/*
 * Time is cut into blocks as long as the window, which thus spans the tail of one block and the
 * head of the next. Nothing is ever subtracted, so nothing drifts.
 *
 * Slots up to `position` hold this block's frames, and those after it the totals of the last
 * block's tails. Two more hold this block's total so far, and the same with weights that rise
 * from 1.
 */
typedef VEC(SLOT) values;

#define SLOT_AT(index) (*(global values *)(slots + (index) * ((count + 15) & ~15L) + at))
#define HEAD SLOT_AT(frames)
#define RISING_HEAD SLOT_AT(frames + 1)

INLINE values join(values a, values b)
{
#if IS_MAX
    return (b > a) | (b != b) ? b : a;
#else
    return a + b;
#endif
}

/* Turns the frames from `first` on into tails. A sum of sums has weights that rise from 1. */
INLINE void total_tails(global SLOT *slots, long at, long count, int frames, int first)
{
    values tail = SLOT_AT(frames - 1), rising = tail;
    for (int index = frames - 2; index >= first; index--) {
        tail = join(tail, SLOT_AT(index));
        rising += tail;
        SLOT_AT(index) = IS_WEIGHTED ? rising : tail;
    }
}

kernel void invent_past(global const IN *restrict in, global SLOT *restrict slots, long count,
                        int frames, int position, int repeats)
{
    FOR_EACH_SPAN(at, count) {
        values past = repeats ? CONVERT(SLOT, LOAD_SPAN(IN, in, at, count)) : SPLAT(SLOT, 0);
        for (int index = 0; index < frames; index++)
            SLOT_AT(index) = past;
        total_tails(slots, at, count, frames, position + 1);
        HEAD = IS_MAX ? past : past * (SLOT)position;
        RISING_HEAD = past * (SLOT)(position * (position + 1) / 2);
    }
}

kernel void advance(global const IN *restrict in, global SLOT *restrict slots,
                    global OUT *restrict out, long count, int frames, int position, float weight)
{
    FOR_EACH_SPAN(at, count) {
        values value = CONVERT(SLOT, LOAD_SPAN(IN, in, at, count));
        values total = position ? join(HEAD, value) : value;
        HEAD = total;
        SLOT_AT(position) = value;
        int older = frames - 1 - position;
#if IS_WEIGHTED
        values rising = position ? RISING_HEAD + (SLOT)(position + 1) * value : value;
        RISING_HEAD = rising;
        total = older ? rising + (SLOT)older * total : rising;
#endif
        if (older)
            total = join(total, SLOT_AT(position + 1));
        else
            total_tails(slots, at, count, frames, 1);
#if !IS_MAX
        total /= (SLOT)weight;
#endif
        STORE_SPAN(OUT, out, at, count, CONVERT(OUT, total));
    }
}
