/* Declares `result`, and combines the lanes of a vector in it, always in the same order. */
#define FOLD(T, vector, result, COMBINE) PASTE(FOLD_, LANES)(T, vector, result, COMBINE)
#define HALVE(T, whole, halved, COMBINE) T halved = COMBINE((whole).lo, (whole).hi);
#define FOLD_4(T, v, r, COMBINE) HALVE(PASTE(T, 2), v, r##_2, COMBINE) HALVE(T, r##_2, r, COMBINE)
#define FOLD_8(T, v, r, COMBINE) HALVE(PASTE(T, 4), v, r##_4, COMBINE) FOLD_4(T, r##_4, r, COMBINE)
#define FOLD_16(T, v, r, COMBINE) HALVE(PASTE(T, 8), v, r##_8, COMBINE) FOLD_8(T, r##_8, r, COMBINE)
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
