INLINE void visit(window w, floats results[ROWS], global const void *per_mm)
{
    results[0] = 0;
    FOR_EACH_AXIS(axis)
        results[0] += curving(w, CENTRE, axis, axis, per_mm);
}
