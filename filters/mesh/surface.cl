/*
 * Flying edges on a mask of bits. The image is taken to have a shell of outside voxels, so rows
 * and cubes start at -1. A cube is named after its lowest corner, and owns the three edges that
 * start there. Vertices are numbered by row, then axis, then x, and need no search to be shared.
 */

/* Keeps the vertices round a voxel that equals the level apart, so no triangle collapses. */
#define LEAST_SHARE 0.001f

INLINE uint count_bits(uint bits)
{
#if CLANG_VECTORS
    return __builtin_popcount(bits);
#else
    return popcount(bits);
#endif
}

/* The four rows of voxels round a row of cubes, at most 32 cubes at a time. */
typedef struct {
    int y, z;
    int start[4];  /* each row's first word; negative in the shell */
    ulong bits[4]; /* bit i is the voxel at the low end of cube i */
} sweep;

INLINE sweep start_sweep(long row, int4 layout)
{
    sweep s = { (int)row % (layout.y + 2) - 1, (int)row / (layout.y + 2) - 1 };
    UNROLL
    for (int k = 0; k < 4; k++) {
        int y = s.y + k % 2, z = s.z + k / 2;
        bool exists = y >= 0 && y < layout.y && z >= 0 && z < layout.z;
        s.start[k] = exists ? (z * layout.y + y) * layout.w : -1;
    }
    return s;
}

/* On a CPU, LANES words of those rows, and for each the highest bit of the word before it. */
typedef struct {
    volatile LANES_OF(uint) words[4], carries[4]; /* or Clang would gather from them, slowly */
} chunk;

/* Moves on to the cubes of `word`, and gives those that the surface passes through. */
INLINE uint advance(sweep *s, const chunk *held, global const uint *words, int word, int4 layout)
{
    ulong some = 0, every = ULONG_MAX;
    UNROLL
    for (int k = 0; k < 4; k++) {
#if GPU
        ulong next = s->start[k] >= 0 && word < layout.w ? words[s->start[k] + word] : 0;
        s->bits[k] = s->bits[k] >> 32 | next << 1;
#else
        s->bits[k] = (ulong)held->words[k].lane[(uint)word % LANES] << 1 |
                     held->carries[k].lane[(uint)word % LANES];
#endif
        some |= s->bits[k];
        every &= s->bits[k];
    }
    return (uint)((some | some >> 1) & ~(every & every >> 1));
}

#if GPU

#define FOR_EACH_WORD(word, s, held, words, layout)                                                \
    for (int word = 0; word <= (layout).x / 32; word++)

#else

/* Loads from word `first` on, and gives a bit for each word that the surface passes through. */
INLINE uint load_chunk(const sweep *s, chunk *held, global const uint *words, int first,
                       int4 layout)
{
    VEC(uint) some = 0, every = ~0u;
    PLAIN_LOOP
    for (int k = 0; k < 4; k++) {
        global const uint *from = words + GREATER(s->start[k], 0) + first;
        int count = s->start[k] < 0 ? 0 : layout.w - first;
        VEC(uint) row = LANE_INDEX < count ? LOAD(uint, from) : 0;
        uint before = first > 0 && s->start[k] >= 0 ? from[-1] : 0;
        VEC(uint) carries = (VEC(uint))(before, row.s01234567, row.s89ab, row.scde) >> 31;
        held->words[k].all = row;
        held->carries[k].all = carries;
        some |= row | carries;
        every &= row & -carries;
    }
    return LANE_BITS((some != 0) & (every != ~0u));
}

#define FOR_EACH_WORD(word, s, held, words, layout)                                                \
    PLAIN_LOOP                                                                                     \
    for (int first_ = 0; first_ <= (layout).x / 32; first_ += LANES)                               \
        for (int left_ = load_chunk(&(s), &(held), words, first_, layout), word;                   \
             left_ && (word = first_ + first_set(left_), true); left_ &= left_ - 1)

#endif

/* A CPU's lanes are for words, so each row counts as a span. */
#define FOR_EACH_ROW(row, rows)                                                                    \
    FOR_EACH_SPAN(at_, (rows)*LANES)                                                               \
        for (long row = at_ / LANES, once_ = 1; once_; once_ = 0)

/* The cubes whose own edge along `axis` is cut. */
INLINE uint own_cuts(const sweep *s, int axis)
{
    return (uint)(s->bits[0] ^ (axis == 0 ? s->bits[0] >> 1 : s->bits[axis]));
}

INLINE uint cube_case(const sweep *s, int cube)
{
    return (uint)((s->bits[0] >> cube & 3) | (s->bits[1] >> cube & 3) << 2 |
                  (s->bits[2] >> cube & 3) << 4 | (s->bits[3] >> cube & 3) << 6);
}

kernel void count_pieces(global const uint *restrict words, int4 layout, long rows,
                         global const ulong *restrict cases, global uint *restrict vertex_counts,
                         global uint *restrict triangle_counts)
{
    FOR_EACH_ROW(row, rows) {
        sweep s = start_sweep(row, layout);
        uint vertices[3] = { 0 }, triangles = 0;
        chunk held;
        FOR_EACH_WORD(word, s, held, words, layout) {
            uint cubes = advance(&s, &held, words, word, layout);
            if (!cubes)
                continue;
            UNROLL
            for (int axis = 0; axis < 3; axis++)
                vertices[axis] += count_bits(own_cuts(&s, axis));
            for (; cubes; cubes &= cubes - 1)
                triangles += cases[cube_case(&s, first_set(cubes))] & 15;
        }
        UNROLL
        for (int axis = 0; axis < 3; axis++)
            vertex_counts[3 * row + axis] = vertices[axis];
        triangle_counts[row] = triangles;
    }
}

