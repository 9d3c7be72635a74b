/*
 * What each metric asks of the field. The field has a node for each cell of 2 x 2 x 2 voxels, and
 * one pass over the voxels sums up all that a cell needs, so no warped image is ever stored.
 * A force has four channels: the pull on each axis, and how fast that grows with a displacement.
 */
typedef struct {
    global const uint *fixed, *moving;
    int4 fixed_size, moving_size, margin;
} pair_of_images;

/* The field, which is linear between its nodes, at the cell's voxels, x fastest. */
INLINE void spread_over_cell(global const float *plane, int4 cells, place p, floats out[8])
{
    floats along_y[3][4];
    ints x = p.x + LANE_INDEX;
    FOR_EACH(dz, 3) {
        floats along_x[3][2];
        FOR_EACH(dy, 3) {
            global const float *q = plane + index_near(cells, p.x, p.y + dy - 1, p.z + dz - 1);
            floats here = LOAD(float, q), left = LOAD(float, q - 1), right = LOAD(float, q + 1);
            along_x[dy][0] = 3 * here + (x > 0 ? left : here);
            along_x[dy][1] = 3 * here + (x < cells.x - 1 ? right : here);
        }
        FOR_EACH(i, 4)
            along_y[dz][i] = 3 * along_x[1][i % 2] + along_x[i / 2 * 2][i % 2];
    }
    FOR_EACH(i, 8)
        out[i] = (3 * along_y[1][i % 4] + along_y[i / 4 * 2][i % 4]) * (1.0f / 64);
}

#if GPU
#define FOR_EACH_OF_CELL(i) FOR_EACH(i, 8)
#else
#define FOR_EACH_OF_CELL(i) FOR_EACH_IN_TURN(i, 8)
#endif

/* Where the cell's voxels lie in the moving image. */
INLINE void locate_cell(pair_of_images m, global const float *field, int4 cells, place p,
                        footprint out[8])
{
    floats shift[3][8];
    FOR_EACH(axis, 3)
        spread_over_cell(field + axis * plane_of(cells), cells, p, shift[axis]);
    FOR_EACH_OF_CELL(i) {
        ints x = 2 * (p.x + LANE_INDEX) + i % 2;
        int y = 2 * p.y + i / 2 % 2, z = 2 * p.z + i / 4;
        floats position[3] = { REAL(x + m.margin.x) + shift[0][i],
                               (float)(y + m.margin.y) + shift[1][i],
                               (float)(z + m.margin.z) + shift[2][i] };
        out[i] = footprint_of(m.moving_size, GUARD, position);
        out[i].inside &= x < (y < m.fixed_size.y && z < m.fixed_size.z ? m.fixed_size.x : 0);
    }
}

/* Intensities are 0 to 1 over their usual range. All are 0 where the sample is not `sound`. */
typedef struct {
    floats fixed, moving, slope[3];
    MASK(int) sound;
} sample;

INLINE sample sample_of(pair_of_images m, place p, int i, const footprint *f)
{
    words own[2], word[4];
    load_pairs(m.fixed + index_near(m.fixed_size, 2 * p.x, 2 * p.y, 2 * p.z + i / 4), own);
    fetch_pairs(m.moving, f->first, word);
    fetch_pairs(m.moving + f->slice, f->first, word + 2);
    floats fixed = code_in(i % 2 ? own[1] : own[0], i / 2 % 2), least = fixed, tap[8], value[4];
    FOR_EACH(t, 8) {
        tap[t] = code_in(word[t % 2 + t / 4 * 2], t / 2 % 2);
        least = LESSER(least, tap[t]);
    }
    interpolate(tap, f->fraction, value);
    sample s = { .sound = f->inside & (least > 0) };
    floats scale = ONLY(s.sound, SPLAT(float, 1 / CODES_IN_RANGE));
    s.fixed = (fixed - CODE_OF_DARK) * scale;
    s.moving = (value[0] - CODE_OF_DARK) * scale;
    FOR_EACH(axis, 3)
        s.slope[axis] = value[axis + 1] * scale;
    return s;
}

INLINE floats steepness_of(const floats slope[3])
{
    return slope[0] * slope[0] + slope[1] * slope[1] + slope[2] * slope[2];
}

INLINE void store_channels(global float *out, int4 cells, place p, const floats *values, int count,
                           float scale)
{
    FOR_EACH(c, count)
        STORE(float, out + c * plane_of(cells) + p.at, values[c] * scale);
}

/* ---- Local correlation ---- */

/*
 * A cell's means of 1, F, M, FF, MM and FM; then of the slope of M, times 1, F, M and itself. The
 * last channel marks the cells that are worth a look, as the first pull of a level finds them.
 */
