/*
 * Tries every whole shift within `reach` for every cell. Costs lie as one tall image, with the
 * cells of one shift after those of another.
 */
INLINE int4 shift_of(int number, int4 reach)
{
    int4 span = 2 * reach + 1;
    return (int4)(number % span.x, number / span.x % span.y, number / span.x / span.y, 0) - reach;
}

/* Words of a row at `x` and after it, 2 apart; 0 beyond the image. */
INLINE void descriptors_at(global const uint *image, int4 size, int x, int y, int z, words pair[2])
{
    bool exists = y >= 0 && y < size.y && z >= 0 && z < size.z && x < size.x;
    load_pairs(image + (exists ? index_of(size, x, y, z) : GUARD), pair);
    FOR_EACH(i, 2) {
        ints at = x + 2 * LANE_INDEX + i;
        pair[i] = (at >= 0) & (at < (exists ? size.x : 0)) ? pair[i] : 0;
    }
}

/* A cost is a mean absolute difference, of 0 to 1. A voxel without a partner costs `unmatched`. */
kernel void compare_shifts(global const uint *fixed, int4 fixed_size, global const uint *moving,
                           int4 moving_size, int4 margin, int4 cells, int4 reach, int4 tall,
                           float unmatched, global float *costs)
{
    FOR_EACH_VECTOR(p, tall) {
        int4 way = shift_of(p.z / cells.z, reach) + margin;
        floats sum = 0;
        FOR_EACH_IN_TURN(row, 4) {
            int x = 2 * p.x, y = 2 * p.y + row % 2, z = 2 * (p.z % cells.z) + row / 2;
            words own[2], other[2];
            descriptors_at(fixed, fixed_size, x, y, z, own);
            descriptors_at(moving, moving_size, x + way.x, y + way.y, z + way.z, other);
            FOR_EACH(i, 2) {
                floats apart = 0;
                FOR_EACH(c, CHANNELS) {
                    floats gap = channel_in(own[i], c) - channel_in(other[i], c);
                    apart += MAGNITUDE(gap);
                }
                MASK(int) both = (own[i] != 0) & (other[i] != 0);
                sum += ONLY(both, apart * (1.0f / (CHANNELS * CHANNEL_TOP)) - unmatched);
            }
        }
        STORE(float, costs + p.at, sum * per_voxel_of_cell(fixed_size));
    }
}

/* Pools each shift's costs over neighbouring cells. */
kernel void pool_costs(global const float *costs, int4 cells, int4 tall, global float *out)
{
    FOR_EACH_VECTOR(p, tall) {
        place own = { p.x, p.y, p.z % cells.z };
        own.at = index_of(cells, own.x, own.y, own.z);
        STORE(float, out + p.at, box_mean(costs + (p.at - own.at), cells, own, 1.0f / 3));
    }
}

/*
 * The cheapest shift, if each also costs `coupling` times its squared distance from `field`, and
 * `prior` times its squared length.
 */
kernel void choose_shifts(global const float *costs, global const float *field, int4 cells,
                          int4 reach, float coupling, float prior, global float *out)
{
    int plane = plane_of(cells);
    FOR_EACH_VECTOR(p, cells) {
        floats near[3], best[3] = { 0 }, least = INFINITY;
        FOR_EACH(axis, 3)
            near[axis] = LOAD(float, field + axis * plane + p.at);
        global const float *cost = costs + p.at;
        for (int z = -reach.z; z <= reach.z; z++) {
            for (int y = -reach.y; y <= reach.y; y++) {
                floats dy = (float)y - near[1], dz = (float)z - near[2], aside = dy * dy + dz * dz;
                for (int x = -reach.x; x <= reach.x; x++, cost += plane - 2 * GUARD) {
                    floats dx = (float)x - near[0];
                    floats total = LOAD(float, cost) + coupling * (aside + dx * dx) +
                                   prior * (float)(x * x + y * y + z * z);
                    MASK(float) better = total < least;
                    least = better ? total : least;
                    best[0] = better ? SPLAT(float, x) : best[0];
                    best[1] = better ? SPLAT(float, y) : best[1];
                    best[2] = better ? SPLAT(float, z) : best[2];
                }
            }
        }
        FOR_EACH(axis, 3)
            STORE(float, out + axis * plane + p.at, best[axis]);
    }
}
