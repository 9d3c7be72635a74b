/*
 * What a CPU's ways to interpolate share, after interpolate.cl. They all blend along y, then z,
 * then x, and so give the same bits.
 *
 * The loads of each lane are what costs, so one load takes a run of all TAPS neighbours along x. A
 * plain loop copies many runs to an array, which is then read as vectors. Assembling vectors in
 * registers is slower, and so are gather instructions on many CPUs.
 */
#if METHOD == NEAREST
#define TAPS 1
#elif METHOD == CUBIC
#define TAPS 4
#else
#define TAPS 2
#endif

#define FOR_EACH_LANE(i, vectors)                                                                  \
    _Pragma("clang loop unroll_count(4) vectorize(disable)") for (long i = 0;                      \
                                                                  i < (vectors) * (long)LANES;     \
                                                                  i++)

/* `count` vectors, or their lanes. */
#define VECTORS_OF(T, count)                                                                       \
    union {                                                                                        \
        VEC(T) vector[count];                                                                      \
        T lane[(count)*LANES];                                                                     \
    }

#if TAPS == 1
/* Without `volatile`, the compiler would make gather instructions of several. */
#define COPY_ONE(lane, p) (*(volatile IN *)&(lane) = *(p))
#else
#define RUN(T) PASTE(T, TAPS)
typedef RUN(IN) __attribute__((aligned(1))) unaligned_IN_run;
typedef RUN(REAL) __attribute__((aligned(1))) unaligned_REAL_run;
#define LOAD_RUN(T, p) (*(global const unaligned_##T##_run *)(p))

/* A run for each lane of `count` vectors. */
#define RUNS_OF(T, count)                                                                          \
    union {                                                                                        \
        VEC(T) parts[count][TAPS];                                                                 \
        RUN(T) lane[(count)*LANES];                                                                \
    }

#define UNZIP(T, a, b, evens, odds)                                                                \
    do {                                                                                           \
        VEC(T) a_ = (a), b_ = (b);                                                                 \
        (evens) = (VEC(T))(a_.even, b_.even);                                                      \
        (odds) = (VEC(T))(a_.odd, b_.odd);                                                         \
    } while (0)
#endif

typedef struct {
    place x, y, z;
    MASK(int) inside;
} points;

#if MENDS_GAPS
/* Of up to `count` stored values, makes those again that are not finite. */
OUT_OF_LINE void mend_gaps(global OUT *to, int count, global const OUT *original, int4 size,
                           const points *p)
{
    LANES_OF(int) x = { p->x.before }, y = { p->y.before }, z = { p->z.before },
                  inside = { p->inside };
    LANES_OF(float) dx = { p->x.fraction }, dy = { p->y.fraction }, dz = { p->z.fraction };
    PLAIN_LOOP
    for (int i = 0; i < LESSER(count, LANES); i++) {
        if (inside.lane[i] && IS_GAP(to[i]))
            to[i] = beside_gap(original, size, (int4)(x.lane[i], y.lane[i], z.lane[i], 0),
                               (float4)(dx.lane[i], dy.lane[i], dz.lane[i], 0));
    }
}
#endif

#if METHOD == LINEAR

INLINE int tap_index(int index, int size)
{
    return clamp_index(index, size);
}

INLINE VEC(REAL) combine(const VEC(REAL) taps[TAPS], VEC(float) fraction)
{
    return blend(taps[0], taps[1], fraction);
}

#elif METHOD == CUBIC

/* B-spline coefficients are mirrored at the edges. */
INLINE int tap_index(int index, int size)
{
    return mirror_index(index, size);
}

INLINE VEC(REAL) tap_weight(VEC(float) fraction, int tap)
{
    VEC(REAL) t = CONVERT(REAL, fraction);
    t = tap % 2 ? t : 1 - t;
    return (tap == 0 || tap == 3 ? t * t * t : (3 * t - 6) * t * t + 4) * ((REAL)1 / 6);
}

INLINE VEC(REAL) combine(const VEC(REAL) taps[TAPS], VEC(float) fraction)
{
    VEC(REAL) sum = tap_weight(fraction, 0) * taps[0];
    UNROLL
    for (int tap = 1; tap < TAPS; tap++)
        sum += tap_weight(fraction, tap) * taps[tap];
    return sum;
}

#endif

#if METHOD == LINEAR || METHOD == CUBIC
/* The last step, from one vector's parts of RUNS_OF. */
INLINE VEC(OUT) blend_runs(const VEC(REAL) parts[TAPS], VEC(float) fraction)
{
    VEC(REAL) taps[TAPS];
    UNZIP(REAL, parts[0], parts[1], taps[0], taps[1]);
#if TAPS == 4
    UNZIP(REAL, parts[2], parts[3], taps[2], taps[3]);
    UNZIP(REAL, taps[0], taps[2], taps[0], taps[2]);
    UNZIP(REAL, taps[1], taps[3], taps[1], taps[3]);
#endif
    VEC(REAL) value = combine(taps, fraction);
    return ROUND_TO(OUT, REAL, value);
}
#endif