enum { N, F, M, FF, MM, FM, SLOPE, F_SLOPE = 9, M_SLOPE = 12, STEEPNESS = 15, IS_BUSY };

INLINE bool are_idle(global const float *moments, int4 cells, place p)
{
    return !ANY(LOAD(float, moments + IS_BUSY * plane_of(cells) + p.at) > 0);
}

kernel void take_moments(global const uint *fixed, int4 fixed_size, global const uint *moving,
                         int4 moving_size, int4 margin, global const float *field, int4 cells,
                         int is_first, global float *moments)
{
    pair_of_images m = { fixed, moving, fixed_size, moving_size, margin };
    FOR_EACH_VECTOR(p, cells) {
        if (!is_first && are_idle(moments, cells, p))
            continue;
        footprint where[8];
        locate_cell(m, field, cells, p, where);
        floats sum[IS_BUSY] = { 0 };
        FOR_EACH_OF_CELL(i) {
            sample s = sample_of(m, p, i, &where[i]);
            sum[N] += ONLY(s.sound, SPLAT(float, 1));
            sum[F] += s.fixed;
            sum[M] += s.moving;
            sum[FF] += s.fixed * s.fixed;
            sum[MM] += s.moving * s.moving;
            sum[FM] += s.fixed * s.moving;
            sum[STEEPNESS] += steepness_of(s.slope);
            FOR_EACH(axis, 3) {
                sum[SLOPE + axis] += s.slope[axis];
                sum[F_SLOPE + axis] += s.fixed * s.slope[axis];
                sum[M_SLOPE + axis] += s.moving * s.slope[axis];
            }
        }
        store_channels(moments, cells, p, sum, IS_BUSY, per_voxel_of_cell(fixed_size));
    }
}

/*
 * Climbs the squared correlation of the 3 x 3 x 3 cells round each cell, and the faster the better
 * they match already. Contrast below `noise`, a share of the usual range, counts for little.
 */
kernel void pull_by_correlation(global float *moments, int4 cells, int is_first, float noise,
                                global float *force)
{
    int plane = plane_of(cells);
    FOR_EACH_VECTOR(p, cells) {
        floats sum[SLOPE], pull[4] = { 0 };
        if (is_first || !are_idle(moments, cells, p)) {
            FOR_EACH_IN_TURN(c, SLOPE)
                sum[c] = box_mean(moments + c * plane, cells, p, 1.0f / 3);
            floats per_count = 1 / (sum[N] + 1e-9f);
            floats mean_f = sum[F] * per_count, mean_m = sum[M] * per_count;
            floats spread_f = MAGNITUDE(sum[FF] * per_count - mean_f * mean_f);
            floats spread_m = MAGNITUDE(sum[MM] * per_count - mean_m * mean_m);
            floats joint = sum[FM] * per_count - mean_f * mean_m;
            floats m_to_f = joint / (spread_m + noise * noise);
            floats f_to_m = joint / (spread_f + noise * noise);
            floats trust = 0.7f / (MAGNITUDE(1 - m_to_f * f_to_m) + 0.3f);
            floats weight = trust * m_to_f / (spread_f + noise * noise);

            global float *own = moments + p.at;
            FOR_EACH(axis, 3)
                pull[axis] = weight * (LOAD(float, own + (F_SLOPE + axis) * plane) -
                                       LOAD(float, own + (M_SLOPE + axis) * plane) * m_to_f -
                                       LOAD(float, own + (SLOPE + axis) * plane) *
                                           (mean_f - mean_m * m_to_f));
            pull[3] = weight * m_to_f * LOAD(float, own + STEEPNESS * plane);
            if (is_first)
                STORE(float, own + IS_BUSY * plane,
                      ONLY((p.x + LANE_INDEX < cells.x) & (spread_f > 0.25f * noise * noise),
                           SPLAT(float, 1)));
        }
        store_channels(force, cells, p, pull, 4, 1);
    }
}

/* ---- Mutual information ---- */

/* The usual range of intensities leaves out three bins at each end. */
INLINE floats bin_of(floats intensity)
{
    return CLAMPED(3 + intensity * (BINS - 7), 0, BINS - 1.001f);
}

/* Counts in one of `every` rows of cells. */
kernel void count_pairs(global const uint *fixed, int4 fixed_size, global const uint *moving,
                        int4 moving_size, int4 margin, global const float *field, int4 cells,
                        int every, global int *counts)
{
    pair_of_images m = { fixed, moving, fixed_size, moving_size, margin };
    FOR_EACH_VECTOR(p, cells) {
        if ((p.y + 3 * p.z) % every)
            continue;
        footprint where[8];
        locate_cell(m, field, cells, p, where);
        FOR_EACH_OF_CELL(i) {
            sample s = sample_of(m, p, i, &where[i]);
            LANES_OF(int) bin = { s.sound ? CONVERT(int, bin_of(s.fixed) + 0.5f) * BINS +
                                                CONVERT(int, bin_of(s.moving) + 0.5f)
                                          : -1 };
            FOR_EACH_IN_TURN(lane, LANES) {
                if (bin.lane[lane] >= 0)
                    atomic_inc(counts + bin.lane[lane]);
            }
        }
    }
}

