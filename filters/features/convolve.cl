/* Walks down columns of weights, so that each value loaded serves all the rows. */
#if GPU
INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    global const float *weights = params;
    UNROLL
    for (int row = 0; row < ROWS; row++)
        results[row] = 0;
    for (int dz = -w.radius.z; dz <= w.radius.z; dz++) {
        for (int dx = -w.radius.x; dx <= w.radius.x; dx++) {
            floats column[ROWS];
            UNROLL
            for (int row = 1; row < ROWS; row++)
                column[row] = AT(w, dx, row - 1 - w.radius.y, dz);
#pragma unroll 4
            for (int dy = -w.radius.y; dy <= w.radius.y; dy++) {
                float weight = *weights++;
                UNROLL
                for (int row = 0; row < ROWS; row++)
                    column[row] = row + 1 < ROWS ? column[row + 1] : AT(w, dx, dy + row, dz);
                if (weight == 0)
                    continue;
                UNROLL
                for (int row = 0; row < ROWS; row++)
                    results[row] += weight * column[row];
            }
        }
    }
}
#else
/* `taps` is odd. The values turn in place, so that unrolled they stay in their registers. */
INLINE void add_column(floats sums[ROWS], global const float *at, long pitch,
                       global const float *weights, int taps)
{
    floats column[ROWS];
    UNROLL
    for (int row = 0; row < ROWS - 1; row++, at += pitch)
        column[row] = LOAD(float, at);
    for (;; weights += ROWS, taps -= ROWS) {
        UNROLL
        for (int turn = 0; turn < ROWS; turn++, at += pitch) {
            column[(turn + ROWS - 1) % ROWS] = LOAD(float, at);
            if (as_int(weights[turn]) & INT_MAX) { /* not 0, with one branch */
                UNROLL
                for (int row = 0; row < ROWS; row++)
                    sums[row] += weights[turn] * column[(turn + row) % ROWS];
            }
            if (turn % 2 == 0 && turn + 1 == taps)
                return;
        }
    }
}

INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    global const float *weights = params, *top = w.centre - w.radius.y * w.pitch;
    floats sums[ROWS] = { 0 }; /* summed in `results`, they would be copied at each tap */
    int taps = 2 * w.radius.y + 1;
    for (int dz = -w.radius.z; dz <= w.radius.z; dz++) {
        for (int dx = -w.radius.x; dx <= w.radius.x; dx++, weights += taps)
            add_column(sums, top + dz * w.slice + dx * VF_IN_COMPONENTS, w.pitch, weights, taps);
    }
    UNROLL
    for (int row = 0; row < ROWS; row++)
        results[row] = sums[row];
}
#endif
