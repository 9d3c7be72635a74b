/* Reduces lines of `length` values. COMBINE takes scalars or vectors, and passes NaN on. */
#if ADDS
#define NEUTRAL ((TOTAL)0)
#define COMBINE(a, b) ((a) + (b))
#define FINISH(total, divisor) ((total) / (TOTAL)(divisor))
#else
#define NEUTRAL (IS_MAX ? LEAST(TOTAL) : GREATEST(TOTAL))
#define COMBINE(a, b) ((IS_MAX ? (b) > (a) : (b) < (a)) | ((b) != (b)) ? (b) : (a))
#define FINISH(total, divisor) (total)
#endif

/* Of a tile's columns, those of one work-item. */
#define OWN_COLUMNS (GPU ? 1 : COLUMNS)

/* Lines whose values lie `stride` apart. A tile is COLUMNS of them, side by side. */
kernel void project_columns(global const IN *restrict in, global OUT *restrict out, long stride,
                            int length, int divisor, int tiles, global int *ticket)
{
    int across = (stride + COLUMNS - 1) / COLUMNS;
    FOR_EACH_TILE(tile, tiles, ticket) {
        VF_FOR_EACH_TURN(turn, item) {
            long block = tile / across, first = (long)(tile % across) * COLUMNS + item;
            int count = LESSER(stride - first, (long)OWN_COLUMNS);
            VEC(TOTAL) totals[OWN_COLUMNS / LANES];
            int vectors = GPU ? count > 0 : divide_up(count, LANES);
            for (int i = 0; i < vectors; i++)
                totals[i] = NEUTRAL;
            for (int k = 0; k < length; k++) {
                global const IN *row = in + (block * length + k) * stride + first;
                for (int i = 0; i < vectors; i++) {
                    VEC(TOTAL) value =
                        CONVERT(TOTAL, LOAD_PART(IN, row + i * LANES, count - i * LANES));
                    totals[i] = COMBINE(totals[i], value);
                }
            }
            for (int i = 0; i < vectors; i++)
                STORE_PART(OUT, out + block * stride + first + i * LANES,
                           CONVERT(OUT, FINISH(totals[i], divisor)), count - i * LANES);
        }
    }
}

#if GPU

/* Lines that are rows. A tile is ROWS of them, each shared by SHARERS work-items. */
#define SHARERS (GROUP_SIZE / ROWS)

kernel void project_rows(global const IN *restrict in, global OUT *restrict out, long rows,
                         int length, int divisor, int tiles, global int *ticket)
{
    local TOTAL parts[GROUP_SIZE];
    int item = get_local_id(0);
    FOR_EACH_TILE(tile, tiles, ticket) {
        long row = (long)tile * ROWS + item / SHARERS;
        TOTAL total = NEUTRAL;
        for (int x = item % SHARERS; x < (row < rows ? length : 0); x += SHARERS) {
            TOTAL value = in[row * length + x];
            total = COMBINE(total, value);
        }
        parts[item] = total;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item % SHARERS == 0 && row < rows) {
            for (int i = 1; i < SHARERS; i++)
                total = COMBINE(total, parts[item + i]);
            out[row] = FINISH(total, divisor);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#else

INLINE TOTAL reduce_row(global const IN *restrict row, int length)
{
    VEC(TOTAL) lanes = NEUTRAL;
    int x = 0;
    for (; x + LANES <= length; x += LANES) {
        VEC(TOTAL) value = CONVERT(TOTAL, LOAD(IN, row + x));
        lanes = COMBINE(lanes, value);
    }
    PASTE(TOTAL, 8) eight = COMBINE(lanes.lo, lanes.hi);
    PASTE(TOTAL, 4) four = COMBINE(eight.lo, eight.hi);
    PASTE(TOTAL, 2) two = COMBINE(four.lo, four.hi);
    TOTAL total = COMBINE(two.x, two.y);
    for (; x < length; x++)
        total = COMBINE(total, (TOTAL)row[x]);
    return total;
}

kernel void project_rows(global const IN *restrict in, global OUT *restrict out, long rows,
                         int length, int divisor, int tiles, global int *ticket)
{
    FOR_EACH_TILE(tile, tiles, ticket) {
        for (long row = (long)tile * ROWS, end = LESSER(row + ROWS, rows); row < end; row++)
            out[row] = FINISH(reduce_row(in + row * length, length), divisor);
    }
}

#endif
