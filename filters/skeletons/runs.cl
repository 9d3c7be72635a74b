/*
 * A run is a stretch of set bits within a row, or without JOINS_X a single one. Runs are numbered
 * in the order of the voxels. With SPLITS_LABELS a run also starts at each bit of `breaks`.
 */

INLINE uint lowest_bit(uint bits)
{
    return bits & -bits;
}

INLINE uint breaks_in(global const uint *breaks, int word)
{
    return SPLITS_LABELS ? breaks[word] : 0;
}

/* The bits whose left neighbour is set and may join them. */
INLINE uint set_before(global const uint *words, int word, bool starts_row)
{
    return JOINS_X ? words[word] << 1 | (starts_row ? 0 : words[word - 1] >> 31) : 0;
}

INLINE uint run_starts(global const uint *words, global const uint *breaks, int word,
                       bool starts_row)
{
    return words[word] & (~set_before(words, word, starts_row) | breaks_in(breaks, word));
}

/* The run that holds a bit, or that ended last before it. `bit` has that one bit set. */
INLINE uint run_at(uint first_run, uint starts, uint bit)
{
    return first_run + popcount(starts & (bit | (bit - 1))) - 1;
}

/* The bits of the lowest run. */
INLINE uint lowest_stretch(uint bits, uint breaks)
{
    uint lowest = lowest_bit(bits), stretch = JOINS_X ? bits & ~(bits + lowest) : lowest;
    return stretch & (lowest_bit(breaks & stretch & ~lowest) - 1);
}
