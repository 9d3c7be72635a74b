/*
 * The CPU's schedule, after separable.cl. A worker takes a band of rows through the slices. It
 * filters each slice along y and x into a ring of slices, and that ring along z.
 */

/* The latest `count` rows or slices of an axis that is `size` long, `pitch` apart. */
typedef struct {
    global REAL *slots;
    int count, size;
    long pitch;
} ring;

/* `count` rows, of which a pass writes BLOCK at most. */
typedef struct {
    global REAL *first;
    long pitch;
    int count, width;
} rows;

/* BLOCK rows that are needed next. A pass fetches them from memory while it computes. */
typedef struct {
    global const REAL *first;
    long pitch;
} upcoming;

/* A row's last vector overlaps the one before, so only a row shorter than one has a part. */
#define FOR_EACH_VECTOR(x, width)                                                                  \
    PLAIN_LOOP                                                                                     \
    for (int next_ = 0, x = 0; next_ < (width); next_ += LANES, x = LESSER(next_, (width)-LANES))

#define COPY_ROW(T, from, to, width)                                                               \
    FOR_EACH_VECTOR(x_, width)                                                                     \
    STORE(REAL, (to) + x_, CONVERT(REAL, LOAD_PART(T, (from) + x_, width)))

INLINE long slot_offset(ring r, int index)
{
    return (uint)index % r.count * r.pitch;
}

/* Lists where the taps of the BLOCK outputs from `first` on lie in the ring. */
INLINE void list_taps(ring r, int first, int radius, global long *restrict offsets)
{
    PLAIN_LOOP
    for (int j = 0; j < 2 * radius + BLOCK; j++)
        offsets[j] = slot_offset(r, edge_index(first - radius + j, r.size));
}

INLINE void prefetch_rows(upcoming next, int x)
{
    UNROLL
    for (int i = 0; i < BLOCK; i++)
        PREFETCH(next.first + i * next.pitch + x);
}

OUT_OF_LINE void store_partial_block(rows to, int x, const VEC(REAL) *sums)
{
    PLAIN_LOOP
    for (int i = 0; i < to.count; i++)
        STORE_PART(REAL, to.first + i * to.pitch + x, sums[i], to.width);
}

INLINE void store_block(rows to, int x, const VEC(REAL) sums[BLOCK])
{
    if (to.count == BLOCK && to.width >= LANES) {
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            STORE(REAL, to.first + i * to.pitch + x, sums[i]);
        return;
    }
    VEC(REAL) copies[BLOCK]; /* so that `sums` can stay in registers */
    UNROLL
    for (int i = 0; i < BLOCK; i++)
        copies[i] = sums[i];
    store_partial_block(to, x, copies);
}

OUT_OF_LINE void filter_y_or_z(global const REAL *from, global const long *offsets, int radius,
                               global const REAL *weights, rows to, upcoming next)
{
    FOR_EACH_VECTOR(x, to.width) {
        prefetch_rows(next, x);
        VEC(REAL) sums[BLOCK];
#define FROM_RING(j) LOAD(REAL, from + x + offsets[j])
        SLIDE(sums, weights, radius, FROM_RING, 1)
        store_block(to, x, sums);
    }
}

INLINE void fill_margins(global REAL *line, int width, int radius)
{
    global REAL *last = line + width - IN_COMPONENTS;
#if MIRROR || IN_COMPONENTS > 1
    PLAIN_LOOP
    for (int d = IN_COMPONENTS; d <= radius * IN_COMPONENTS; d += IN_COMPONENTS) {
        for (int c = 0; c < IN_COMPONENTS; c++) {
            line[c - d] = line[MIRROR ? c + d : c];
            last[c + d] = last[MIRROR ? c - d : c];
        }
    }
#else
    PLAIN_LOOP
    for (int d = 1; d <= radius; d += LANES) {
        STORE(REAL, line - d - (LANES - 1), (VEC(REAL))(line[0]));
        STORE(REAL, last + d, (VEC(REAL))(last[0]));
    }
#endif
}

OUT_OF_LINE void filter_x(rows lines, int radius, global const REAL *weights, rows to)
{
    PLAIN_LOOP
    for (int i = 0; i < BLOCK; i++)
        fill_margins(lines.first + i * lines.pitch, to.width, radius);
    FOR_EACH_VECTOR(x, to.width) {
        prefetch_rows((upcoming){ to.first + BLOCK * to.pitch, to.pitch }, x);
#define FROM_LINES(j) LOAD(REAL, lines.first + x - radius * IN_COMPONENTS + (j))
        VEC(REAL) sums[BLOCK];
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            sums[i] = 0;
        PLAIN_LOOP
        for (int j = 0; j <= 2 * radius; j++) {
            UNROLL
            for (int i = 0; i < BLOCK; i++)
                sums[i] += weights[j] * FROM_LINES(i * lines.pitch + j * IN_COMPONENTS);
        }
        BRIDGE_GAPS(sums, sum_of_block(sums), weights, radius, FROM_LINES, lines.pitch,
                    IN_COMPONENTS)
        store_block(to, x, sums);
    }
}