INLINE float parzen(int distance)
{
    return distance == 0 ? 6 : distance * distance == 1 ? 4 : distance * distance == 4 ? 1 : 0;
}

/* The log of how likely each fixed bin is, given the moving one. A row is a fixed bin. */
kernel void weigh_pairs(global const int *counts, int4 size, global float *table)
{
    FOR_EACH_VOXEL(p, size) {
        float joint = 0, all = 0;
        FOR_EACH_IN_TURN(fixed, BINS) {
            float near = 0;
            FOR_EACH(d, 5)
                near += parzen(d - 2) * counts[fixed * BINS + clamp_index(p.x + d - 2, BINS)];
            joint += parzen(fixed - p.y) * near;
            all += 16 * near;
        }
        table[p.y * BINS + p.x] = log((joint + 256) / (all + 256 * BINS));
    }
}

kernel void pull_by_information(global const uint *fixed, int4 fixed_size,
                                global const uint *moving, int4 moving_size, int4 margin,
                                global const float *field, int4 cells, global const float *table,
                                float gain, global float *force)
{
    pair_of_images m = { fixed, moving, fixed_size, moving_size, margin };
    FOR_EACH_VECTOR(p, cells) {
        footprint where[8];
        locate_cell(m, field, cells, p, where);
        floats pull[4] = { 0 };
        FOR_EACH_OF_CELL(i) {
            sample s = sample_of(m, p, i, &where[i]);
            words around[2];
            fetch_pairs((global const uint *)table,
                        CONVERT(int, bin_of(s.fixed) + 0.5f) * BINS +
                            CONVERT(int, bin_of(s.moving)),
                        around);
            floats rise =
                (REINTERPRET(float, around[1]) - REINTERPRET(float, around[0])) * (BINS - 7);
            FOR_EACH(axis, 3)
                pull[axis] += rise * s.slope[axis];
            pull[3] += rise * rise * steepness_of(s.slope);
        }
        store_channels(force, cells, p, pull, 4, gain * per_voxel_of_cell(fixed_size));
    }
}

/* ---- Squared differences of descriptors ---- */

/* Descriptors that are farther apart than about this, squared, are not of the same thing. */
#define ALIKE 200.0f

kernel void pull_by_descriptors(global const uint *fixed, int4 fixed_size,
                                global const uint *moving, int4 moving_size, int4 margin,
                                global const float *field, int4 cells, float gain,
                                global float *force)
{
    pair_of_images m = { fixed, moving, fixed_size, moving_size, margin };
    FOR_EACH_VECTOR(p, cells) {
        footprint where[8];
        locate_cell(m, field, cells, p, where);
        floats pull[4] = { 0 };
        FOR_EACH_OF_CELL(i) {
            const footprint *f = &where[i];
            words both[2], word[8];
            load_pairs(fixed +
                           index_near(fixed_size, 2 * p.x, 2 * p.y + i / 2 % 2, 2 * p.z + i / 4),
                       both);
            words own = i % 2 ? both[1] : both[0], common = own;
            FOR_EACH(row, 4) {
                fetch_pairs(moving + row % 2 * f->row + row / 2 * f->slice, f->first,
                            word + 2 * row);
                common &= word[2 * row] & word[2 * row + 1];
            }
            floats sum[4] = { 0 }, apart = 0;
            FOR_EACH_IN_TURN(c, CHANNELS) {
                floats tap[8], value[4];
                FOR_EACH(t, 8)
                    tap[t] = channel_in(word[t], c);
                interpolate(tap, f->fraction, value);
                floats gap = channel_in(own, c) - value[0];
                FOR_EACH(axis, 3)
                    sum[axis] += gap * value[axis + 1];
                sum[3] += steepness_of(value + 1);
                apart += gap * gap;
            }
            floats trust = ALIKE / (ALIKE + apart);
            trust = ONLY(f->inside & ((common & (uint)IS_DESCRIBED) != 0), trust * trust);
            FOR_EACH(c, 4)
                pull[c] += trust * sum[c];
        }
        store_channels(force, cells, p, pull, 4,
                       gain / (CHANNEL_TOP * CHANNEL_TOP) * per_voxel_of_cell(fixed_size));
    }
}
