/*
 * Every voxel's sum is made in the same order wherever its tile begins. A row is one flat array of
 * size.x values, in which the taps along x lie IN_COMPONENTS apart.
 */

/* Indices are never more than `size` - 1 beyond an edge, except those of unused outputs. */
INLINE int edge_index(int index, int size)
{
    return MIRROR ? mirror_index(index, size) : clamp_index(index, size);
}

INLINE VEC(REAL) sum_of_block(const VEC(REAL) sums[BLOCK])
{
    VEC(REAL) total = sums[0];
    UNROLL
    for (int i = 1; i < BLOCK; i++)
        total += sums[i];
    return total;
}

/*
 * Sums for BLOCK consecutive outputs, which share each FETCH(j), j counting from the first one's
 * first tap. Taps lie `apart`. The window turns in place, so that unrolled it stays in registers.
 */
#define TAP(sums, weights, FETCH, apart, tap, turn)                                                \
    {                                                                                              \
        UNROLL                                                                                     \
        for (int i = GREATER(BLOCK - (apart), 0); i < BLOCK; i++)                                  \
            window[((turn) * (apart) + i) % BLOCK] = FETCH(((tap) + (turn)) * (apart) + i);        \
        REAL weight = (weights)[(tap) + (turn)];                                                   \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK; i++)                                                            \
            sums[i] += weight * window[((turn) * (apart) + i) % BLOCK];                            \
    }

/*
 * If `witness` shows that a tap was not finite, the spoilt sums are made again. Such a tap then
 * repeats its neighbour towards the middle, so a gap stays where it is. Output i starts at
 * FETCH(i * stride).
 */
#if BRIDGES_GAPS
#define IS_GAP(v) ((v)*0 != 0)
/* A GPU keeps the sums in registers only if every index is a constant. */
#if GPU
#define EACH_OUTPUT UNROLL
#else
#define EACH_OUTPUT _Pragma("nounroll")
#endif
#define BRIDGE_GAPS(sums, witness, weights, radius, FETCH, stride, apart)                          \
    if (ANY(IS_GAP(witness))) {                                                                    \
        EACH_OUTPUT for (int output = 0; output < BLOCK; output++)                                 \
        {                                                                                          \
            int middle = output * (stride) + (radius) * (apart);                                   \
            VEC(REAL) before = FETCH(middle), after = before, sum = (weights)[radius] * before;    \
            _Pragma("nounroll") for (int d = 1; d <= (radius); d++)                                \
            {                                                                                      \
                VEC(REAL) low = FETCH(middle - d * (apart)), high = FETCH(middle + d * (apart));   \
                before = IS_GAP(low) ? before : low;                                               \
                after = IS_GAP(high) ? after : high;                                               \
                sum += (weights)[(radius)-d] * before + (weights)[(radius) + d] * after;           \
            }                                                                                      \
            UNROLL                                                                                 \
            for (int i = 0; i < BLOCK; i++)                                                        \
                sums[i] = i != output ? sums[i] : IS_GAP(sums[i]) ? sum : sums[i];                 \
        }                                                                                          \
    }
#else
#define BRIDGE_GAPS(sums, witness, weights, radius, FETCH, stride, apart)
#endif

#define SLIDE(sums, weights, radius, FETCH, apart)                                                 \
    {                                                                                              \
        VEC(REAL) window[BLOCK];                                                                   \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK; i++)                                                            \
            sums[i] = 0;                                                                           \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK - (apart); i++)                                                  \
            window[i] = FETCH(i);                                                                  \
        int taps = 2 * (radius) + 1, tap = 0;                                                      \
        for (; tap + BLOCK <= taps; tap += BLOCK) {                                                \
            UNROLL                                                                                 \
            for (int turn = 0; turn < BLOCK; turn++)                                               \
                TAP(sums, weights, FETCH, apart, tap, turn)                                        \
        }                                                                                          \
        UNROLL                                                                                     \
        for (int turn = 0; turn < BLOCK - 1; turn++) {                                             \
            if (tap + turn >= taps)                                                                \
                break;                                                                             \
            TAP(sums, weights, FETCH, apart, tap, turn)                                            \
        }                                                                                          \
        BRIDGE_GAPS(sums, (apart) > 1 ? sum_of_block(sums) : sums[0] + sums[BLOCK - 1], weights,   \
                    radius, FETCH, 1, apart)                                                       \
    }

