/*
 * Interpolation at any points on a CPU, after taps_cpu.cl. It goes through up to BATCH vectors in
 * three short loops, so each method defines
 *
 *   locate  which notes in `work` where the lanes of one vector read,
 *   fetch   which reads one bundle for all lanes, and prefetches the value `size.w` further on, and
 *   sample  which gives one component of that bundle for one vector.
 */
#define BATCH 8

INLINE VEC(INDEX) index_of(int4 size, VEC(int) x, VEC(int) y, VEC(int) z)
{
    return (CONVERT(INDEX, z) * ((INDEX)size.x * size.y) + CONVERT(INDEX, y) * size.x +
            CONVERT(INDEX, x)) *
           IN_COMPONENTS;
}

/* An axis of one voxel is its own neighbour. */
INLINE long row_step(int4 size)
{
    return size.y > 1 ? (long)size.x * IN_COMPONENTS : 0;
}

INLINE long slice_step(int4 size)
{
    return size.z > 1 ? (long)size.x * size.y * IN_COMPONENTS : 0;
}

#if METHOD == NEAREST

typedef struct {
    VECTORS_OF(INDEX, BATCH) at;
    VECTORS_OF(IN, BATCH) values[BUNDLE];
} work;

INLINE void locate(work *w, int v, int4 size, const points *p)
{
    w->at.vector[v] =
        WHERE(INDEX, p->inside, index_of(size, p->x.nearest, p->y.nearest, p->z.nearest), 0);
}

INLINE void fetch(work *w, int vectors, global const IN *in, int4 size, const points *p)
{
    FOR_EACH_LANE(i, vectors) {
        long at = w->at.lane[i];
        UNROLL
        for (int c = 0; c < BUNDLE; c++)
            COPY_ONE(w->values[c].lane[i], in + at + c);
        PREFETCH(in + size.w + at);
    }
}

INLINE VEC(OUT) sample(const work *w, int v, int c, int4 size, const points *p)
{
    return w->values[c].vector[v];
}

#elif METHOD == LINEAR || METHOD == LABEL

/* The cell of eight voxels around each point, moved into the image where it crosses the border. */
typedef struct {
    VECTORS_OF(INDEX, BATCH) at;
    RUNS_OF(IN, BATCH) rows[4];
} work;

INLINE VEC(int) cell_start(place p, int size)
{
    return clamp_indices(p.before, size - 1);
}

INLINE void locate(work *w, int v, int4 size, const points *p)
{
    w->at.vector[v] = index_of(size, cell_start(p->x, size.x), cell_start(p->y, size.y),
                               cell_start(p->z, size.z));
}

INLINE void fetch(work *w, int vectors, global const IN *in, int4 size, const points *p)
{
    global const IN *rows[4] = { in, in + row_step(size), in + slice_step(size),
                                 in + slice_step(size) + row_step(size) };
    if (size.x == 1) {
        PLAIN_LOOP
        for (int i = 0; i < 4 * vectors * LANES; i++) {
            global const IN *only = rows[i % 4] + w->at.lane[i / 4];
            FOR_EACH_RUN(k) {
                w->rows[i % 4].lane[i / 4][k] =
                    (RUN(IN))(only[2 * k % BUNDLE], only[(2 * k + 1) % BUNDLE]);
            }
        }
        return;
    }
    FOR_EACH_LANE(i, vectors) {
        long at = w->at.lane[i];
        UNROLL
        for (int row = 0; row < 4; row++) {
            FOR_EACH_RUN(k) {
                w->rows[row].lane[i][k] = LOAD_RUN(IN, rows[row] + at + RUN_START(k));
            }
        }
        PREFETCH(in + size.w + at);
    }
}

INLINE MASK(int) was_moved(place p, int size)
{
    return REINTERPRET(uint, p.before) >= (uint)GREATER(size - 1, 1);
}

/* Of a cell that was moved, the side at the border stands for both. */
INLINE void repeat_edge(VEC(IN) corners[8], int step, place p, int size)
{
    UNROLL
    for (int i = 0; i < 8; i++) {
        if (i & step)
            continue;
        corners[i] = WHERE(IN, p.before >= size - 1, corners[i + step], corners[i]);
        corners[i + step] = WHERE(IN, p.before < 0, corners[i], corners[i + step]);
    }
}

INLINE VEC(OUT) sample(const work *w, int v, int c, int4 size, const points *p)
{
    VEC(IN) corners[8];
    UNROLL
    for (int row = 0; row < 4; row++)
        TAKE_TAPS(IN, w->rows[row].parts[v], c, corners + 2 * row);
    if (ANY(was_moved(p->x, size.x) | was_moved(p->y, size.y) | was_moved(p->z, size.z))) {
        repeat_edge(corners, 1, p->x, size.x);
        repeat_edge(corners, 2, p->y, size.y);
        repeat_edge(corners, 4, p->z, size.z);
    }
#if METHOD == LABEL
    return heaviest_label(corners, p->x, p->y, p->z);
#else
#define ALONG_Y(i) blend(CONVERT(REAL, corners[i]), CONVERT(REAL, corners[(i) + 2]), p->y.fraction)
    VEC(REAL) value = blend(blend(ALONG_Y(0), ALONG_Y(4), p->z.fraction),
                            blend(ALONG_Y(1), ALONG_Y(5), p->z.fraction), p->x.fraction);
    return ROUND_TO(OUT, REAL, value);
#endif
}