typedef struct {
    ring input; /* rows, converted and aligned */
    rows lines; /* filtered along y, with room for x's margins */
    global long *offsets;
    int4 radius;
    global const REAL *x_weights, *y_weights;
} plane_filter;

/* Gives the rows of a slice from `top` on. */
OUT_OF_LINE void filter_plane(const plane_filter *f, global const IN *slice, int top, rows to)
{
    int bottom = top + to.count, first = GREATER(top - f->radius.y, 0),
        end = LESSER(bottom + f->radius.y, f->input.size);
    PLAIN_LOOP
    for (int y = top, ready = first; y < bottom; y += BLOCK, to.first += BLOCK * to.pitch) {
        to.count = LESSER(bottom - y, BLOCK);
        PLAIN_LOOP
        for (; ready < LESSER(y + BLOCK + f->radius.y, end); ready++) {
            global REAL *slot = f->input.slots + slot_offset(f->input, ready);
            COPY_ROW(IN, slice + (long)ready * to.width, slot, to.width);
        }
        /* After the band's last row comes its first in the next slice. */
        long next_row = ready < end ? ready : (long)f->input.size + first;
        upcoming next = { (global const REAL *)(slice + next_row * to.width), to.width };
        list_taps(f->input, y, f->radius.y, f->offsets);
        filter_y_or_z(f->input.slots, f->offsets, f->radius.y, f->y_weights, f->lines, next);
        filter_x(f->lines, f->radius.x, f->x_weights, to);
    }
}

INLINE void copy_rows(rows from, rows to)
{
    PLAIN_LOOP
    for (int i = 0; i < to.count; i++)
        COPY_ROW(REAL, from.first + i * from.pitch, to.first + i * to.pitch, to.width);
}

/*
 * Without a ring of slices, z is left alone. Without a ring of rows, `out` has been filtered along
 * y and x already, and is filtered along z in place.
 */
kernel void filter_bands(global const IN *in, global REAL *out, int4 size, int4 radius, int4 extent,
                         global const REAL *x_weights, global const REAL *y_weights,
                         global const REAL *z_weights, int4 ring_counts, int pitch, int margin,
                         global REAL *scratch, long scratch_each, global long *offsets,
                         long offsets_each, global int *ticket)
{
    scratch += get_group_id(0) * scratch_each;
    offsets += get_group_id(0) * offsets_each;
    rows lines = { scratch + margin, pitch + 2L * margin, BLOCK, GREATER(size.x, LANES) };
    ring input = { scratch + BLOCK * lines.pitch, ring_counts.y, size.y, pitch };
    ring slices = { input.slots + input.count * input.pitch, ring_counts.z, size.z,
                    (long)(extent.y | 1) * pitch };
    plane_filter plane = { input, lines, offsets, radius, x_weights, y_weights };
    long slice = (long)size.x * size.y;

    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box band = tile_box(tile, size, extent);
        int top = band.start.y, height = band.end.y - top;
        int ready = GREATER(band.start.z - radius.z, 0);
        PLAIN_LOOP
        for (int z = band.start.z; z < band.end.z; z += BLOCK) {
            int depth = LESSER(band.end.z - z, BLOCK);
            PLAIN_LOOP
            for (; ready < LESSER(z + depth + radius.z, size.z); ready++) {
                rows in_out = { out + voxel_index(size, 0, top, ready), size.x, height, size.x };
                rows to = in_out;
                if (slices.count)
                    to = (rows){ slices.slots + slot_offset(slices, ready), pitch, height, size.x };
                if (input.count)
                    filter_plane(&plane, in + ready * slice, top, to);
                else
                    copy_rows(in_out, to);
            }
            if (!slices.count)
                continue;
            list_taps(slices, z, radius.z, offsets);
            PLAIN_LOOP
            for (int y = 0; y < height; y++) {
                rows to = { out + voxel_index(size, 0, top + y, z), slice, depth, size.x };
                /* The next rows to write, unless reading has brought them in: then those to read.
                 */
                long ahead = input.count ? size.x : (radius.z + BLOCK) * slice;
                filter_y_or_z(slices.slots + (long)y * pitch, offsets, radius.z, z_weights, to,
                              (upcoming){ to.first + ahead, slice });
            }
        }
    }
}