/* How far along a cut edge the level lies. Halfway where that cannot be told. */
INLINE float crossing(global const IN *values, REAL level, int4 size, int3 from, int3 step)
{
    int3 to = from + step;
    if (!values || (from.x | from.y | from.z) < 0 || to.x >= size.x || to.y >= size.y ||
        to.z >= size.z)
        return 0.5f;
    REAL first = values[voxel_index(size, from.x, from.y, from.z)];
    REAL rise = values[voxel_index(size, to.x, to.y, to.z)] - first;
    float share = (float)((level - first) / rise);
    share = LESSER(GREATER(share, LEAST_SHARE), 1 - LEAST_SHARE);
    return rise > -INFINITY && rise < INFINITY && share == share ? share : 0.5f;
}

kernel void place_vertices(global const uint *restrict words, int4 layout, long rows,
                           global const uint *restrict vertex_starts,
                           global const IN *restrict values, REAL level, float16 to_world,
                           global float *restrict vertices)
{
    /* The last row lies in the shell, and owns nothing. */
    FOR_EACH_ROW(row, rows - 1) {
        global const uint *starts = vertex_starts + 3 * row;
        if (starts[0] == starts[3])
            continue;
        sweep s = start_sweep(row, layout);
        uint next[3] = { starts[0], starts[1], starts[2] };
        chunk held;
        FOR_EACH_WORD(word, s, held, words, layout) {
            if (!advance(&s, &held, words, word, layout))
                continue;
            if (values) {
                /* The surface will pass near here in the rows to come. */
                global const IN *ahead = values + voxel_index(layout, 32 * word, s.y + 4, s.z + 1);
                PREFETCH(ahead);
                PREFETCH(ahead + 16);
            }
            UNROLL
            for (int axis = 0; axis < 3; axis++) {
                int3 step = (int3)(axis == 0, axis == 1, axis == 2);
                for (uint cuts = own_cuts(&s, axis); cuts; cuts &= cuts - 1) {
                    int3 from = (int3)(32 * word + first_set(cuts) - 1, s.y, s.z);
                    float share = crossing(values, level, layout, from, step);
                    float3 index =
                        (float3)(from.x + (step.x ? share : 0), from.y + (step.y ? share : 0),
                                 from.z + (step.z ? share : 0));
                    PREFETCH_AHEAD(vertices + 3L * next[axis]);
                    store_vertex(vertices, next[axis]++, transform(to_world, index));
                }
            }
        }
    }
}

/* The two corners of the four edges along x, and of those along y and z at a cube's low end. */
#define EDGE_STARTS ((uint8)(0, 2, 4, 6, 0, 4, 0, 2))
#define EDGE_ENDS ((uint8)(1, 3, 5, 7, 2, 6, 4, 6))

INLINE void store_triangles(global uint *out, ulong edges, uint16 on_edge)
{
#if CLANG_VECTORS && defined(__AVX512F__)
    /* All corners at once, which spares the CPU guessing how many triangles there are. */
    uint8 shifts = (uint8)(0, 4, 8, 12, 16, 20, 24, 28);
    uint16 which =
        (uint16)((uint8)((uint)(edges >> 4)) >> shifts, (uint8)((uint)(edges >> 36)) >> shifts);
    __builtin_ia32_storedqusi512_mask(
        (int *)(size_t)out, __builtin_ia32_permvarsi512(as_int16(on_edge), as_int16(which)),
        (1 << 3 * (edges & 15)) - 1);
#else
    union {
        uint16 all;
        uint vertex[16];
    } on = { on_edge };
    for (int left = edges & 15; left > 0; left--, edges >>= 12, out += 3) {
        out[0] = on.vertex[edges >> 4 & 15];
        out[1] = on.vertex[edges >> 8 & 15];
        out[2] = on.vertex[edges >> 12 & 15];
    }
#endif
}

kernel void join_triangles(global const uint *restrict words, int4 layout, long rows,
                           global const ulong *restrict cases,
                           global const uint *restrict vertex_starts,
                           global const uint *restrict triangle_starts,
                           global uint *restrict triangles)
{
    FOR_EACH_ROW(row, rows - 1) {
        if (triangle_starts[row] == triangle_starts[row + 1])
            continue;
        sweep s = start_sweep(row, layout);
        global uint *out = triangles + 3L * triangle_starts[row];

        /* The next vertex in each of the eight rows of edges round these cubes. */
        global const uint *low = vertex_starts + 3 * row, *high = low + 3 * (layout.y + 2);
        uint8 next = (uint8)(low[0], low[3], high[0], high[3], low[1], high[1], low[2], low[5]);

        chunk held;
        FOR_EACH_WORD(word, s, held, words, layout) {
            for (uint cubes = advance(&s, &held, words, word, layout); cubes; cubes &= cubes - 1) {
                uint inside = cube_case(&s, first_set(cubes));
                uint8 own = next;
                next += ((uint8)(inside) >> EDGE_STARTS ^ (uint8)(inside) >> EDGE_ENDS) & 1;
                uint16 on_edge = (uint16)(own.lo, own.s4, next.s4, own.s5, next.s5, own.s6, next.s6,
                                          own.s7, next.s7, own.lo);
                PREFETCH_AHEAD(out);
                store_triangles(out, cases[inside], on_edge);
                out += 3 * (cases[inside] & 15);
            }
        }
    }
}
