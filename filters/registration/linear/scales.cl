/*
 * Shrinks one axis from `before` to `after` voxels, which lie `apart` values apart. A row is the
 * run of values that share a place on that axis and on the later ones.
 */

/* A result is NaN if less of its weight than this falls on values that are not. */
#define LEAST_WEIGHT 0.3f

#define BLEND(result, T, load)                                                                     \
    T sum = 0, known = 0;                                                                          \
    for (int tap = 0; tap < taps; tap++) {                                                         \
        T value = load, weight = weights[place * taps + tap];                                      \
        sum += value == value ? weight * value : 0;                                                \
        known += value == value ? weight : 0;                                                      \
    }                                                                                              \
    T result = known >= LEAST_WEIGHT ? sum / known : NAN

kernel void shrink_axis(global const IN *in, global float *out, global const int *firsts,
                        global const float *weights, int taps, int apart, int before, int after,
                        int rows)
{
#if GPU
    FOR_EACH_SPAN(at, (long)rows * apart) {
        int row = (int)at / apart, place = row % after;
        global const IN *from = in + (row / after * before + firsts[place] - row) * apart + at;
        BLEND(blended, float, from[tap * apart]);
        out[at] = blended;
    }
#else
    int share = divide_up(rows, get_global_size(0)), row = get_global_id(0) * share;
    int end = LESSER(rows, row + share), place = row % after, block = row / after;
    for (; row < end; row++) {
        global const IN *from = in + (block * before + firsts[place]) * apart;
        if (apart == 1) {
            BLEND(blended, float, from[tap]);
            out[row] = blended;
        } else {
            for (int x = 0; x < apart; x += LANES) {
                BLEND(blended, VEC(float),
                      CONVERT(float, LOAD_PART(IN, from + tap * apart + x, apart - x)));
                STORE_PART(float, out + row * apart + x, blended, apart - x);
            }
        }
        if (++place == after) {
            place = 0;
            block++;
        }
    }
#endif
}

/* A span that may reach beyond the array, with NaN in the lanes that are not `inside`. */
INLINE VEC(float) values_at(global const float *in, int at, int count, MASK(int) inside)
{
    LANES_OF(float) values;
    if (at >= 0 && at + LANES <= count)
        values.all = LOAD(float, in + at);
    else
        for (int lane = 0; lane < LANES; lane++)
            values.lane[lane] = in[clamp_index(at + lane, count)];
    return inside ? values.all : NAN;
}

#define IS_INSIDE(dx, dy, dz)                                                                      \
    (x + (dx) >= 0 & x + (dx) < size.x & y + (dy) >= 0 & y + (dy) < size.y & z + (dz) >= 0 &       \
     z + (dz) < size.z)

/*
 * Gives a voxel's excess over the weighted mean of a ball. Each of the `pairs` is an offset, which
 * is also taken backward, and a weight. Only whole pairs count, so a ramp leaves nothing, even at
 * the border.
 */
kernel void keep_detail(global const float *in, global float *out, int4 size,
                        global const int4 *pairs, int pair_count)
{
    int count = size.x * size.y * size.z;
    FOR_EACH_SPAN(at, count) {
        VEC(int) index = (int)at + LANE_INDEX, row = index / size.x;
        VEC(int) x = index - row * size.x, z = row / size.y, y = row - z * size.y;
        VEC(float) here = LOAD_SPAN(float, in, at, count), excess = 0, total = 1;
        for (int i = 0; i < pair_count; i++) {
            int4 d = pairs[i];
            int apart = (d.z * size.y + d.y) * size.x + d.x;
            VEC(float) a = values_at(in, (int)at + apart, count, IS_INSIDE(d.x, d.y, d.z));
            VEC(float) b = values_at(in, (int)at - apart, count, IS_INSIDE(-d.x, -d.y, -d.z));
            VEC(float) bend = (here - a) + (here - b);
            excess += bend == bend ? (float)d.w * bend : 0;
            total += bend == bend ? 2.0f * d.w : 0;
        }
        STORE_SPAN(float, out, at, count, here == here ? excess / total : NAN);
    }
}
