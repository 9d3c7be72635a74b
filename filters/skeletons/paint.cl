kernel void paint(global const uint *restrict words, global const uint *restrict breaks,
                  global const uint *restrict first_run, global const uint *restrict component,
                  global const uint *restrict values, global OUT *restrict out, int4 layout,
                  uint flip)
{
#if GPU
    FOR_EACH_PIECE(p, layout) {
        int shift = p.x % 32;
        VEC(uint) painted = 0;
        for (uint bits = words[p.word] & ((1u << LANES) - 1) << shift; bits;
             bits ^= lowest_stretch(bits, breaks_in(breaks, p.word))) {
            uint run = run_at(first_run[p.word], run_starts(words, breaks, p.word, p.x < 32),
                              lowest_bit(bits));
            painted = LANES_SET(bits >> shift) ? (VEC(uint))(values[component[run]]) : painted;
        }
        STORE_PIECE(OUT, out, p, layout, CONVERT(OUT, painted ^ flip));
    }
#else
    /* A CPU meets the runs in their order, so it looks up each only once. */
    piece first = first_piece(layout);
    uint run = first.word < first.end ? first_run[first.word] : 0, value = 0;
    FOR_EACH_PIECE(p, layout) {
        int shift = p.x % 32;
        VEC(uint) painted = value;
        for (ushort starts = run_starts(words, breaks, p.word, p.x < 32) >> shift; starts;
             starts &= starts - 1) {
            value = values[component[run++]];
            painted = LANE_INDEX >= first_set(starts) ? (VEC(uint))(value) : painted;
        }
        painted = LANES_SET(words[p.word] >> shift) ? painted : 0;
        STORE_PIECE(OUT, out, p, layout, CONVERT(OUT, painted ^ flip));
    }
#endif
}
