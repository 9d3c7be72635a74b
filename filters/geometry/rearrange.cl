/* Moves values of T, an unsigned type of their width, so that every bit stays. */

/* How an axis of the output runs through the input. */
typedef struct {
    int first, step, size;
    long stride;
} walk;

INLINE walk walk_of(long4 packed)
{
    walk w = { packed.x, packed.y, packed.z, packed.w };
    return w;
}

/* The share of an index in the input's offset; negative where the constant lies. */
INLINE long offset_along(walk w, int index, int fill)
{
    int at = w.first + w.step * index;
    if ((uint)at >= (uint)w.size) {
        if (fill == FILL_CONSTANT)
            return -1;
        if (fill != FILL_NEAREST && w.size > 1) {
            int period = 2 * w.size - 2, phase = GREATER(at, -at) % period;
            at = LESSER(phase, period - phase);
        }
        at = clamp_index(at, w.size);
    }
    return at * w.stride;
}

/* Copies LANES voxels from `x` on as whole vectors, if they lie together in the input's row. */
INLINE bool copy_together(global const T *restrict row, global T *restrict to, walk w, int x,
                          int components)
{
#if LANES > 1
    int lowest = w.first + w.step * x - (w.step < 0 ? LANES - 1 : 0);
    if (w.stride != components || lowest < 0 || lowest + LANES > w.size)
        return false;
    global const T *from = row + lowest * w.stride;
    if (components == 1) {
        VEC(T) values = LOAD(T, from);
        STORE(T, to, w.step < 0 ? values.sfedcba9876543210 : values);
        return true;
    }
    if (w.step > 0) {
        for (int i = 0; i < components * LANES; i += LANES)
            STORE(T, to + i, LOAD(T, from + i));
        return true;
    }
#endif
    return false;
}

kernel void copy_rows(global const T *restrict in, global T *restrict out, int4 size, int4 extent,
                      int components, long4 walk_x, long4 walk_y, long4 walk_z, int fill, T outside,
                      global int *ticket)
{
    walk wx = walk_of(walk_x), wy = walk_of(walk_y), wz = walk_of(walk_z);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        long layer = offset_along(wz, b.start.z, fill);
        for (int y = b.start.y + get_local_id(0) / 32; y < b.end.y;
             y += GPU ? GROUP_SIZE / 32 : 1) {
            long line = offset_along(wy, y, fill);
            bool has_row = layer >= 0 && line >= 0;
            global const T *row = in + (has_row ? layer + line : 0);
            global T *out_row = out + voxel_index(size, 0, y, b.start.z) * components;
            for (int next = b.start.x + get_local_id(0) % 32; next < b.end.x;
                 next += GPU ? 32 : LANES) {
                /* The last vector steps back, to be whole. */
                int x = GREATER(LESSER(next, b.end.x - LANES), b.start.x);
                int count = LESSER(b.end.x - x, LANES);
                global T *to = out_row + (long)x * components;
                if (has_row && count == LANES && copy_together(row, to, wx, x, components))
                    continue;
                if (!has_row && count == LANES) {
                    for (int i = 0; i < components * LANES; i += LANES)
                        STORE(T, to + i, SPLAT(T, outside));
                    continue;
                }
                for (int i = 0; i < count; i++, to += components) {
                    long at = has_row ? offset_along(wx, x + i, fill) : -1;
                    to[0] = at < 0 ? outside : row[at];
                    _Pragma("nounroll") for (int c = 1; c < components; c++) to[c] =
                        at < 0 ? outside : row[at + c];
                }
            }
        }
    }
}

/*
 * The output's rows run along x and the input's along y. Squares go through local memory, so that
 * both sides are accessed by rows. `from` and `to` hold the strides of x, y and z, then the start.
 */
kernel void transpose(global const T *restrict in, global T *restrict out, int4 size, long4 from,
                      long4 to, global int *ticket)
{
#if GPU
    /* One more column spreads a column over the memory banks. */
    local T square[SQUARE][SQUARE + 1];
#else
    T square[SQUARE][SQUARE];
#endif
    int4 extent = (int4)(SQUARE, SQUARE, 1, 0);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        int4 at = b.start, count = b.end - b.start;
        global const T *source = in + from.w + at.x * from.x + at.y + at.z * from.z;
        global T *target = out + to.w + at.x + at.y * to.y + at.z * to.z;
        box in_rows = { (int4)(0), count.yxzw }, out_rows = { (int4)(0), count };
        FOR_EACH_IN_BOX(y, x, z, in_rows, 1) {
            LANES_OF(T) values = { LOAD_PART(T, source + x * from.x + y, count.y - y) };
            UNROLL
            for (int i = 0; i < LANES; i++)
                square[x][y + i] = values.lane[i];
        }
#if GPU
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        FOR_EACH_IN_BOX(x, y, z, out_rows, 1) {
            LANES_OF(T) values;
            UNROLL
            for (int i = 0; i < LANES; i++)
                values.lane[i] = square[x + i][y];
            STORE_PART(T, target + y * to.y + x, values.all, count.x - x);
        }
#if GPU
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}
