/* Makes the levels of both images, in which NaN marks what is missing. */

/* As fetch_pairs, for an image without guards. */
INLINE void fetch_row(global const float *image, int4 size, ints index, floats tap[2])
{
    if (size.x > 1) {
        words pair[2];
        fetch_pairs((global const uint *)image, index, pair);
        tap[0] = REINTERPRET(float, pair[0]);
        tap[1] = REINTERPRET(float, pair[1]);
    } else {
        LANES_OF(int) at = { index };
        LANES_OF(float) got;
        FOR_EACH_IN_TURN(i, LANES)
            got.lane[i] = image[at.lane[i]];
        tap[0] = tap[1] = got.all;
    }
}

INLINE MASK(int) is_in_mask(global const uchar *mask, footprint f)
{
    LANES_OF(int) at = { f.first + (f.fraction[0] > 0.5f ? SPLAT(int, 1) : 0) +
                         (f.fraction[1] > 0.5f ? SPLAT(int, f.row) : 0) +
                         (f.fraction[2] > 0.5f ? SPLAT(int, f.slice) : 0) };
    FOR_EACH_IN_TURN(i, LANES)
        at.lane[i] = mask[at.lane[i]];
    return at.all != 0;
}

/* A voxel is the mean of `taps` samples, which are spread evenly over it. */
kernel void sample(global const float *image, global const uchar *mask, int has_mask, int4 whole,
                   float16 to_index, int4 taps, int4 size, global float *out)
{
    FOR_EACH_VECTOR(p, size) {
        floats sum = 0, count = 0, x = REAL(LANE_INDEX);
        FOR_EACH_IN_TURN(t, taps.x * taps.y * taps.z) {
            float4 within =
                (float4)((t % taps.x + 0.5f) / taps.x, (t / taps.x % taps.y + 0.5f) / taps.y,
                         (t / taps.x / taps.y + 0.5f) / taps.z, 0);
            float4 first = at_voxel(to_index, p.x, p.y, p.z) + turn(to_index, within - 0.5f);
            floats position[3] = { first.x + x * to_index.s0, first.y + x * to_index.s1,
                                   first.z + x * to_index.s2 };
            footprint f = footprint_of(whole, 0, position);
            if (!ANY(f.inside))
                continue;
            floats tap[8], value[4];
            FOR_EACH(row, 4)
                fetch_row(image + row % 2 * f.row + row / 2 * f.slice, whole, f.first,
                          tap + 2 * row);
            interpolate(tap, f.fraction, value);
            MASK(int) sound = f.inside & (MAGNITUDE(value[0]) < INFINITY);
            if (has_mask)
                sound &= is_in_mask(mask, f);
            sum += ONLY(sound, value[0]);
            count += ONLY(sound, SPLAT(float, 1));
        }
        STORE(float, out + p.at, 2 * count >= taps.x * taps.y * taps.z ? sum / count : NAN);
    }
}

/* Weights of 1, 7, 7, 1 on each axis, over the voxels that are there. */
kernel void halve(global const float *fine, int4 whole, int4 size, global float *out)
{
    FOR_EACH_VECTOR(p, size) {
        floats sum = 0, total = 0;
        ints x = 2 * (p.x + LANE_INDEX) - 1;
        FOR_EACH_IN_TURN(row, 16) {
            int dy = row % 4, dz = row / 4;
            global const float *q =
                fine + index_near(whole, 2 * p.x - 1, 2 * p.y + dy - 1, 2 * p.z + dz - 1);
            words taps[4];
            load_pairs((global const uint *)q, taps);
            load_pairs((global const uint *)q + 2, taps + 2);
            FOR_EACH(dx, 4) {
                floats value = REINTERPRET(float, taps[dx]);
                floats weight = (dx % 3 ? 7 : 1) * (dy % 3 ? 7.0f : 1) * (dz % 3 ? 7 : 1) / 4096;
                MASK(int) there = (x + dx >= 0) & (x + dx < whole.x) & (value == value);
                sum += ONLY(there, weight * value);
                total += ONLY(there, weight);
            }
        }
        STORE(float, out + p.at, total > 0.3f ? sum / total : NAN);
    }
}

INLINE words encode(floats value, float dark, float per_range)
{
    floats code = CODE_OF_DARK + 0.5f + CODES_IN_RANGE * ((value - dark) * per_range);
    return REINTERPRET(uint, CONVERT(int, ONLY(value == value, CLAMPED(code, 1, 65535))));
}

/* A word holds a voxel and the one in the next row, so four taps lie together. */
kernel void pack(global const float *level, int4 size, float dark, float per_range,
                 global uint *out)
{
    FOR_EACH_VECTOR(p, size) {
        STORE(uint, out + p.at,
              encode(LOAD(float, level + p.at), dark, per_range) |
                  encode(neighbour(level, size, p, 1, 1), dark, per_range) << 16);
    }
}

/* `otherwise` takes the place of what is missing. */
INLINE floats value_near(global const float *level, int4 size, int x, int y, int z,
                         floats otherwise)
{
    floats value = LOAD(float, level + index_near(size, x, y, z));
    return (x + LANE_INDEX >= 0) & (x + LANE_INDEX < size.x) & (value == value) ? value : otherwise;
}

/*
 * Self-similarity, after Heinrich's MIND: how alike two patches are that lie diagonally apart, for
 * each of six diagonals. `noise` is the least difference that counts, as a share of the range.
 */
kernel void describe(global const float *level, int4 size, float per_range, float noise,
                     global uint *out)
{
    FOR_EACH_VECTOR(p, size) {
        floats here = LOAD(float, level + p.at), distance[CHANNELS] = { 0 }, mean = 0;
        words word = 0;
        if (ANY(here == here)) {
            FOR_EACH(plane, 3) {
                /* In the plane of two axes, each diagonal of the 2 x 2 squares round the voxel. */
                int4 a = (int4)(plane != 2, plane == 2, 0, 0), b = (int4)(0, !plane, plane > 0, 0);
                int4 across = (int4)(1, 1, 1, 0) - a - b;
                FOR_EACH_IN_TURN(layer, 3) {
                    floats v[3][3];
                    FOR_EACH(i, 9) {
                        int4 d = (i % 3 - 1) * a + (i / 3 - 1) * b + (layer - 1) * across;
                        v[i / 3][i % 3] =
                            value_near(level, size, p.x + d.x, p.y + d.y, p.z + d.z, here);
                    }
                    FOR_EACH(i, 4) {
                        int j = i / 2, k = i % 2;
                        floats rising = (v[j + 1][k + 1] - v[j][k]) * per_range;
                        floats falling = (v[j + 1][k] - v[j][k + 1]) * per_range;
                        distance[2 * plane] += rising * rising;
                        distance[2 * plane + 1] += falling * falling;
                    }
                }
            }
            FOR_EACH(c, CHANNELS)
                mean += distance[c] / CHANNELS;
            floats scale = 0.25f / (mean + 12 * noise * noise);
            FOR_EACH(c, CHANNELS) {
                floats alike = CLAMPED(1 - distance[c] * scale, 0, 1); /* to the 4th, nearly exp */
                alike *= alike;
                word |= REINTERPRET(uint, CONVERT(int, alike *alike *(float)CHANNEL_TOP + 0.5f))
                        << 5 * c;
            }
        }
        STORE(uint, out + p.at, here == here ? word | (uint)IS_DESCRIBED : 0);
    }
}
