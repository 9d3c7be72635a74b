/*
 * For each shift, a tile's differences are summed over blocks one axis at a time. All costs are
 * kept, since the best one's neighbours refine it. Staged images have margins, so nothing here
 * checks bounds. For NCC two more planes follow the voxels: each block's mean, and its spread.
 */
typedef VEC(float) floats;

#define ROWS 4
#define AREA (WIDTH * HEIGHT)
/* What rounding leaves of a perfect correlation. */
#define PERFECT (IS_NCC ? 1e-6f : 0.0f)

#if GPU
#define WAIT_FOR_GROUP() barrier(CLK_GLOBAL_MEM_FENCE)
#else
#define WAIT_FOR_GROUP()
#endif

INLINE long voxel_count(int4 size)
{
    return voxel_index(size, 0, 0, size.z);
}

kernel void stage(global const IN *restrict in, global float *restrict staged, int4 size,
                  int4 padded, int4 margin)
{
    FOR_EACH_SPAN(at, voxel_count(padded)) {
        int row = at / padded.x, x = (int)(at - (long)row * padded.x) - margin.x;
        global const IN *from =
            in + voxel_index(size, 0, clamp_index(row % padded.y - margin.y, size.y),
                             clamp_index(row / padded.y - margin.z, size.z));
        LANES_OF(IN) values;
        if (x >= 0 && x + LANES <= size.x) {
            values.all = LOAD(IN, from + x);
        } else {
            for (int lane = 0; lane < LANES; lane++)
                values.lane[lane] = from[clamp_index(x + lane, size.x)];
        }
        STORE(float, staged + at, CONVERT(float, values.all));
    }
}

INLINE float block_voxels(int4 radius)
{
    return (float)((2 * radius.x + 1) * (2 * radius.y + 1) * (2 * radius.z + 1));
}

/* Deviations are taken from the centre voxel, so that a flat block has no spread at all. */
kernel void describe_blocks(global float *staged, int4 padded, int4 radius)
{
    long plane = voxel_count(padded), corner = voxel_index(padded, radius.x, radius.y, radius.z);
    FOR_EACH_SPAN(start, plane - 2 * corner - LANES) {
        floats centre = LOAD(float, staged + start + corner), sum = 0, squares = 0;
        for (int z = 0; z <= 2 * radius.z; z++) {
            for (int y = 0; y <= 2 * radius.y; y++) {
                global const float *row = staged + start + voxel_index(padded, 0, y, z);
                floats row_sum = 0, row_squares = 0;
                for (int x = 0; x <= 2 * radius.x; x++) {
                    floats deviation = LOAD(float, row + x) - centre;
                    row_sum += deviation;
                    row_squares += deviation * deviation;
                }
                sum += row_sum;
                squares += row_squares;
            }
        }
        floats offset = sum / block_voxels(radius);
        STORE(float, staged + plane + start + corner, centre + offset);
        STORE(float, staged + 2 * plane + start + corner,
              sqrt(GREATER(squares - sum * offset, (floats)(0))));
    }
}

/* 1 less the correlation. From squared differences it does not cancel as sums of products do. */
INLINE floats decorrelation(floats squares, global const float *a, global const float *b,
                            long plane, float voxels)
{
    floats change = LOAD(float, a + plane) - LOAD(float, b + plane);
    floats own = LOAD(float, a + 2 * plane), other = LOAD(float, b + 2 * plane);
    floats excess = squares - voxels * change * change - (own - other) * (own - other);
    return own * other == 0 ? (floats)(1) : excess / (2 * own * other);
}

INLINE floats difference(global const float *a, global const float *b)
{
    floats change = LOAD(float, a) - LOAD(float, b);
    return IS_SAD ? REINTERPRET(float, REINTERPRET(int, change) & INT_MAX) : change * change;
}

/* For each of ROWS rows, the sum of the values at 0, `step`, ... `last` times `step`. */
INLINE void add_up(global const float *from, int pitch, int step, int last, floats sums[ROWS])
{
    UNROLL
    for (int row = 0; row < ROWS; row++)
        sums[row] = LOAD(float, from + row * pitch);
#pragma nounroll
    for (int i = 0; i < last; i++) {
        from += step;
        UNROLL
        for (int row = 0; row < ROWS; row++)
            sums[row] += LOAD(float, from + row * pitch);
    }
}

INLINE box plane_box(int width, int height)
{
    box result = { (int4)(0), (int4)(width, height, 1, 0) };
    return result;
}

