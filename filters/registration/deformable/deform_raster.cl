/*
 * How the deformable stage lays out its images. A `size` is x, y, z and the pitch of a row, which
 * holds whole vectors. Each channel is a plane of its own with GUARD values at both ends, so a
 * vector may be loaded a little beyond a row. Such lanes are never used.
 */
typedef VEC(float) floats;
typedef VEC(int) ints;
typedef VEC(uint) words;

#define REAL(v) CONVERT(float, v)
#define CLAMPED(v, low, high) LESSER(GREATER(SPLAT(float, low), v), SPLAT(float, high))
#define ONLY(mask, v) ((mask) ? (v) : SPLAT(float, 0))
#define FOR_EACH(i, count)                                                                         \
    UNROLL                                                                                         \
    for (int i = 0; i < (count); i++)
#define FOR_EACH_IN_TURN(i, count) _Pragma("nounroll") for (int i = 0; i < (count); i++)

#if CLANG_VECTORS && __clang_major__ >= 15 && LANES > 1
#define MAGNITUDE(v) __builtin_elementwise_abs(v)
#else
#define MAGNITUDE(v) GREATER(v, -(v))
#endif

typedef struct {
    int x, y, z, at;
} place;

INLINE int plane_of(int4 size)
{
    return size.w * size.y * size.z + 2 * GUARD;
}

INLINE int index_of(int4 size, int x, int y, int z)
{
    return GUARD + (z * size.y + y) * size.w + x;
}

/* The same in the nearest row that exists. */
INLINE int index_near(int4 size, int x, int y, int z)
{
    return index_of(size, x, clamp_index(y, size.y), clamp_index(z, size.z));
}

INLINE place place_in_row(int4 size, uint row, int x)
{
    place p = { x, row % (uint)size.y, row / (uint)size.y, GUARD + row * size.w + x };
    return p;
}

/* A GPU's work-item takes a voxel, and a CPU's a stretch of rows in steps of `step` voxels. */
#if GPU
#define PLACE_OF(size, index) place_in_row(size, (uint)(index) / size.w, (uint)(index) % size.w)
#define FOR_EACH_STEP(p, size, step)                                                               \
    for (place p = PLACE_OF(size, get_global_id(0)); p.z < size.z;                                 \
         p = PLACE_OF(size, p.at - GUARD + get_global_size(0)))
#else
#define FOR_EACH_STEP(p, size, step)                                                               \
    for (int share_ = divide_up(size.y * size.z, get_num_groups(0)),                               \
             row_ = get_group_id(0) * share_, end_ = LESSER(row_ + share_, size.y * size.z);       \
         row_ < end_; row_++)                                                                      \
        for (place p = place_in_row(size, row_, 0); p.x < size.x; p.x += step, p.at += step)
#endif
#define FOR_EACH_VECTOR(p, size) FOR_EACH_STEP(p, size, LANES)
#define FOR_EACH_VOXEL(p, size) FOR_EACH_STEP(p, size, 1)

/* Beyond the border, the edge repeats. */
INLINE floats neighbour(global const float *plane, int4 size, place p, int axis, int way)
{
    if (axis > 0)
        return LOAD(
            float, plane + index_near(size, p.x, p.y + (axis == 1) * way, p.z + (axis == 2) * way));
    ints x = p.x + LANE_INDEX + way;
    floats beside = LOAD(float, plane + p.at + way), here = LOAD(float, plane + p.at);
    return (x >= 0) & (x < size.x) ? beside : here;
}

/* The weighted mean of 3 x 3 x 3 voxels. On each axis both outer ones weigh `side`. */
INLINE floats box_mean(global const float *plane, int4 size, place p, float side)
{
    floats left = 0, middle = 0, right = 0;
    FOR_EACH(row, 9) {
        int dy = row % 3 - 1, dz = row / 3 - 1;
        global const float *q = plane + index_near(size, p.x, p.y + dy, p.z + dz);
        float weight = (dy ? side : 1 - 2 * side) * (dz ? side : 1 - 2 * side);
        left += weight * LOAD(float, q - 1);
        middle += weight * LOAD(float, q);
        right += weight * LOAD(float, q + 1);
    }
    ints x = p.x + LANE_INDEX;
    return side * ((x > 0 ? left : middle) + (x < size.x - 1 ? right : middle)) +
           (1 - 2 * side) * middle;
}

