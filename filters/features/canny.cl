typedef struct {
    float per_mm[3];
    float lower, upper;
} edges;

/* Gives the gradient, and returns its squared length. */
INLINE floats slopes_at(window w, int4 at, global const float *per_mm, floats slope[3])
{
    floats square = 0;
    FOR_EACH_AXIS(axis) {
        slope[axis] = across(w, at, axis) * (0.5f * per_mm[axis]);
        square += slope[axis] * slope[axis];
    }
    return square;
}

/* The second derivative in the direction of the gradient, which is 0 on an edge. */
INLINE floats bend_at(window w, int4 at, global const float *per_mm)
{
    floats slope[3], square = slopes_at(w, at, per_mm, slope), sum = 0;
    FOR_EACH_AXIS(i) {
        UNROLL
        for (int j = i; j < 3; j++)
            sum += slope[i] * slope[j] * curving(w, at, i, j, per_mm) * (i == j ? 1.0f : 2.0f);
    }
    return square == 0.0f ? 0.0f : sum / square;
}

/* Gives 2 for a strong edge, 1 for a weak one and 0 for none. */
INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params)
{
    global const edges *e = params;
    floats slope[3], steepness = sqrt(slopes_at(w, CENTRE, e->per_mm, slope));
    results[0] = 0;
    if (!ANY(steepness > e->lower))
        return;

    floats bend = bend_at(w, CENTRE, e->per_mm), trend = 0;
    MASK(float) crosses = 0;
    for (int i = 0; i < 6; i++) {
        int axis = i % 3, side = i < 3 ? -1 : 1;
        VEC(int) index = axis == 0   ? w.position.x + LANE_INDEX
                         : axis == 1 ? (VEC(int))(w.position.y)
                                     : (VEC(int))(w.position.z);
        floats next = bend_at(w, side * ALONG(axis), e->per_mm);
        int size = axis == 0 ? w.size.x : axis == 1 ? w.size.y : w.size.z;
        next = index == (side < 0 ? 0 : size - 1) ? bend : next;
        trend += (next - bend) * (side * e->per_mm[axis]) *
                 (axis == 0   ? slope[0]
                  : axis == 1 ? slope[1]
                              : slope[2]);
        /* Of two voxels with a zero between them the nearer is marked, or else the first. */
        MASK(float) differs = ((bend < 0.0f) != (next < 0.0f)) | ((bend > 0.0f) != (next > 0.0f));
        crosses |= differs &
                   (side < 0 ? absolute(bend) < absolute(next) : absolute(bend) <= absolute(next));
    }
    /* A zero through which the bend rises is a least slope, and no edge. */
    MASK(float) is_edge = crosses & (trend <= 0.0f) & (steepness > e->lower);
    results[0] = WHERE(OUT, is_edge, WHERE(OUT, steepness > e->upper, 2, 1), 0);
}
