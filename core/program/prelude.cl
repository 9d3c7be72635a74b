/*
 * What every kernel may use. The engine has defined GPU (1 for the GPU schedule), LANES (the
 * width of VEC) and FP64. T stands for the name of an element type, such as uchar.
 */
#if FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

/* PoCL's built-in functions often take vectors apart, where Clang's own keep them whole. */
#if !GPU && defined(__clang__) && __clang_major__ >= 14
#define CLANG_VECTORS 1
#else
#define CLANG_VECTORS 0
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define GROUP_SIZE (GPU ? 256 : 1)

/* Signed and unsigned integer of the same width, whether it is floating, least, greatest. */
#define TRAITS_uchar(pick) pick(char, uchar, 0, 0, UCHAR_MAX)
#define TRAITS_char(pick) pick(char, uchar, 0, CHAR_MIN, CHAR_MAX)
#define TRAITS_ushort(pick) pick(short, ushort, 0, 0, USHRT_MAX)
#define TRAITS_short(pick) pick(short, ushort, 0, SHRT_MIN, SHRT_MAX)
#define TRAITS_uint(pick) pick(int, uint, 0, 0, UINT_MAX)
#define TRAITS_int(pick) pick(int, uint, 0, INT_MIN, INT_MAX)
#define TRAITS_ulong(pick) pick(long, ulong, 0, 0, ULONG_MAX)
#define TRAITS_long(pick) pick(long, ulong, 0, LONG_MIN, LONG_MAX)
#define TRAITS_float(pick) pick(int, uint, 1, -INFINITY, INFINITY)
#define TRAITS_double(pick) pick(long, ulong, 1, -INFINITY, INFINITY)
#define TRAIT(pick, T) PASTE(TRAITS_, T)(pick)
#define TRAIT_1(a, b, c, d, e) a
#define TRAIT_2(a, b, c, d, e) b
#define TRAIT_3(a, b, c, d, e) c
#define TRAIT_4(a, b, c, d, e) d
#define TRAIT_5(a, b, c, d, e) e
#define SIGNED(T) TRAIT(TRAIT_1, T)
#define UNSIGNED(T) TRAIT(TRAIT_2, T)
#define IS_FLOAT(T) TRAIT(TRAIT_3, T)
#define LEAST(T) ((T)(TRAIT(TRAIT_4, T)))
#define GREATEST(T) ((T)(TRAIT(TRAIT_5, T)))

/* LANES values of T, and what comparing them gives. Use a MASK only with ?:, & and |. */
#if LANES == 1
#define VEC(T) T
#else
#define VEC(T) PASTE(T, LANES)
#endif
#define MASK(T) VEC(SIGNED(T))
#define SPLAT(T, value) ((VEC(T))((T)(value)))
#define REINTERPRET(T, v) PASTE(as_, VEC(T))(v)

/* For taking a vector apart: LANES_OF(float) parts = { v }; parts.lane[i] */
#define LANES_OF(T)                                                                                \
    union {                                                                                        \
        VEC(T) all;                                                                                \
        T lane[LANES];                                                                             \
    }

#if LANES == 1
#define LANE_INDEX 0
#elif LANES == 4
#define LANE_INDEX ((int4)(0, 1, 2, 3))
#elif LANES == 8
#define LANE_INDEX ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define LANE_INDEX ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif

/* These give `a` if either is NaN. */
#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) ? (b) : (a))

/* CONVERT is a C cast per lane. LOAD and STORE take global memory at any alignment. */
#if LANES == 1
#define CONVERT(T, v) ((T)(v))
#define LOAD(T, p) (*(p))
#define STORE(T, p, v) (*(p) = (v))
#define ANY(mask) ((mask) != 0)
#elif CLANG_VECTORS
#define CONVERT(T, v) __builtin_convertvector(v, VEC(T))
#define UNALIGNED(T) PASTE(unaligned_, T)
#define LOAD(T, p) ((VEC(T))(*(global const UNALIGNED(T) *)(p)))
#define STORE(T, p, v) (*(global UNALIGNED(T) *)(p) = (v))
#define ANY(mask) (__builtin_reduce_or(mask) != 0)
#else
#define CONVERT(T, v) PASTE(convert_, VEC(T))(v)
#define LOAD(T, p) PASTE(vload, LANES)(0, p)
#define STORE(T, p, v) PASTE(vstore, LANES)(v, 0, p)
#define ANY(mask) any(mask)
#endif

/* Per lane, `yes` where a MASK of any type holds and `no` elsewhere. */
#define WHERE(T, mask, yes, no) (CONVERT(SIGNED(T), mask) ? (VEC(T))(yes) : (VEC(T))(no))

