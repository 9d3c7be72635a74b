/*
 * A nonlinear step of a transform, after vectors.cl. Positions are indices of its vectors, or mm
 * for landmarks. KIND, DIMS and EARLIER, the components of the earlier shift or 0, are defined.
 */
typedef struct {
    global const float *numbers;
    int4 size;        /* of all its vectors; x counts the landmarks */
    int4 first, held; /* the box of them that `numbers` holds */
    bool strayed;     /* a position outside that box was wanted */
    /* Of a B-spline: the last row of four taps that was blended along y and z, and for where. */
    global const float *row_start;
    float2 row_fraction;
    float4 row[3];
} step_data;

/* A B-spline's domain often ends exactly at the centres of an image's outer voxels. */
#define BORDER_SLACK 1e-5f

#define ON_AXES(n) ((int4)(n, n, DIMS == 3 ? n : 0, 0))
#define MARGIN ON_AXES(KIND == BSPLINE ? 1 : 0)

INLINE bool is_inside(const step_data *s, float4 at)
{
    float4 slack = KIND == BSPLINE ? BORDER_SLACK : 0.5f;
    return KIND == THIN_PLATE || all_of((at >= TO_FLOAT4(MARGIN) - slack) &
                                        (at < TO_FLOAT4(s->size - 1 - MARGIN) + slack));
}

/* The first vector that a position reads, and how far it is through its cell. NaN counts as 0. */
INLINE global const float *find_cell(step_data *s, float4 at, float4 *fraction)
{
    at = LESSER(GREATER(TO_FLOAT4(MARGIN), at), TO_FLOAT4(s->size - 1 - MARGIN));
    int4 cell = LESSER(TO_INT4(at), GREATER(s->size - 2 - MARGIN, (int4)(0)));
    *fraction = at - TO_FLOAT4(cell);
    int4 wanted = cell - MARGIN - s->first;
    int4 found = GREATER(LESSER(wanted, s->held - 2 - 2 * MARGIN), (int4)(0));
    s->strayed |= !all_of(found == wanted);
    return s->numbers + voxel_index(s->held, found.x, found.y, found.z) * DIMS;
}

/* The displacement in mm. Beyond the border it stays as it is there. */
#if KIND == FIELD

/* If `careful`, a neighbour whose weight is only rounding does not pass on its NaN. */
INLINE float4 between(float4 a, float4 b, float t, bool careful)
{
    float4 mixed = a + t * (b - a);
    return careful && t < 1e-4f ? a : careful && t > 1 - 1e-4f ? b : mixed;
}

INLINE float4 in_cell(global const float *p, int4 held, float4 t, bool careful)
{
    long x = held.x > 1 ? DIMS : 0, y = held.y > 1 ? (long)held.x * DIMS : 0;
    long z = held.z > 1 ? (long)held.x * held.y * DIMS : 0;
#define ROW(q) between(load_vector(q, DIMS), load_vector((q) + x, DIMS), t.x, careful)
#define SLICE(q) between(ROW(q), ROW((q) + y), t.y, careful)
    return DIMS == 3 ? between(SLICE(p), SLICE(p + z), t.z, careful) : SLICE(p);
}

INLINE float4 displacement(step_data *s, float4 at)
{
    float4 t;
    global const float *p = find_cell(s, at, &t);
    float4 v = in_cell(p, s->held, t, false);
    return squared(v) < INFINITY ? v : in_cell(p, s->held, t, true);
}

#elif KIND == BSPLINE

#if CLANG_VECTORS
typedef float4 __attribute__((aligned(4))) unaligned_four;
#define FOUR(p) (*(global const unaligned_four *)(p))
#else
#define FOUR(p) vload4(0, p)
#endif

INLINE float4 tap_weights(float t)
{
    const float4 cubes = (float4)(-1, 3, -3, 1) / 6, squares = (float4)(3, -6, 3, 0) / 6;
    return ((cubes * t + squares) * t + (float4)(-3, 0, 3, 0) / 6) * t + (float4)(1, 4, 1, 0) / 6;
}

