typedef struct {
    float patch_x, patch_y, patch_z;
    float steepness, forgiven; /* both for a patch's sum of squares */
    float step;
} likeness;

/* The squared differences over two planes of a patch, from the one `y` rows after the first. */
INLINE void compare_planes(window w, int4 patch, int4 shift, int y, floats sums[2])
{
    sums[0] = sums[1] = 0;
    for (int z = -patch.z; z <= patch.z; z++) {
#pragma nounroll
        for (int x = -patch.x; x <= patch.x; x++) {
            UNROLL
            for (int i = 0; i < 2; i++) {
                floats change =
                    AT(w, x + shift.x, y + i + shift.y, z + shift.z) - AT(w, x, y + i, z);
                sums[i] += change * change;
            }
        }
    }
}

/* The patches of neighbouring rows share most of their planes, of which there is an even number. */
INLINE void compare_patches(window w, int4 patch, int4 shift, floats squares[ROWS])
{
    UNROLL
    for (int row = 0; row < ROWS; row++)
        squares[row] = 0;
    for (int y = -patch.y; y < patch.y + ROWS; y += 2) {
        floats planes[2];
        compare_planes(w, patch, shift, y, planes);
        UNROLL
        for (int i = 0; i < 2; i++) {
            UNROLL
            for (int row = 0; row < ROWS; row++) {
                if (y + i - row >= -patch.y && y + i - row <= patch.y)
                    squares[row] += planes[i];
            }
        }
    }
}

INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    likeness l = *(global const likeness *)params;
    int4 patch = (int4)((int)l.patch_x, (int)l.patch_y, (int)l.patch_z, 0),
         search = w.radius - patch, shift = 0;
    int step = (int)l.step;
    floats sum[ROWS], total[ROWS], squares[ROWS];
    UNROLL
    for (int row = 0; row < ROWS; row++)
        sum[row] = total[row] = 0;
    for (shift.z = -search.z; shift.z <= search.z; shift.z += step) {
        for (shift.y = -search.y; shift.y <= search.y; shift.y += step) {
            for (shift.x = -search.x; shift.x <= search.x; shift.x += step) {
                compare_patches(w, patch, shift, squares);
                UNROLL
                for (int row = 0; row < ROWS; row++) {
                    floats excess = GREATER(squares[row] - l.forgiven, (floats)(0));
                    floats weight = decay(excess * l.steepness);
                    floats change = AT(w, shift.x, shift.y + row, shift.z) - AT(w, 0, row, 0);
                    MASK(float) counts = excess * l.steepness < 80.0f;
                    sum[row] = counts ? sum[row] + weight * change : sum[row];
                    total[row] = counts ? total[row] + weight : total[row];
                }
            }
        }
    }
    UNROLL
    for (int row = 0; row < ROWS; row++)
        results[row] = AT(w, 0, row, 0) + sum[row] / GREATER(total[row], (floats)(1));
}