#if GPU

#define TILE_WIDTH (256 / TILE_ROWS * BLOCK)

/*
 * From index `top` along `line`, whose `length` values lie `step` apart. Away from its ends, the
 * addresses cost far less.
 */
#define WITHIN(j) ((REAL)line[(j)*step])
#define NEAR_END(j) ((REAL)line[edge_index(top + (j), length) * step])
#define SLIDE_COLUMN(sums, weights, radius)                                                        \
    if (top >= 0 && top + 2 * (radius) + BLOCK <= length) {                                        \
        line += top * step;                                                                        \
        SLIDE(sums, weights, radius, WITHIN, 1)                                                    \
    } else {                                                                                       \
        SLIDE(sums, weights, radius, NEAR_END, 1)                                                  \
    }

/* y straight from global memory into a tile, then x within it. The tile's pitch is odd. */
kernel void filter_planes(global const IN *restrict in, global REAL *restrict out, int4 size,
                          int4 radius, global const REAL *restrict x_weights,
                          global const REAL *restrict y_weights, local REAL *tile)
{
    int columns = TILE_WIDTH + 2 * radius.x * IN_COMPONENTS, pitch = columns + 1;
    int4 corner = tile_box(get_group_id(0), size, (int4)(TILE_WIDTH, TILE_ROWS, 1, 1)).start;
    REAL sums[BLOCK];
    for (int task = get_local_id(0); task < columns * (TILE_ROWS / BLOCK); task += GROUP_SIZE) {
        int row = task / columns * BLOCK, column = task % columns, top = corner.y + row - radius.y;
        int voxel =
            edge_index((corner.x + column) / IN_COMPONENTS - radius.x, size.x / IN_COMPONENTS);
        int x = voxel * IN_COMPONENTS + (corner.x + column) % IN_COMPONENTS;
        global const IN *line = in + voxel_index(size, x, 0, corner.z);
        long step = size.x;
        int length = size.y;
        SLIDE_COLUMN(sums, y_weights, radius.y)
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            tile[(row + i) * pitch + column] = sums[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#define OWN_ROW(item) (tile + item % TILE_ROWS * pitch + item / TILE_ROWS * BLOCK)
#define FROM_TILE(j) own[j]
    REAL results[VF_TURNS][BLOCK];
    VF_FOR_EACH_TURN(part, item) {
        local REAL *own = OWN_ROW(item);
        SLIDE(results[part], x_weights, radius.x, FROM_TILE, IN_COMPONENTS)
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    VF_FOR_EACH_TURN(part, item) {
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            OWN_ROW(item)[i] = results[part][i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    VF_FOR_EACH_TURN(part, item) {
        int column = item % TILE_WIDTH, row = item / TILE_WIDTH * BLOCK;
        global REAL *to = out + voxel_index(size, corner.x + column, corner.y + row, corner.z);
        int rows = corner.x + column < size.x ? size.y - corner.y - row : 0;
        UNROLL
        for (int i = 0; i < BLOCK; i++) {
            if (i < rows)
                to[(long)i * size.x] = tile[(row + i) * pitch + column];
        }
    }
}

/* Along the columns of sheets of `length` rows. Groups that share rows follow each other. */
kernel void filter_columns(global const REAL *restrict in, global REAL *restrict out, long width,
                           int length, long columns, int radius,
                           global const REAL *restrict weights)
{
    uint blocks = divide_up(length, BLOCK), group = get_group_id(0);
    int first = group % blocks * BLOCK;
    VF_FOR_EACH_TURN(part, item) {
        long column = (long)(group / blocks) * (GROUP_SIZE * VF_TURNS) + item;
        if (column >= columns)
            return;
        long start = columns == width ? column : column / width * width * length + column % width;
        global const REAL *line = in + start;
        long step = width;
        int top = first - radius;
        REAL sums[BLOCK];
        SLIDE_COLUMN(sums, weights, radius)
        global REAL *to = out + start + first * width;
        UNROLL
        for (int i = 0; i < BLOCK; i++) {
            if (first + i < length)
                to[i * width] = sums[i];
        }
    }
}

#endif
