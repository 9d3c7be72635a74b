typedef struct {
    float x, y, z, range; /* the steepness of each bell */
    float cutoff;         /* of a squared difference */
} bells;

/* Summing differences from the centre keeps the digits that a large offset would take. */
INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    bells b = *(global const bells *)params;
    floats centre[ROWS], sum[ROWS], total[ROWS];
    UNROLL
    for (int row = 0; row < ROWS; row++) {
        centre[row] = AT(w, 0, row, 0);
        sum[row] = total[row] = 0;
    }
    for (int dz = -w.radius.z; dz <= w.radius.z; dz++) {
        for (int dy = -w.radius.y; dy <= w.radius.y; dy++) {
            float off_row = b.z * dz * dz + b.y * dy * dy;
            for (int dx = -w.radius.x; dx <= w.radius.x; dx++) {
                float apart = off_row + b.x * dx * dx;
                UNROLL
                for (int row = 0; row < ROWS; row++) {
                    floats change = AT(w, dx, dy + row, dz) - centre[row], square = change * change;
                    floats weight = decay(b.range * square + apart);
                    sum[row] = square < b.cutoff ? sum[row] + weight * change : sum[row];
                    total[row] = square < b.cutoff ? total[row] + weight : total[row];
                }
            }
        }
    }
    UNROLL
    for (int row = 0; row < ROWS; row++)
        results[row] = centre[row] + sum[row] / total[row];
}
