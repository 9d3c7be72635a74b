/* Reading an image of IN between its voxels. */

/*
 * Up to four neighbouring components are read together, as a bundle. The last bundle of a voxel may
 * overlap the one before.
 */
#define BUNDLE (IN_COMPONENTS < 4 ? IN_COMPONENTS : 4)
#define FOR_EACH_BUNDLE(first)                                                                     \
    _Pragma("nounroll") for (int done_ = 0, first = 0; done_ < IN_COMPONENTS;                      \
                             done_ += BUNDLE, first = LESSER(done_, IN_COMPONENTS - BUNDLE))

/* Put before a loop over a bundle. The code for labels, and a GPU's for splines, is too long. */
#if METHOD == LABEL || (GPU && METHOD == CUBIC)
#define EACH_OF_BUNDLE _Pragma("nounroll")
#else
#define EACH_OF_BUNDLE UNROLL
#endif

/* A position is the voxel at or before it, the fraction beyond that, and the nearest voxel. */
typedef struct {
    VEC(int) before, nearest;
    VEC(float) fraction;
} place;

INLINE VEC(int) clamp_indices(VEC(int) index, int size)
{
    return GREATER(LESSER(index, (VEC(int))(size - 1)), (VEC(int))(0));
}

/*
 * A gap is a voxel that is not finite. It spoils every spline whose taps reach it, even with no
 * weight, and those are replaced by linear interpolation.
 */
#define IS_GAP(v) ((v)*0 != 0)

#if MENDS_GAPS

INLINE OUT beside_gap(global const OUT *original, int4 size, int4 before, float4 fraction)
{
    OUT sum = 0;
    _Pragma("nounroll") for (int i = 0; i < 8; i++)
    {
        OUT weight = (i & 1 ? (OUT)fraction.x : 1 - fraction.x) *
                     (i & 2 ? (OUT)fraction.y : 1 - fraction.y) *
                     (i & 4 ? (OUT)fraction.z : 1 - fraction.z);
        if (weight > 0)
            sum += weight * original[voxel_index(size, clamp_index(before.x + i % 2, size.x),
                                                 clamp_index(before.y + i / 2 % 2, size.y),
                                                 clamp_index(before.z + i / 4, size.z)) *
                                     IN_COMPONENTS];
    }
    return sum;
}

#elif METHOD == LINEAR

/* A neighbour without weight must not pass on its NaN. */
INLINE VEC(REAL) blend(VEC(REAL) a, VEC(REAL) b, VEC(float) fraction)
{
    VEC(REAL) t = CONVERT(REAL, fraction), mixed = a + t * (b - a);
    return IS_FLOAT(IN) ? (t == 0 ? a : mixed) : mixed;
}

#elif METHOD == LABEL

#define IS_SAME_LABEL(a, b) (((a) == (b)) | (((a) != (a)) & ((b) != (b))))

/* The label with the most linear weight among the eight neighbours; of equals, the lowest. */
INLINE VEC(OUT) heaviest_label(const VEC(IN) labels[8], place x, place y, place z)
{
    MASK(IN) mixed = 0;
    UNROLL
    for (int i = 1; i < 8; i++)
        mixed |= labels[i] != labels[0];
    if (!ANY(mixed))
        return labels[0];

    VEC(float) weights[8], most = -1;
    UNROLL
    for (int i = 0; i < 8; i++)
        weights[i] = (i & 1 ? x.fraction : 1 - x.fraction) * (i & 2 ? y.fraction : 1 - y.fraction) *
                     (i & 4 ? z.fraction : 1 - z.fraction);
    VEC(IN) best = labels[0];
    UNROLL
    for (int i = 0; i < 8; i++) {
        /* A label's first occurrence gets its whole weight, and later ones less. */
        VEC(float) total = weights[i];
        UNROLL
        for (int j = i + 1; j < 8; j++)
            total += WHERE(float, IS_SAME_LABEL(labels[j], labels[i]), weights[j], 0);
        MASK(int) wins = (total > most) | ((total == most) & CONVERT(int, labels[i] < best));
        best = WHERE(IN, wins, labels[i], best);
        most = wins ? total : most;
    }
    return best;
}

#endif

#if GPU /* Each method defines `sample`, which gives the component that `in` starts at. */

/* Both neighbours along an axis, as offsets in the image. */
typedef struct {
    VEC(INDEX) low, high;
} pair;