/* The four taps of a row lie together, so rows are blended whole and taken apart last. */
INLINE void blend_rows(step_data *s, global const float *p, float4 t)
{
    long y = (long)s->held.x * DIMS, z = y * s->held.y;
    float4 wy = tap_weights(t.y), wz = tap_weights(t.z);
    s->row_start = p;
    s->row_fraction = t.yz;
    UNROLL
    for (int part = 0; part < DIMS; part++, p += 4) {
#define SLICE(q)                                                                                   \
    (wy.x * FOUR(q) + wy.y * FOUR((q) + y) + wy.z * FOUR((q) + 2 * y) + wy.w * FOUR((q) + 3 * y))
        s->row[part] = DIMS == 2 ? SLICE(p)
                                 : wz.x * SLICE(p) + wz.y * SLICE(p + z) + wz.z * SLICE(p + 2 * z) +
                                       wz.w * SLICE(p + 3 * z);
    }
}

INLINE float4 displacement(step_data *s, float4 at)
{
    float4 t;
    global const float *p = find_cell(s, at, &t);
    /* A spline usually has its image's axes, so a CPU's next voxel is in the same row. */
    if (GPU || p != s->row_start || t.y != s->row_fraction.x || t.z != s->row_fraction.y)
        blend_rows(s, p, t);
    float4 wx = tap_weights(t.x), a = s->row[0], b = s->row[1], c = s->row[2];
    if (DIMS == 2)
        return (float4)(wx.x * a.xy + wx.y * a.zw + wx.z * b.xy + wx.w * b.zw, 0, 0);
    float4 sum =
        wx.x * a + wx.y * (float4)(a.w, b.xyz) + wx.z * (float4)(b.zw, c.xy) + wx.w * c.yzwx;
    return (float4)(sum.xyz, 0);
}

#else /* Each landmark is its place and then its weights. */

INLINE float4 displacement(step_data *s, float4 at)
{
    float4 sum = 0;
    for (int i = 0; i < s->size.x; i++) {
        global const float *p = s->numbers + 6 * i;
        sum += load_vector(p + 3, DIMS) * sqrt(squared(at - load_vector(p, DIMS)));
    }
    return sum;
}

#endif

/* The derivative of position + displacement. `per_mm` takes a displacement to positions. */
#if KIND == FIELD

INLINE float16 slope_at(step_data *s, float4 at, float16 per_mm)
{
    float4 t;
    global const float *p = find_cell(s, at, &t);
    int4 steps = s->held > 1 ? ON_AXES(DIMS) : (int4)(0);
    long y = (long)steps.y * s->held.x, z = (long)steps.z * s->held.x * s->held.y;
    float4 rows[4], rises[4];
    UNROLL
    for (int i = 0; i < 4; i++) {
        global const float *q = p + i % 2 * y + i / 2 * z;
        rises[i] = load_vector(q + steps.x, DIMS) - load_vector(q, DIMS);
        rows[i] = load_vector(q, DIMS) + t.x * rises[i];
    }
#define MIX(a, b, t) between(a, b, t, true)
    float4 along_x = MIX(MIX(rises[0], rises[1], t.y), MIX(rises[2], rises[3], t.y), t.z);
    float4 along_y = MIX(rows[1] - rows[0], rows[3] - rows[2], t.z);
    float4 along_z = MIX(rows[2] - rows[0], rows[3] - rows[1], t.y);
    int4 varies = (at >= 0) & (at < TO_FLOAT4(s->size - 1));
    return (float16)((float4)(1, 0, 0, 0) + (varies.x ? turn(per_mm, along_x) : (float4)(0)),
                     (float4)(0, 1, 0, 0) + (varies.y ? turn(per_mm, along_y) : (float4)(0)),
                     (float4)(0, 0, 1, 0) + (varies.z ? turn(per_mm, along_z) : (float4)(0)),
                     (float4)(0));
}

#else

INLINE float16 slope_at(step_data *s, float4 at, float16 per_mm)
{
    const float h = KIND == THIN_PLATE ? 0.25f : 1.0f / 32;
    float4 here = displacement(s, at), columns[3] = { 0, 0, (float4)(0, 0, 1, 0) };
    _Pragma("nounroll") for (int axis = 0; axis < DIMS; axis++)
    {
        float4 along = (float4)(axis == 0, axis == 1, axis == 2, 0);
        columns[axis] = along + turn(per_mm, displacement(s, at + h * along) - here) / h;
    }
    return (float16)(columns[0], columns[1], columns[2], (float4)(0));
}

#endif

/* What a launch tells the host. */
enum { STRAYED, FAILED, WHERE_FAILED };

INLINE void report_failure(global int *report, float4 at)
{
    if (atomic_inc(report + FAILED) != 0)
        return;
    report[WHERE_FAILED] = as_int(at.x);
    report[WHERE_FAILED + 1] = as_int(at.y);
    report[WHERE_FAILED + 2] = as_int(at.z);
}