/* From a floating type to T. To an integer it rounds half to even, saturates, and NaN gives 0. */
#define ROUND_TO(T, FROM, v) PASTE(ROUND_TO_, IS_FLOAT(T))(T, FROM, v)
#define ROUND_TO_1(T, FROM, v) CONVERT(T, v)
#if CLANG_VECTORS && LANES > 1
#define ROUND_TO_0(T, FROM, v)                                                                     \
    ({                                                                                             \
        VEC(FROM) given = (v);                                                                     \
        VEC(FROM) whole = __builtin_elementwise_roundeven(given == given ? given : 0);             \
        whole = GREATER(whole, SPLAT(FROM, LEAST(T)));                                             \
        MASK(FROM) full = whole >= SPLAT(FROM, GREATEST(T));                                       \
        WHERE(T, full, GREATEST(T), CONVERT(T, full ? 0 : whole));                                 \
    })
#else
#define ROUND_TO_0(T, FROM, v) PASTE(PASTE(convert_, VEC(T)), _sat_rte)((v) == (v) ? (v) : 0)
#endif

/*
 * load_part_T(p, count) and store_part_T(p, v, count) touch only the first `count` elements, which
 * may be more than LANES; lanes beyond repeat the last.
 */
#define DEFINE_ACCESS(T)                                                                           \
    typedef VEC(T) __attribute__((aligned(1))) PASTE(unaligned_, T);                               \
    INLINE VEC(T) PASTE(load_part_, T)(global const T *p, long count)                              \
    {                                                                                              \
        if (count >= LANES)                                                                        \
            return LOAD(T, p);                                                                     \
        LANES_OF(T) parts;                                                                         \
        _Pragma("nounroll") for (int i = 0; i < LANES; i++) parts.lane[i] =                        \
            p[LESSER(i, (int)count - 1)];                                                          \
        return parts.all;                                                                          \
    }                                                                                              \
    INLINE void PASTE(store_part_, T)(global T * p, VEC(T) v, long count)                          \
    {                                                                                              \
        if (count >= LANES) {                                                                      \
            STORE(T, p, v);                                                                        \
            return;                                                                                \
        }                                                                                          \
        LANES_OF(T) parts = { v };                                                                 \
        _Pragma("nounroll") for (int i = 0; i < (int)count; i++) p[i] = parts.lane[i];             \
    }
#define LOAD_PART(T, p, count) PASTE(load_part_, T)(p, count)
#define STORE_PART(T, p, v, count) PASTE(store_part_, T)(p, v, count)

DEFINE_ACCESS(uchar)
DEFINE_ACCESS(char)
DEFINE_ACCESS(ushort)
DEFINE_ACCESS(short)
DEFINE_ACCESS(uint)
DEFINE_ACCESS(int)
DEFINE_ACCESS(ulong)
DEFINE_ACCESS(long)
DEFINE_ACCESS(float)
#if FP64
DEFINE_ACCESS(double)
#endif

/*
 * Visits a flat array in spans of LANES elements; launch with vf_program_spans or with fewer
 * groups. On a CPU each work-item takes one stretch; on a GPU neighbours take neighbouring spans.
 * With LOAD_SPAN and STORE_SPAN a GPU uses its wide accesses, which must be aligned.
 */
#if GPU
#define FOR_EACH_SPAN(at, count)                                                                   \
    for (long at = get_global_id(0) * LANES; at < (count); at += get_global_size(0) * LANES)
#define LOAD_SPAN(T, p, at, count)                                                                 \
    ((count) - (at) >= LANES ? *(global const VEC(T) *)((p) + (at))                                \
                             : LOAD_PART(T, (p) + (at), (count) - (at)))
#define STORE_SPAN(T, p, at, count, v)                                                             \
    ((count) - (at) >= LANES ? (void)(*(global VEC(T) *)((p) + (at)) = (v))                        \
                             : STORE_PART(T, (p) + (at), v, (count) - (at)))
#else
#define FOR_EACH_SPAN(at, count)                                                                   \
    for (long stretch_ = ((count) / (long)get_global_size(0) / 64 + 1) * 64,                       \
              at = get_global_id(0) * stretch_, end_ = LESSER((long)(count), at + stretch_);       \
         at < end_; at += LANES)
#define LOAD_SPAN(T, p, at, count) LOAD_PART(T, (p) + (at), (count) - (at))
#define STORE_SPAN(T, p, at, count, v) STORE_PART(T, (p) + (at), v, (count) - (at))
#endif

/*
 * Hands out tiles to work-groups; launch with vf_program_workers. CPU workers draw from `ticket`,
 * a zeroed int, so that each needs only one scratch area and none waits for a slower one.
 */
#if GPU
#define FOR_EACH_TILE(tile, count, ticket)                                                         \
    for (int tile = get_group_id(0); tile < (count); tile += get_num_groups(0))
#else
#define FOR_EACH_TILE(tile, count, ticket)                                                         \
    for (int tile = atomic_inc(ticket); tile < (count); tile = atomic_inc(ticket))
#endif

INLINE int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

/* The nearest index that exists. */
INLINE int clamp_index(int index, int size)
{
    return GREATER(LESSER(index, size - 1), 0);
}

INLINE long voxel_index(int4 size, int x, int y, int z)
{
    return ((long)z * size.y + y) * size.x + x;
}