INLINE pair pair_at(place p, int size, INDEX voxels_apart)
{
    INDEX stride = voxels_apart * IN_COMPONENTS;
    pair both = { CONVERT(INDEX, clamp_indices(p.before, size)) * stride,
                  CONVERT(INDEX, clamp_indices(p.before + 1, size)) * stride };
    return both;
}

#if METHOD == NEAREST

INLINE VEC(OUT) sample(global const IN *restrict in, int4 size, place x, place y, place z)
{
    VEC(INDEX) row = CONVERT(INDEX, clamp_indices(z.nearest, size.z)) * size.y +
                     CONVERT(INDEX, clamp_indices(y.nearest, size.y));
    return in[(row * size.x + CONVERT(INDEX, clamp_indices(x.nearest, size.x))) * IN_COMPONENTS];
}

#elif METHOD == LINEAR

INLINE VEC(REAL) along_x(global const IN *restrict in, VEC(INDEX) row, pair xs, place x)
{
    return blend(CONVERT(REAL, in[row + xs.low]), CONVERT(REAL, in[row + xs.high]), x.fraction);
}

INLINE VEC(OUT) sample(global const IN *restrict in, int4 size, place x, place y, place z)
{
    pair xs = pair_at(x, size.x, 1), ys = pair_at(y, size.y, size.x),
         zs = pair_at(z, size.z, (INDEX)size.x * size.y);
    VEC(REAL) value = blend(along_x(in, zs.low + ys.low, xs, x),
                            along_x(in, zs.low + ys.high, xs, x), y.fraction);
    value = blend(value,
                  blend(along_x(in, zs.high + ys.low, xs, x), along_x(in, zs.high + ys.high, xs, x),
                        y.fraction),
                  z.fraction);
    return ROUND_TO(OUT, REAL, value);
}

#elif METHOD == LABEL

INLINE VEC(OUT) sample(global const IN *restrict in, int4 size, place x, place y, place z)
{
    pair xs = pair_at(x, size.x, 1), ys = pair_at(y, size.y, size.x),
         zs = pair_at(z, size.z, (INDEX)size.x * size.y);
    VEC(IN) labels[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        labels[i] = in[(i & 1 ? xs.high : xs.low) + (i & 2 ? ys.high : ys.low) +
                       (i & 4 ? zs.high : zs.low)];
    return heaviest_label(labels, x, y, z);
}

#else /* The image holds B-spline coefficients, mirrored at its edges. */

#define REAL4 PASTE(REAL, 4)

/* Of the four taps around a position. */
INLINE REAL4 spline_weights(REAL t)
{
    const REAL4 cubes = (REAL4)(-1, 3, -3, 1) / 6, squares = (REAL4)(3, -6, 3, 0) / 6;
    return ((cubes * t + squares) * t + (REAL4)(-3, 0, 3, 0) / 6) * t + (REAL4)(1, 4, 1, 0) / 6;
}

INLINE int4 spline_indices(int before, int size)
{
    return (int4)(mirror_index(before - 1, size), mirror_index(before, size),
                  mirror_index(before + 1, size), mirror_index(before + 2, size));
}

INLINE OUT sample(global const IN *restrict in, int4 size, place x, place y, place z)
{
    int4 xs = spline_indices(x.before, size.x), ys = spline_indices(y.before, size.y),
         zs = spline_indices(z.before, size.z);
    REAL4 wx = spline_weights(x.fraction), wy = spline_weights(y.fraction),
          wz = spline_weights(z.fraction), sum = 0;
#define ROW(j, k) (in + ((INDEX)zs.k * size.y + ys.j) * size.x * IN_COMPONENTS)
#define SLICE(k, READ)                                                                             \
    wz.k *(wy.x * READ(ROW(x, k)) + wy.y * READ(ROW(y, k)) + wy.z * READ(ROW(z, k)) +              \
           wy.w * READ(ROW(w, k)))
#define TOGETHER(row) vload4(0, (row) + xs.x)
#define TAP(row, i) (row)[(INDEX)xs.i * IN_COMPONENTS]
#define APART(row) ((REAL4)(TAP(row, x), TAP(row, y), TAP(row, z), TAP(row, w)))
    if (IN_COMPONENTS == 1 && xs.w - xs.x == 3)
        sum = SLICE(x, TOGETHER) + SLICE(y, TOGETHER) + SLICE(z, TOGETHER) + SLICE(w, TOGETHER);
    else
        sum = SLICE(x, APART) + SLICE(y, APART) + SLICE(z, APART) + SLICE(w, APART);
    sum *= wx;
    REAL value = sum.x + sum.y + sum.z + sum.w;
    return ROUND_TO(OUT, REAL, value);
}

#endif
#endif
