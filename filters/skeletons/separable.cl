/* Every voxel's sum is made in the same order wherever its tile begins. */

/* Indices are never more than `size` - 1 beyond an edge, except those of unused outputs. */
INLINE int edge_index(int index, int size)
{
#if MIRROR
    index = GREATER(index, -index);
    return GREATER(LESSER(index, 2 * size - 2 - index), 0);
#else
    return clamp_index(index, size);
#endif
}

/*
 * Sums for BLOCK consecutive outputs, which share each FETCH(j), j counting from the first one's
 * first tap. The window turns in place, so that unrolled it stays in registers.
 */
#define TAP(sums, weights, FETCH, tap, turn)                                                       \
    {                                                                                              \
        window[((turn) + BLOCK - 1) % BLOCK] = FETCH((tap) + (turn) + BLOCK - 1);                  \
        REAL weight = (weights)[(tap) + (turn)];                                                   \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK; i++)                                                            \
            sums[i] += weight * window[((turn) + i) % BLOCK];                                      \
    }

#define SLIDE(sums, weights, radius, FETCH)                                                        \
    {                                                                                              \
        VEC(REAL) window[BLOCK];                                                                   \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK; i++)                                                            \
            sums[i] = 0;                                                                           \
        UNROLL                                                                                     \
        for (int i = 0; i < BLOCK - 1; i++)                                                        \
            window[i] = FETCH(i);                                                                  \
        int taps = 2 * (radius) + 1, tap = 0;                                                      \
        for (; tap + BLOCK <= taps; tap += BLOCK) {                                                \
            UNROLL                                                                                 \
            for (int turn = 0; turn < BLOCK; turn++)                                               \
                TAP(sums, weights, FETCH, tap, turn)                                               \
        }                                                                                          \
        UNROLL                                                                                     \
        for (int turn = 0; turn < BLOCK - 1; turn++) {                                             \
            if (tap + turn >= taps)                                                                \
                break;                                                                             \
            TAP(sums, weights, FETCH, tap, turn)                                                   \
        }                                                                                          \
    }

#if GPU

#define TILE_ROWS 32
#define TILE_WIDTH (8 * BLOCK)

