/* Reading on into the next row and masking is cheaper than a partial load for every row. */

/* For one value or a vector. `least` is an argument of the kernel. */
#define IS_INSIDE(values) (HAS_LEVEL ? (values) >= least : IS_IN_MASK(IN, values))

#if GPU

INLINE uint pack_half_word(global const IN *in, long at, long count, IN least)
{
    if (at >= count)
        return 0;
    VEC(IN) values =
        at % LANES == 0 ? LOAD_SPAN(IN, in, at, count) : LOAD_PART(IN, in + at, count - at);
    return LANE_BITS(IS_INSIDE(values));
}

kernel void pack(global const IN *restrict in, global uint *restrict words, int4 layout, uint flip,
                 IN least)
{
    int total = layout.w * layout.y * layout.z, share = divide_up(total, (int)get_global_size(0));
    long count = voxel_index(layout, 0, 0, layout.z);
    int word = LESSER((long)get_global_id(0) * share, (long)total),
        end = word + LESSER(share, total - word);
    int row = word / layout.w, x = (word - row * layout.w) * 32;
    for (; word < end; word++) {
        long at = (long)row * layout.x + x;
        uint bits = (pack_half_word(in, at, count, least) |
                     pack_half_word(in, at + 16, count, least) << 16) ^
                    flip;
        words[word] = layout.x - x >= 32 ? bits : bits & ((1u << (layout.x - x)) - 1);
        x += 32;
        row += x >= layout.x;
        x = x >= layout.x ? 0 : x;
    }
}

#else

kernel void pack(global const IN *restrict in, global uint *restrict words, int4 layout, uint flip,
                 IN least)
{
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
                bits = LANE_BITS(IS_INSIDE(LOAD(IN, in + at))) |
                       LANE_BITS(IS_INSIDE(LOAD(IN, in + at + 16))) << 16;
            } else {
                PLAIN_LOOP
                for (int i = 0; i < count - at; i++)
                    bits |= (uint)IS_INSIDE(in[at + i]) << i;
            }
            *word++ = bits ^ flip;
        }
        word[-1] &= ~0u >> (-layout.x & 31);
    }
}

#endif
