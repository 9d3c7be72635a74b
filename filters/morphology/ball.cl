/*
 * `rows` holds the ball's rows, the widest first: dy, dz, the offset in words, and how much wider
 * it is than the next. Rows are gathered and widened in turn, so each gets its own width.
 */

#if GPU

/* A word of a row, and the one on each side. */
typedef struct {
    uint left, middle, right;
} stretch;

/* Grows by one voxel along x. The outer words go wrong from their far ends, 32 steps away. */
INLINE stretch widen(stretch s)
{
    uint m = s.middle;
    stretch wider = { s.left | s.left << 1 | s.left >> 1 | m << 31,
                      m | m << 1 | m >> 1 | s.left >> 31 | s.right << 31,
                      s.right | s.right << 1 | s.right >> 1 | m >> 31 };
    return wider;
}

kernel void dilate(global const uint *restrict in, global uint *restrict out, int4 layout,
                   global const int4 *restrict rows, int row_count, uint flip)
{
    FOR_EACH_SPAN(at, (long)layout.w * layout.y * layout.z) {
        int word = at, row = word / layout.w, column = word - row * layout.w;
        int z = row / layout.y, y = row - z * layout.y, voxels = layout.x - 32 * column;
        uint valid = voxels >= 32 ? ~0u : (1u << voxels) - 1;

        stretch s = { 0, 0, 0 };
        for (int i = 0; i < row_count; i++) {
            int4 r = rows[i];
            if ((uint)(y + r.x) < (uint)layout.y && (uint)(z + r.y) < (uint)layout.z) {
                global const uint *from = in + word + r.z;
                s.left |= column > 0 ? from[-1] : 0;
                s.middle |= *from;
                s.right |= column + 1 < layout.w ? from[1] : 0;
            }
            for (int step = 0; step < r.w; step++)
                s = widen(s);
        }
        out[word] = (s.middle ^ flip) & valid;
    }
}

#else

/*
 * A stretch is some vectors of a slice's words, wherever its rows end, and stays in registers. Its
 * first and last word only serve the others: they go wrong from their far ends, 32 steps away.
 */
#define VECTORS 4
#define STRETCH (VECTORS * LANES)
#define FOR_EACH_IN_STRETCH(k)                                                                     \
    UNROLL                                                                                         \
    for (int k = 0; k < VECTORS; k++)

typedef union {
    uint16 vector[VECTORS];
    uint word[STRETCH];
} stretch;

/* Grows by one voxel along x. `columns` has each word's place in its row. */
INLINE void widen(uint16 *grown, const uint16 *columns, uint last_column)
{
    uint previous = 0;
    FOR_EACH_IN_STRETCH(k) {
        uint16 m = grown[k];
        uint16 before = (uint16)(previous, m.s01234567, m.s89ab, m.scde);
        uint16 after = (uint16)(m.s123, m.s4567, m.s89abcdef, grown[(k + 1) % VECTORS].s0);
        grown[k] = m | m << 1 | m >> 1 | (columns[k] > 0 ? before >> 31 : 0) |
                   (columns[k] < last_column ? after << 31 : 0);
        previous = m.sf;
    }
}

/* Adds the words of a slice from `at` on, of which any may lie outside it. */
INLINE void add_words(uint16 *grown, global const uint *slice, int slice_words, long at)
{
    if (at >= 0 && at + STRETCH <= slice_words) {
        FOR_EACH_IN_STRETCH(k)
            grown[k] |= LOAD(uint, slice + at + k * LANES);
        return;
    }
    stretch part = { 0 };
    for (long i = GREATER(at, 0L); i < LESSER(at + STRETCH, (long)slice_words); i++)
        part.word[i - at] = slice[i];
    FOR_EACH_IN_STRETCH(k)
        grown[k] |= part.vector[k];
}

kernel void dilate(global const uint *restrict in, global uint *restrict out, int4 layout,
                   global const int4 *restrict rows, int row_count, uint flip)
{
    int slice_words = layout.w * layout.y, across = divide_up(slice_words, STRETCH - 2);
    uint row_words = layout.w, last_bits = ~0u >> (-layout.x & 31);
    stretch wrapped;
    PLAIN_LOOP
    for (uint i = 0; i < STRETCH; i++)
        wrapped.word[i] = i % row_words;

    FOR_EACH_SPAN(at, (long)across * layout.z * LANES) {
        int task = at / LANES, z = task / across, first = (task - z * across) * (STRETCH - 2);
        uint16 grown[VECTORS], columns[VECTORS];
        FOR_EACH_IN_STRETCH(k) {
            grown[k] = 0;
            columns[k] = wrapped.vector[k] + (first + row_words - 1) % row_words;
            columns[k] -= columns[k] >= row_words ? (uint16)(row_words) : 0;
        }
        for (int i = 0; i < row_count; i++) {
            int dy = rows[i].x, dz = rows[i].y;
            if ((uint)(z + dz) < (uint)layout.z)
                add_words(grown, in + (z + dz) * slice_words, slice_words,
                          first - 1 + dy * layout.w);
            PLAIN_LOOP
            for (int step = rows[i].w; step > 0; step--)
                widen(grown, columns, row_words - 1);
        }
        stretch result;
        FOR_EACH_IN_STRETCH(k)
            result.vector[k] =
                (grown[k] ^ flip) & (columns[k] == row_words - 1 ? (uint16)(last_bits) : ~0u);
        for (int i = 0; i < LESSER(STRETCH - 2, slice_words - first); i++)
            out[z * slice_words + first + i] = result.word[i + 1];
    }
}

#endif
