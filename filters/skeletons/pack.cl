/* Reading on into the next row and masking is cheaper than a partial load for every row. */

/* For one value or a vector. `least` is an argument of the kernel. */
#define IS_INSIDE(values) (HAS_LEVEL ? (values) >= least : IS_IN_MASK(IN, values))

/* The bits that are set in any value inside, and those that are clear in any. */
typedef struct {
    VEC(UNSIGNED(IN)) set, clear;
} survey;

INLINE uint pack_lanes(VEC(IN) values, IN least, survey *seen)
{
#if SURVEYS
    VEC(UNSIGNED(IN)) bits = REINTERPRET(UNSIGNED(IN), values);
    VEC(UNSIGNED(IN)) inside = REINTERPRET(UNSIGNED(IN), IS_INSIDE(values));
    seen->set |= bits & inside;
    seen->clear |= ~bits & inside;
#endif
    return LANE_BITS(IS_INSIDE(values));
}

INLINE void report(VEC(UNSIGNED(IN)) bits, volatile global uint *halves)
{
#if SURVEYS
    LANES_OF(UNSIGNED(IN)) parts = { bits };
    ulong all = 0;
    UNROLL
    for (int i = 0; i < LANES; i++)
        all |= parts.lane[i];
    for (; all; all >>= 32, halves++) {
        if ((uint)all & ~*halves)
            atomic_or(halves, (uint)all);
    }
#endif
}

#if GPU

INLINE uint pack_half_word(global const IN *in, long at, long count, IN least, survey *seen)
{
    if (at >= count)
        return 0;
    VEC(IN) values =
        at % LANES == 0 ? LOAD_SPAN(IN, in, at, count) : LOAD_PART(IN, in + at, count - at);
    return pack_lanes(values, least, seen);
}

kernel void pack(global const IN *restrict in, global uint *restrict words, int4 layout, uint flip,
                 IN least, global uint *found)
{
    survey seen = { (VEC(UNSIGNED(IN)))(0), (VEC(UNSIGNED(IN)))(0) };
    int total = layout.w * layout.y * layout.z, share = divide_up(total, (int)get_global_size(0));
    long count = voxel_index(layout, 0, 0, layout.z);
    int word = LESSER((long)get_global_id(0) * share, (long)total),
        end = word + LESSER(share, total - word);
    int row = word / layout.w, x = (word - row * layout.w) * 32;
    for (; word < end; word++) {
        long at = (long)row * layout.x + x;
        uint bits = (pack_half_word(in, at, count, least, &seen) |
                     pack_half_word(in, at + 16, count, least, &seen) << 16) ^
                    flip;
        words[word] = layout.x - x >= 32 ? bits : bits & ((1u << (layout.x - x)) - 1);
        x += 32;
        row += x >= layout.x;
        x = x >= layout.x ? 0 : x;
    }
    report(seen.set, found);
    report(seen.clear, found + 2);
}

#else

kernel void pack(global const IN *restrict in, global uint *restrict words, int4 layout, uint flip,
                 IN least, global uint *found)
{
    survey seen = { (VEC(UNSIGNED(IN)))(0), (VEC(UNSIGNED(IN)))(0) };
    long rows = layout.y * layout.z, count = rows * layout.x;
    long share = (rows - 1) / (long)get_global_size(0) + 1, first = get_global_id(0) * share;
    for (long row = first; row < LESSER(first + share, rows); row++) {
        global uint *word = words + row * layout.w;
        for (long at = row * layout.x; at < (row + 1) * layout.x; at += 32) {
            PREFETCH_AHEAD(in + at);
            if (sizeof(IN) > 2)
                PREFETCH_AHEAD(in + at + 16);
            uint bits = 0;
            if (at + 32 <= count) {
                bits = pack_lanes(LOAD(IN, in + at), least, &seen) |
                       pack_lanes(LOAD(IN, in + at + 16), least, &seen) << 16;
            } else {
                PLAIN_LOOP
                for (int i = 0; i < count - at; i += 16)
                    bits |= pack_lanes(LOAD_PART(IN, in + at + i, count - at - i), least, &seen)
                            << i;
            }
            *word++ = bits ^ flip;
        }
        word[-1] &= ~0u >> (-layout.x & 31);
    }
    report(seen.set, found);
    report(seen.clear, found + 2);
}

#endif