#else

enum { AT_BORDER = -1, OUTSIDE = -2 };

typedef struct {
    VECTORS_OF(INDEX, BATCH) at; /* the first of the 64 taps, or one of the above */
    VECTORS_OF(REAL, BATCH) y_weights[TAPS], z_weights[TAPS];
    RUNS_OF(REAL, BATCH) runs;
} work;

INLINE MASK(int) has_all_taps(place p, int size)
{
    return (p.before >= 1) & (p.before < size - 2);
}

INLINE void locate(work *w, int v, int4 size, const points *p)
{
    MASK(int) regular = has_all_taps(p->x, size.x) & has_all_taps(p->y, size.y);
    if (size.z > 1)
        regular &= has_all_taps(p->z, size.z);
    VEC(INDEX) first =
        index_of(size, p->x.before - 1, p->y.before - 1, size.z > 1 ? p->z.before - 1 : 0);
    w->at.vector[v] = WHERE(INDEX, p->inside, WHERE(INDEX, regular, first, AT_BORDER), OUTSIDE);
    UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        w->y_weights[tap].vector[v] = tap_weight(p->y.fraction, tap);
        w->z_weights[tap].vector[v] = tap_weight(p->z.fraction, tap);
    }
}

/* Blends a run of lane i across 16 rows. READ(j, k) gives it in row j of slice k. */
#define BLEND_ROWS(w, i, run, READ)                                                                \
    do {                                                                                           \
        RUN(REAL) sum = 0;                                                                         \
        UNROLL                                                                                     \
        for (int k = 0; k < TAPS; k++) {                                                           \
            RUN(REAL) slice = (w)->y_weights[0].lane[i] * READ(0, k);                              \
            UNROLL                                                                                 \
            for (int j = 1; j < TAPS; j++)                                                         \
                slice += (w)->y_weights[j].lane[i] * READ(j, k);                                   \
            REAL weight = (w)->z_weights[k].lane[i];                                               \
            sum = k ? weight * slice + sum : weight * slice;                                       \
        }                                                                                          \
        (w)->runs.lane[i][run] = sum;                                                              \
    } while (0)

OUT_OF_LINE void fetch_at_border(work *w, long i, global const IN *in, int4 size, const points *p)
{
    LANES_OF(int) x = { p->x.before }, y = { p->y.before }, z = { p->z.before };
    int xs[TAPS], ys[TAPS], zs[TAPS];
    UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        xs[tap] = tap_index(x.lane[i % LANES] - 1 + tap, size.x);
        ys[tap] = tap_index(y.lane[i % LANES] - 1 + tap, size.y);
        zs[tap] = tap_index(z.lane[i % LANES] - 1 + tap, size.z);
    }
    PLAIN_LOOP
    for (int run = 0; run < BUNDLE; run++) {
        long at[TAPS];
        UNROLL
        for (int n = 0; n < TAPS; n++)
            at[n] = (long)xs[(run * TAPS + n) / BUNDLE] * IN_COMPONENTS + (run * TAPS + n) % BUNDLE;
        RUN(REAL) runs[TAPS * TAPS];
        PLAIN_LOOP
        for (int k = 0; k < TAPS; k++) {
            UNROLL
            for (int j = 0; j < TAPS; j++) {
                global const IN *row = in + voxel_index(size, 0, ys[j], zs[k]) * IN_COMPONENTS;
                runs[k * TAPS + j] = (RUN(REAL))(row[at[0]], row[at[1]], row[at[2]], row[at[3]]);
            }
        }
#define MIRRORED(j, k) runs[(k)*TAPS + (j)]
        BLEND_ROWS(w, i, run, MIRRORED);
    }
}

INLINE void fetch(work *w, int vectors, global const IN *in, int4 size, const points *p)
{
    long next_row = row_step(size), next_slice = slice_step(size);
    PLAIN_LOOP
    for (long i = 0; i < vectors * LANES; i++) {
        long at = w->at.lane[i];
        if (at >= 0) {
#define REGULAR(j, k) LOAD_RUN(IN, in + at + RUN_START(run) + (k)*next_slice + (j)*next_row)
            FOR_EACH_RUN(run) {
                BLEND_ROWS(w, i, run, REGULAR);
            }
            PREFETCH(in + at + 3 * next_slice + size.w);
        } else if (at == AT_BORDER) {
            fetch_at_border(w, i, in, size, p + i / LANES);
        }
    }
}

INLINE VEC(OUT) sample(const work *w, int v, int c, int4 size, const points *p)
{
    return blend_runs(w->runs.parts[v], c, p->x.fraction);
}

#endif
