/* Walks down columns of weights, so that each value loaded serves all the rows. */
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
