/*
 * What a CPU's ways to interpolate share, after interpolate.cl. They all blend along y, then z,
 * then x, and so give the same bits.
 *
 * The loads of each lane are what costs, so one load takes a run of all TAPS neighbours along x. A
 * plain loop copies many runs to an array, which is then read as vectors. Assembling vectors in
 * registers is slower, and so are gather instructions on many CPUs.
 *
 * The taps of a bundle stay woven while they are copied, in as many runs as it has components.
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

/* From the first value of a bundle's taps to that of its run `k`. */
#define RUN_START(k) ((k)*TAPS / BUNDLE * IN_COMPONENTS + (k)*TAPS % BUNDLE)

#define FOR_EACH_RUN(k)                                                                            \
    UNROLL                                                                                         \
    for (int k = 0; k < BUNDLE; k++)

/* The runs of a bundle for each lane of `count` vectors. */
#define RUNS_OF(T, count)                                                                          \
    union {                                                                                        \
        VEC(T) parts[count][TAPS * BUNDLE];                                                        \
        RUN(T) lane[(count)*LANES][BUNDLE];                                                        \
    }

#define UNZIP(T, a, b, evens, odds)                                                                \
    do {                                                                                           \
        VEC(T) a_ = (a), b_ = (b);                                                                 \
        (evens) = (VEC(T))(a_.even, b_.even);                                                      \
        (odds) = (VEC(T))(a_.odd, b_.odd);                                                         \
    } while (0)

/* From one vector's parts of RUNS_OF to a vector for each tap of component `c`. */
#if BUNDLE > 1
#define TAKE_TAPS(T, parts, c, taps)                                                               \
    UNROLL                                                                                         \
    for (int tap_ = 0; tap_ < TAPS; tap_++)                                                        \
    VF_UNWEAVE(T, parts, (TAPS * BUNDLE), (tap_ * BUNDLE) + (c), (taps)[tap_])
#elif TAPS == 2
#define TAKE_TAPS(T, parts, c, taps) UNZIP(T, (parts)[0], (parts)[1], (taps)[0], (taps)[1])
#else
#define TAKE_TAPS(T, parts, c, taps)                                                               \
    do {                                                                                           \
        UNZIP(T, (parts)[0], (parts)[1], (taps)[0], (taps)[1]);                                    \
        UNZIP(T, (parts)[2], (parts)[3], (taps)[2], (taps)[3]);                                    \
        UNZIP(T, (taps)[0], (taps)[2], (taps)[0], (taps)[2]);                                      \
        UNZIP(T, (taps)[1], (taps)[3], (taps)[1], (taps)[3]);                                      \
    } while (0)
#endif
#endif

/* Writes a bundle of up to `count` voxels. */
INLINE void store_bundle(global OUT *to, const VEC(OUT) values[BUNDLE], int count)
{
#if IN_COMPONENTS == BUNDLE
    VF_STORE_WOVEN(OUT, to, BUNDLE, LESSER(count, LANES), values);
#else
    LANES_OF(OUT) given[BUNDLE] = { { values[0] }, { values[1] }, { values[2] }, { values[3] } };
    PLAIN_LOOP
    for (int i = 0; i < LESSER(count, LANES); i++) {
        UNROLL
        for (int c = 0; c < BUNDLE; c++)
            to[i * IN_COMPONENTS + c] = given[c].lane[i];
    }
#endif
}

typedef struct {
    place x, y, z;
    MASK(int) inside;
} points;

#if MENDS_GAPS
/* Makes those values again that are not finite, of a stored bundle of up to `count` voxels. */
OUT_OF_LINE void mend_gaps(global OUT *to, int count, global const OUT *original, int4 size,
                           const points *p)
{
    LANES_OF(int) x = { p->x.before }, y = { p->y.before }, z = { p->z.before },
                  inside = { p->inside };
    LANES_OF(float) dx = { p->x.fraction }, dy = { p->y.fraction }, dz = { p->z.fraction };
    PLAIN_LOOP
    for (int k = 0; k < LESSER(count, LANES) * BUNDLE; k++) {
        int i = k / BUNDLE, c = k % BUNDLE;
        global OUT *value = to + i * IN_COMPONENTS + c;
        if (inside.lane[i] && IS_GAP(*value))
            *value = beside_gap(original + c, size, (int4)(x.lane[i], y.lane[i], z.lane[i], 0),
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
/* The last step, from one vector's parts of RUNS_OF to its component `c`. */
INLINE VEC(OUT) blend_runs(const VEC(REAL) *parts, int c, VEC(float) fraction)
{
    VEC(REAL) taps[TAPS];
    TAKE_TAPS(REAL, parts, c, taps);
    VEC(REAL) value = combine(taps, fraction);
    return ROUND_TO(OUT, REAL, value);
}
#endif