/* y straight from global memory into a tile, then x within it. The tile's pitch is odd. */
kernel void filter_planes(global const IN *restrict in, global REAL *restrict out, int4 size,
                          int4 radius, global const REAL *restrict x_weights,
                          global const REAL *restrict y_weights, local REAL *tile)
{
    int item = get_local_id(0), columns = TILE_WIDTH + 2 * radius.x, pitch = columns + 1;
    int4 corner = tile_box(get_group_id(0), size, (int4)(TILE_WIDTH, TILE_ROWS, 1, 1)).start;
    REAL sums[BLOCK];
    for (int task = item; task < columns * (TILE_ROWS / BLOCK); task += GROUP_SIZE) {
        int row = task / columns * BLOCK, column = task % columns, top = corner.y + row - radius.y;
        global const IN *from =
            in + voxel_index(size, edge_index(corner.x + column - radius.x, size.x), 0, corner.z);
#define FROM_IMAGE(j) ((REAL)from[(long)edge_index(top + (j), size.y) * size.x])
        SLIDE(sums, y_weights, radius.y, FROM_IMAGE)
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            tile[(row + i) * pitch + column] = sums[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    local REAL *own = tile + item % TILE_ROWS * pitch + item / TILE_ROWS * BLOCK;
#define FROM_TILE(j) own[j]
    SLIDE(sums, x_weights, radius.x, FROM_TILE)
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int i = 0; i < BLOCK; i++)
        own[i] = sums[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    int column = item % TILE_WIDTH, row = item / TILE_WIDTH * BLOCK;
    global REAL *to = out + voxel_index(size, corner.x + column, corner.y + row, corner.z);
    int rows = corner.x + column < size.x ? size.y - corner.y - row : 0;
    UNROLL
    for (int i = 0; i < BLOCK; i++) {
        if (i < rows)
            to[(long)i * size.x] = tile[(row + i) * pitch + column];
    }
}

/* Along the columns of sheets of `length` rows. Groups that share rows follow each other. */
kernel void filter_columns(global const REAL *restrict in, global REAL *restrict out, long width,
                           int length, long columns, int radius,
                           global const REAL *restrict weights)
{
    uint blocks = divide_up(length, BLOCK), group = get_group_id(0);
    int first = group % blocks * BLOCK;
    long column = (long)(group / blocks) * GROUP_SIZE + get_local_id(0);
    if (column >= columns)
        return;
    long start = columns == width ? column : column / width * width * length + column % width;
    global const REAL *from = in + start;
    REAL sums[BLOCK];
#define FROM_COLUMN(j) from[edge_index(first - radius + (j), length) * width]
    SLIDE(sums, weights, radius, FROM_COLUMN)
    global REAL *to = out + start + first * width;
    UNROLL
    for (int i = 0; i < BLOCK; i++) {
        if (first + i < length)
            to[i * width] = sums[i];
    }
}

#else

/* Rows of REAL in a worker's scratch area, each `pitch` long. */
typedef struct {
    global REAL *ring;  /* per slice, the last `ring_rows` rows that have been filtered along z */
    global REAL *lines; /* BLOCK rows filtered along y, with room for x's margins */
    int ring_rows, pitch, line_pitch;
} rows;

INLINE global REAL *ring_row(rows r, int slice, int y)
{
    return r.ring + ((long)slice * r.ring_rows + (y & (r.ring_rows - 1))) * r.pitch;
}

INLINE void filter_z(global const IN *restrict in, rows r, int4 size, int y, int z, int slices,
                     int radius, global const REAL *restrict weights)
{
    long slice = (long)size.x * size.y;
    if (size.x < LANES || size.z == 1) {
        for (int s = 0; s < slices; s++) {
            for (int x = 0; x < size.x; x += LANES) {
                VEC(REAL) sum = 0;
                for (int j = 0; j <= 2 * radius; j++)
                    sum +=
                        weights[j] *
                        CONVERT(REAL,
                                LOAD_PART(IN,
                                          in + voxel_index(size, x, y,
                                                           edge_index(z + s + j - radius, size.z)),
                                          size.x - x));
                STORE(REAL, ring_row(r, s, y) + x, sum);
            }
        }
        return;
    }
    for (int next = 0; next < size.x; next += LANES) {
        /* The last vector overlaps the one before, and so needs no partial load. */
        int x = LESSER(next, size.x - LANES);
        global const IN *from = in + voxel_index(size, x, y, 0);
        VEC(REAL) sums[BLOCK];
#define FROM_IMAGE(j) CONVERT(REAL, LOAD(IN, from + edge_index(z - radius + (j), size.z) * slice))
        SLIDE(sums, weights, radius, FROM_IMAGE)
        UNROLL
        for (int s = 0; s < BLOCK; s++)
            STORE(REAL, ring_row(r, s, y) + x, sums[s]);
    }
}

INLINE void filter_y(rows r, int4 size, int y, int slice, int radius,
                     global const REAL *restrict weights)
{
    for (int x = 0; x < size.x; x += LANES) {
        VEC(REAL) sums[BLOCK];
#define FROM_RING(j) LOAD(REAL, ring_row(r, slice, edge_index(y - radius + (j), size.y)) + x)
        SLIDE(sums, weights, radius, FROM_RING)
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            STORE(REAL, r.lines + i * (long)r.line_pitch + x, sums[i]);
    }
}

INLINE void filter_x(rows r, global REAL *restrict out, int width, int count, int radius,
                     global const REAL *restrict weights)
{
    for (int i = 0; i < count; i++) {
        global REAL *line = r.lines + i * (long)r.line_pitch;
        for (int d = 1; d <= radius; d++) {
            line[-d] = line[edge_index(-d, width)];
            line[width - 1 + d] = line[edge_index(width - 1 + d, width)];
        }
    }
    for (int next = 0; next < width; next += LANES) {
        int x = GREATER(LESSER(next, width - LANES), 0);
        VEC(REAL) sums[BLOCK];
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            sums[i] = 0;
        for (int j = 0; j <= 2 * radius; j++) {
            UNROLL
            for (int i = 0; i < BLOCK; i++)
                sums[i] +=
                    weights[j] * LOAD(REAL, r.lines + i * (long)r.line_pitch + x - radius + j);
        }
        UNROLL
        for (int i = 0; i < BLOCK; i++) {
            if (i < count)
                STORE_PART(REAL, out + (long)i * width + x, sums[i], width - x);
        }
    }
}

/* All three axes in one sweep down a band of BLOCK slices, through rows that stay in the cache. */
kernel void filter_bands(global const IN *restrict in, global REAL *restrict out, int4 size,
                         int4 radius, global const REAL *restrict x_weights,
                         global const REAL *restrict y_weights,
                         global const REAL *restrict z_weights, int band_rows, global REAL *scratch,
                         long scratch_each, int ring_rows, int pitch, int margin,
                         global int *ticket)
{
    global REAL *own = scratch + get_group_id(0) * scratch_each;
    int line_pitch = pitch + 2 * margin;
    rows r = { own + BLOCK * (long)line_pitch, own + margin, ring_rows, pitch, line_pitch };
    int4 extent = (int4)(size.x, band_rows, BLOCK, 1);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box band = tile_box(tile, size, extent);
        int slices = band.end.z - band.start.z, ready = GREATER(band.start.y - radius.y, 0);
        for (int y = band.start.y; y < band.end.y; y += BLOCK) {
            for (; ready < LESSER(y + BLOCK + radius.y, size.y); ready++)
                filter_z(in, r, size, ready, band.start.z, slices, radius.z, z_weights);
            for (int s = 0; s < slices; s++) {
                filter_y(r, size, y, s, radius.y, y_weights);
                filter_x(r, out + voxel_index(size, 0, y, band.start.z + s), size.x,
                         LESSER(band.end.y - y, BLOCK), radius.x, x_weights);
            }
        }
    }
}

#endif
