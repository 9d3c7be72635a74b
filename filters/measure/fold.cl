/* Declares `result`, and combines the lanes of a vector in it, always in the same order. */
#define FOLD(T, vector, result, COMBINE)                                                           \
    LANES_OF(T) result##_parts = { vector };                                                       \
    UNROLL                                                                                         \
    for (int width = LANES / 2; width > 0; width /= 2) {                                           \
        UNROLL                                                                                     \
        for (int i = 0; i < width; i++)                                                            \
            result##_parts.lane[i] =                                                               \
                COMBINE(result##_parts.lane[i], result##_parts.lane[i + width]);                   \
    }                                                                                              \
    T result = result##_parts.lane[0];
#define ADD(a, b) ((a) + (b))

/* The greatest of the slots in the lanes of `mask`, or 0 if there is none. */
INLINE int pick_slot(VEC(int) slots, MASK(int) mask)
{
#if CLANG_VECTORS
    return __builtin_reduce_max(mask & slots);
#else
    FOLD(int, mask &slots, greatest, GREATER)
    return greatest;
#endif
}