#if INVERTED

/* Rounding may stop a search a little short of its tolerance, but no farther than this. */
INLINE float squared_bound(float tolerance)
{
    return 625 * tolerance * tolerance;
}

/*
 * Finds the way from `at` to the position that the step takes there. This is Newton's method,
 * with a new slope only when the old one gains little, and a stride that halves when it loses.
 * A field's slope jumps between its cells, so a short stride may lose a little to get across.
 */
INLINE float4 solve(step_data *s, float4 at, float16 per_mm, float16 to_mm, float tolerance,
                    float *least)
{
    float4 way = 0, miss = turn(per_mm, displacement(s, at));
    float4 rows[3] = { (float4)(1, 0, 0, 0), (float4)(0, 1, 0, 0), (float4)(0, 0, 1, 0) };
    float stride = 1;
    *least = squared(turn(to_mm, miss));
    for (int i = 0; i < 256 && *least > tolerance * tolerance; i++) {
        bool will_do = *least <= squared_bound(tolerance);
        if (stride <= (will_do ? 0x1p-7f : 0x1p-14f))
            break;
        float4 next = way - stride * (float4)(dot_of(rows[0], miss), dot_of(rows[1], miss),
                                              dot_of(rows[2], miss), 0);
        float4 missed = next + turn(per_mm, displacement(s, at + next));
        float left = squared(turn(to_mm, missed));
        float allowed = stride < 0.1f && !will_do ? 1.5f * *least : *least;
        bool gains = left < allowed, is_slow = !(left < *least / 16);
        if (gains) {
            way = next;
            miss = missed;
            *least = left;
        }
        stride = gains ? LESSER(2 * stride, 1.0f) : stride / 2;
        if (is_slow) {
            float16 m = slope_at(s, at + way, per_mm);
            float volume = determinant(m);
            rows[0] = cross_of(m.s4567, m.s89ab) / volume;
            rows[1] = cross_of(m.s89ab, m.s0123) / volume;
            rows[2] = cross_of(m.s0123, m.s4567) / volume;
        }
    }
    return way;
}

/* Looks at a lattice of `size` positions for a place where the step turns space inside out. */
kernel void find_fold(global const float *numbers, int4 whole, int4 first, int4 held,
                      float16 per_mm, float16 lattice, int4 size, int4 extent, global int *report,
                      global int *ticket)
{
    step_data s = { numbers, whole, first, held, false };
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            float4 at = at_voxel(lattice, x, y, z);
            if (determinant(slope_at(&s, at, per_mm)) <= 0 && !report[FAILED])
                report_failure(report, at);
        }
    }
}

#endif

/*
 * A voxel's position is `from_index` of its index in the whole grid plus `from_earlier` of its
 * earlier shift. Its new shift is `carry` of the earlier one plus `gain` of what the step adds.
 */
kernel void advance(global const float *numbers, int4 whole, int4 first, int4 held, float16 per_mm,
                    global const float *restrict earlier, global float *restrict out, int4 start,
                    int4 size, int4 extent, float16 from_index, float16 from_earlier, float16 carry,
                    float16 gain, float tolerance, global int *report, global int *ticket)
{
    step_data s = { numbers, whole, first, held, false };
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long voxel = voxel_index(size, x, y, z);
            float4 at = at_voxel(from_index, start.x + x, start.y + y, start.z + z), shift = 0;
            if (EARLIER) {
                shift = load_vector(earlier + voxel * EARLIER, EARLIER);
                at += turn(from_earlier, shift);
                shift = turn(carry, shift);
            }
#if INVERTED
            float left = 0;
            float4 way = solve(&s, at, per_mm, gain, tolerance, &left);
            if (is_inside(&s, at) || is_inside(&s, at + way)) {
                shift += left < INFINITY ? turn(gain, way) : (float4)(NAN);
                if (left > squared_bound(tolerance) && left < INFINITY && !report[FAILED])
                    report_failure(report, at);
            }
#else
            if (is_inside(&s, at))
                shift += turn(gain, displacement(&s, at));
#endif
            global float *to = out + voxel * DIMS;
            to[0] = shift.x;
            to[1] = shift.y;
            if (DIMS == 3)
                to[2] = shift.z;
        }
    }
#if INVERTED
    if (s.strayed)
        atomic_or(report + STRAYED, 1);
#endif
}
