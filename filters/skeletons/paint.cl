kernel void paint(global const uint *restrict words, global const uint *restrict first_run,
                  global const uint *restrict component, global const uint *restrict values,
                  global OUT *restrict out, int4 layout, uint flip)
{
    FOR_EACH_PIECE(p, layout) {
        int shift = p.x % 32;
        VEC(uint) painted = 0;
        for (uint bits = words[p.word] & ((1u << LANES) - 1) << shift; bits;
             bits ^= lowest_stretch(bits)) {
            uint run =
                run_at(first_run[p.word], run_starts(words, p.word, p.x < 32), lowest_bit(bits));
            painted = LANES_SET(bits >> shift) ? (VEC(uint))(values[component[run]]) : painted;
        }
        STORE_PIECE(OUT, out, p, layout, CONVERT(OUT, painted ^ flip));
    }
}
