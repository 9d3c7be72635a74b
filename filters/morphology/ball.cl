/* LANES words of a row, and the one on each side. */
typedef struct {
    uint left;
    VEC(uint) middle;
    uint right;
} stretch;

/* Grows by one voxel along x. The outer words go wrong from their far ends, 32 steps away. */
INLINE stretch widen(stretch s)
{
    VEC(uint) m = s.middle;
#if LANES == 1
    uint before = s.left, after = s.right, first = m, last = m;
#else
    uint16 before = (uint16)(s.left, m.s01234567, m.s89ab, m.scde);
    uint16 after = (uint16)(m.s123, m.s4567, m.s89abcdef, s.right);
    uint first = m.s0, last = m.sf;
#endif
    stretch wider = { s.left | s.left << 1 | s.left >> 1 | first << 31,
                      m | m << 1 | m >> 1 | before >> 31 | after << 31,
                      s.right | s.right << 1 | s.right >> 1 | last >> 31 };
    return wider;
}

/*
 * `rows` holds the ball's rows, the widest first: dy, dz, the offset in words, and how much wider
 * it is than the next. Rows are gathered and widened in turn, so each gets its own width.
 */
kernel void dilate(global const uint *restrict in, global uint *restrict out, int4 layout,
                   global const int4 *restrict rows, int row_count, uint flip)
{
    int across = divide_up(layout.w, LANES);
    FOR_EACH_SPAN(at, (long)across * layout.y * layout.z * LANES) {
        int task = at / LANES, row = task / across, column = (task - row * across) * LANES;
        int z = row / layout.y, y = row - z * layout.y, word = row * layout.w + column;
        VEC(int) voxels = layout.x - 32 * (column + LANE_INDEX);
        VEC(uint) valid = voxels >= 32  ? ~0u
                          : voxels <= 0 ? 0u
                                        : ((VEC(uint))(1) << REINTERPRET(uint, voxels)) - 1;

        stretch s = { 0, 0, 0 };
        for (int i = 0; i < row_count; i++) {
            int4 r = rows[i];
            if ((uint)(y + r.x) < (uint)layout.y && (uint)(z + r.y) < (uint)layout.z) {
                global const uint *from = in + word + r.z;
                s.left |= column > 0 ? from[-1] : 0;
                s.middle |= LOAD(uint, from) & valid;
                s.right |= column + LANES < layout.w ? from[LANES] : 0;
            }
            for (int step = 0; step < r.w; step++)
                s = widen(s);
        }
        STORE_PART(uint, out + word, (s.middle ^ flip) & valid, layout.w - column);
    }
}
