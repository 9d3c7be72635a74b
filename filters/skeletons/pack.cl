INLINE uint nonzero_bits(VEC(IN) values)
{
    char16 inside = CONVERT(char, values != SPLAT(IN, 0));
#if CLANG_VECTORS && defined(__SSE2__)
    return __builtin_ia32_pmovmskb128(inside);
#else
    /* The product gathers the lowest bits of four bytes in its top byte. */
    uint4 nibbles = (as_uint4(inside) & 0x01010101u) * 0x01020408u >> 24;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
#endif
}

INLINE uint pack_half_word(global const IN *in, long at, long count)
{
    if (at >= count)
        return 0;
    return nonzero_bits(GPU && at % LANES == 0 ? LOAD_SPAN(IN, in, at, count)
                                               : LOAD_PART(IN, in + at, count - at));
}

/* Reading on into the next row and masking is cheaper than a partial load for every row. */
kernel void pack(global const IN *restrict in, global uint *restrict words, int4 layout, uint flip)
{
    int total = layout.w * layout.y * layout.z, share = divide_up(total, (int)get_global_size(0));
    long count = voxel_index(layout, 0, 0, layout.z);
    int word = LESSER((long)get_global_id(0) * share, (long)total),
        end = word + LESSER(share, total - word);
    int row = word / layout.w, x = (word - row * layout.w) * 32;
    for (; word < end; word++) {
        long at = (long)row * layout.x + x;
        uint bits =
            (pack_half_word(in, at, count) | pack_half_word(in, at + 16, count) << 16) ^ flip;
        words[word] = layout.x - x >= 32 ? bits : bits & ((1u << (layout.x - x)) - 1);
        x += 32;
        row += x >= layout.x;
        x = x >= layout.x ? 0 : x;
    }
}
