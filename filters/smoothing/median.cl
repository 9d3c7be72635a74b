INLINE VEC(STAGED) stage(VEC(IN) values)
{
    return ORDER_KEY(IN, values);
}

#if REACH
/*
 * A plane is the part of a box in one row, of PLANE values, and the box has REACH more to each
 * side. Two neighbouring rows share REACH pairs of planes, and have one more each: before or after
 * them.
 */
INLINE void select_medians(window w, VEC(STAGED) medians[ROWS])
{
    enum { KEPT = 2 * REACH + 2 };
    VEC(STAGED) planes[KEPT][PLANE], pairs[REACH][2 * PLANE];
    w.centre -= REACH * w.pitch;
    int rows = LESSER(ROWS, (w.size.y - w.position.y + 1) / 2 * 2);
    /* Counting from 1 keeps each pair side by side in the ring. */
    _Pragma("nounroll") for (uint i = 1; i <= rows + 2 * REACH; i++, w.centre += w.pitch)
    {
        sort_plane(w, planes[i % KEPT]);
        if (i % 2 && i > 1)
            merge_pair(planes[(i - 1) % KEPT], pairs[i / 2 % REACH]);
        else if (i >= KEPT)
            select_two(pairs[0], planes[(i + 1) % KEPT], planes[i % KEPT], medians + i - KEPT);
    }
}
#elif !NETWORK
#define FOR_EACH_KEY(key, w)                                                                       \
    for (int dz = -(w).radius.z; dz <= (w).radius.z; dz++)                                         \
        for (int dy = -(w).radius.y; dy <= (w).radius.y; dy++)                                     \
            for (int dx = -(w).radius.x, once; once = 1, dx <= (w).radius.x; dx++)                 \
                for (VEC(STAGED) key = AT(w, dx, dy, dz); once; once = 0)

/* Halves the range of the keys until one is left, by counting those in its lower half. */
INLINE void select_medians(window w, VEC(STAGED) medians[ROWS])
{
    VEC(STAGED) low = AT(w, 0, 0, 0), high = low;
    FOR_EACH_KEY(key, w) {
        low = LESSER(low, key);
        high = GREATER(high, key);
    }
    int rank = (2 * w.radius.x + 1) * (2 * w.radius.y + 1) * (2 * w.radius.z + 1) / 2;
    while (ANY(low < high)) {
        VEC(STAGED) middle = low + (VEC(STAGED))(high - low) / SPLAT(STAGED, 2);
        VEC(int) not_above = 0;
        FOR_EACH_KEY(key, w)
            not_above = WHERE(int, key <= middle, not_above + 1, not_above);
        high = WHERE(STAGED, not_above > rank, middle, high);
        low = WHERE(STAGED, not_above > rank, low, middle + SPLAT(STAGED, 1));
    }
    medians[0] = low;
}
#endif

INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params)
{
    VEC(STAGED) medians[ROWS];
    select_medians(w, medians);
#if !REACH
    UNROLL
#endif
    for (int row = 0; row < ROWS; row++)
        results[row] = FROM_ORDER_KEY(OUT, medians[row]);
}