/* `a` and `b` point to the tile's first voxel, and to where the shift takes it. */
INLINE void find_costs(global const float *a, global const float *b, int4 padded, int4 radius,
                       int pitch, global float *columns, global float *costs)
{
    global float *differences = columns + pitch * HEIGHT;
    long corner = voxel_index(padded, radius.x, radius.y, radius.z);
    long slice = voxel_index(padded, 0, 0, 1);
    box with_margins = plane_box(WIDTH + 2 * radius.x, HEIGHT + 2 * radius.y);
    FOR_EACH_IN_BOX(x, y, z, with_margins, 1) {
        long at = y * padded.x + x - corner;
        floats sum = difference(a + at, b + at);
#pragma nounroll
        for (int i = 1; i <= 2 * radius.z; i++)
            sum += difference(a + at + i * slice, b + at + i * slice);
        STORE(float, differences + y * pitch + x, sum);
    }
    WAIT_FOR_GROUP();
    floats sums[ROWS];
    box wide = plane_box(WIDTH + 2 * radius.x, HEIGHT), tile = plane_box(WIDTH, HEIGHT);
    FOR_EACH_IN_BOX(x, y, z, wide, ROWS) {
        add_up(differences + y * pitch + x, pitch, pitch, 2 * radius.y, sums);
        UNROLL
        for (int row = 0; row < ROWS; row++)
            STORE(float, columns + (y + row) * pitch + x, sums[row]);
    }
    WAIT_FOR_GROUP();
    FOR_EACH_IN_BOX(x, y, z, tile, ROWS) {
        add_up(columns + y * pitch + x, pitch, 1, 2 * radius.x, sums);
        UNROLL
        for (int row = 0; row < ROWS; row++) {
            int at = (y + row) * padded.x + x;
            if (IS_NCC)
                sums[row] = decorrelation(sums[row], a + at, b + at, voxel_count(padded),
                                          block_voxels(radius));
            STORE(float, costs + (y + row) * WIDTH + x, sums[row]);
        }
    }
}

/* The lowest point of the parabola through a cost and those `step` before and after it. */
INLINE float refinement(global const float *cost, int step, int shift, int reach)
{
    if (shift == reach || shift == -reach || !(*cost > PERFECT))
        return 0;
    float before = cost[-step] - *cost, after = cost[step] - *cost;
    bool is_dip = before > 0 && after > 0 && before + after < INFINITY;
    return is_dip ? 0.5f * (before - after) / (before + after) : 0;
}

INLINE void store_vector(global float *out, global const float *costs, int4 shift, int4 reach,
                         int subvoxel, float16 m)
{
    global const float *cost = costs + shift.w * AREA;
    float x = shift.x, y = shift.y, z = shift.z;
    if (subvoxel) {
        int row = AREA * (2 * reach.x + 1);
        x += refinement(cost, AREA, shift.x, reach.x);
        y += refinement(cost, row, shift.y, reach.y);
        z += refinement(cost, row * (2 * reach.y + 1), shift.z, reach.z);
    }
    /* Adding 0 makes -0 plain. */
    out[0] = m.s0 * x + m.s1 * y + m.s2 * z + 0.0f;
    out[1] = m.s3 * x + m.s4 * y + m.s5 * z + 0.0f;
    out[2] = m.s6 * x + m.s7 * y + m.s8 * z + 0.0f;
}

kernel void search(global const float *restrict in, global const float *restrict other,
                   global float *restrict out, global float *scratch, global int *ticket,
                   global const int4 *restrict shifts, int count, int4 size, int4 padded,
                   int4 radius, int4 reach, int pitch, int room, int subvoxel, float16 per_voxel)
{
    global float *costs = scratch + get_group_id(0) * room;
    int4 extent = (int4)(WIDTH, HEIGHT, 1, 1);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box place = tile_box(tile, size, extent);
        int4 start = place.start + radius + reach;
        long first = voxel_index(padded, start.x, start.y, start.z);
        for (int i = 0; i < count; i++) {
            int4 shift = shifts[i];
            find_costs(in + first, other + first + voxel_index(padded, shift.x, shift.y, shift.z),
                       padded, radius, pitch, costs + count * AREA, costs + shift.w * AREA);
        }

        /* Each work-item reads only the costs that it wrote. */
        box inside = plane_box(place.end.x - place.start.x, place.end.y - place.start.y);
        FOR_EACH_IN_BOX(x, y, z, inside, ROWS) {
            for (int row = y; row < LESSER(y + ROWS, inside.end.y); row++) {
                global const float *own = costs + row * WIDTH + x;
                floats least = INFINITY;
                VEC(int) best = 0;
                for (int i = 0; i < count; i++) {
                    floats cost = LOAD(float, own + shifts[i].w * AREA);
                    best = cost < least ? (VEC(int))(i) : best;
                    least = LESSER(least, cost);
                }
                LANES_OF(int) winners = { best };
                long at = voxel_index(size, place.start.x + x, place.start.y + row, place.start.z);
#pragma nounroll
                for (int lane = 0; lane < LESSER(LANES, inside.end.x - x); lane++)
                    store_vector(out + 3 * (at + lane), own + lane, shifts[winners.lane[lane]],
                                 reach, subvoxel, per_voxel);
            }
        }
    }
}
