INLINE VEC(STAGED) stage(VEC(IN) values)
{
#if LABELS
    return WHERE(STAGED, IS_IN_MASK(IN, values), values, 0);
#else
    return WHERE(STAGED, IS_IN_MASK(IN, values), 1, 0);
#endif
}

INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params)
{
    for (int row = 0; row < ROWS; row++) {
        VEC(STAGED) own = AT(w, 0, row, 0);
        MASK(STAGED) differs = 0;
        UNROLL
        for (int i = 0; i < 27; i++) {
            int dx = i % 3 - 1, dy = i / 3 % 3 - 1, dz = i / 9 - 1;
            if (dx * dx + dy * dy + dz * dz <= MOST_STEPS)
                differs |= AT(w, dx, row + dy, dz * w.radius.z) != own;
        }
        results[row] = WHERE(OUT, differs, own, 0);
    }
}
