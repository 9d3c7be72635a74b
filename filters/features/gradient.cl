INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    global const float *to_world = params;
    floats x = across(w, CENTRE, 0), y = across(w, CENTRE, 1), z = across(w, CENTRE, 2), slope[3];
    FOR_EACH_AXIS(i)
        slope[i] = to_world[3 * i] * x + to_world[3 * i + 1] * y + to_world[3 * i + 2] * z;
#if COMPONENTS == 3
    FOR_EACH_AXIS(i)
        results[i] = slope[i];
#else
    floats square = slope[0] * slope[0] + slope[1] * slope[1] + slope[2] * slope[2];
#if GPU
    /* An exact root branches, which would keep the next slices' loads waiting. */
    results[0] = square > 0 && square < INFINITY ? square * rsqrt(square) : square;
#else
    results[0] = sqrt(square);
#endif
#endif
}