/* Of 2 * LANES values in a row, those at even places and those at odd ones. */
INLINE void load_pairs(global const uint *row, words pair[2])
{
#if LANES == 1
    pair[0] = row[0];
    pair[1] = row[1];
#else
    words low = LOAD(uint, row), high = LOAD(uint, row + LANES);
    pair[0] = (words)(low.even, high.even);
    pair[1] = (words)(low.odd, high.odd);
#endif
}

/* For each lane, the value at its index and the next. */
INLINE void fetch_pairs(global const uint *values, ints index, words pair[2])
{
#if LANES == 1
    load_pairs(values + index, pair);
#else
    LANES_OF(int) at = { index };
    union {
        ulong both[LANES];
        words part[2];
    } got;
    typedef ulong __attribute__((aligned(4))) two_words;
    FOR_EACH(i, LANES)
#if CLANG_VECTORS
        got.both[i] = *(global const two_words *)(values + (uint)at.lane[i]);
#else
        got.both[i] = as_ulong(vload2(0, values + at.lane[i]));
#endif
    pair[0] = (words)(got.part[0].even, got.part[1].even);
    pair[1] = (words)(got.part[0].odd, got.part[1].odd);
#endif
}

/* The eight voxels around a position: the first one, and the steps to the next row and slice. */
typedef struct {
    ints first;
    int row, slice;
    floats fraction[3];
    MASK(int) inside;
} footprint;

/* `start` is the index of the image's first voxel. A position that is NaN lies outside. */
INLINE footprint footprint_of(int4 size, int start, const floats position[3])
{
    int count[3] = { size.x, size.y, size.z }, stride[3] = { 1, size.w, size.w * size.y };
    footprint f = { start, size.y > 1 ? stride[1] : 0, size.z > 1 ? stride[2] : 0 };
    f.inside = -1;
    FOR_EACH(axis, 3) {
        floats at = position[axis];
        f.inside &= (at >= -0.5f) & (at <= count[axis] - 0.5f);
        at = CLAMPED(at, 0, count[axis] - 1);
        ints before = LESSER(CONVERT(int, at), SPLAT(int, GREATER(count[axis] - 2, 0)));
        f.fraction[axis] = at - REAL(before);
        f.first += before * stride[axis];
    }
    return f;
}

/* Interpolates taps that lie x fastest. Gives the value, and then its three derivatives. */
INLINE void interpolate(const floats tap[8], const floats fraction[3], floats out[4])
{
    floats along_x[4], slope_x[4], along_y[2], slope_xy[2], slope_y[2];
    FOR_EACH(i, 4) {
        slope_x[i] = tap[2 * i + 1] - tap[2 * i];
        along_x[i] = tap[2 * i] + fraction[0] * slope_x[i];
    }
    FOR_EACH(i, 2) {
        slope_y[i] = along_x[2 * i + 1] - along_x[2 * i];
        along_y[i] = along_x[2 * i] + fraction[1] * slope_y[i];
        slope_xy[i] = slope_x[2 * i] + fraction[1] * (slope_x[2 * i + 1] - slope_x[2 * i]);
    }
    out[3] = along_y[1] - along_y[0];
    out[2] = slope_y[0] + fraction[2] * (slope_y[1] - slope_y[0]);
    out[1] = slope_xy[0] + fraction[2] * (slope_xy[1] - slope_xy[0]);
    out[0] = along_y[0] + fraction[2] * out[3];
}

INLINE float per_voxel_of_cell(int4 size)
{
    return size.z > 1 ? 0.125f : 0.25f;
}

/* An intensity has 16 bits, of which the image's usual range takes an eighth. 0 is missing. */
#define CODE_OF_DARK 24576.0f
#define CODES_IN_RANGE 8192.0f

INLINE floats code_in(words word, int upper)
{
    return REAL(REINTERPRET(int, upper ? word >> 16 : word & 0xffff));
}

/* A descriptor has six channels of five bits, and a bit that says that it is there. */
enum { CHANNELS = 6, CHANNEL_TOP = 31, IS_DESCRIBED = 1 << 30 };

INLINE floats channel_in(words word, int channel)
{
    return REAL(REINTERPRET(int, (word >> 5 * channel) & CHANNEL_TOP));
}
