/* One step of Whitaker and Xue's modified curvature diffusion equation. */
typedef struct {
    float energy; /* the sum of the squared gradient */
    float per_mm[3];
    float spread_per_energy, time_step;
} diffusion;

/* The unit normal's part through the face on one `side`, damped where the image is steep. */
INLINE floats flux(window w, int axis, int side, floats slope, float steepness,
                   global const diffusion *d)
{
    floats steep = slope * slope;
    FOR_EACH_AXIS(other) {
        if (other == axis)
            continue;
        floats along = (across(w, CENTRE, other) + across(w, side * ALONG(axis), other)) *
                       (0.25f * d->per_mm[other]);
        steep += along * along;
    }
    floats damped = slope * inverse_root(steep + 1e-10f) * decay(steep * steepness);
    return steep < INFINITY ? damped : NAN;
}

INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    global const diffusion *d = params;
    float spread = d->energy * d->spread_per_energy, steepness = 1 / GREATER(spread, 0x1p-126f);
    float time_step = spread == 0 ? 0 : d->time_step;
    floats value = nearby(w, CENTRE), speed = 0, from_above = 0, from_below = 0, zero = 0;
    FOR_EACH_AXIS(axis) {
        floats ahead = (nearby(w, ALONG(axis)) - value) * d->per_mm[axis];
        floats behind = (nearby(w, -ALONG(axis)) - value) * d->per_mm[axis];
        speed += flux(w, axis, 1, ahead, steepness, d) + flux(w, axis, -1, behind, steepness, d);
        from_above += GREATER(ahead, zero) * ahead + GREATER(behind, zero) * behind;
        from_below += LESSER(ahead, zero) * ahead + LESSER(behind, zero) * behind;
    }
    /* A rising voxel looks only at higher neighbours, and a falling one at lower ones. */
    floats change = time_step * speed * sqrt(speed > 0.0f ? from_above : from_below);
    results[0] = absolute(change) < INFINITY ? value + change : value;
}
