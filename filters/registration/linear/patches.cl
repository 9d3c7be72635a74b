/*
 * Local correlation of patches. Arrays have a plane for each quantity, with the patches side by
 * side. Values are in units of the faintest contrast that counts, so that its variance is 1.
 */

/* The share of a patch's points below which it counts for nothing. */
#define LEAST_SHARE 0.4f

/* How much faster than the square of the correlation the score rises, 0 to 1. */
#define BEND 0.6f

/* As in vf_match: 4 sums, 3 slopes and 6 curvatures; and their count with the moments. */
#define QUANTITIES 13
#define TOTALS 76

/*
 * What is compared at a point: the image's value, or for the descriptor of self-similarity how far
 * that lies from the value at a neighbouring point. `faintest` rounds the kink of that distance.
 */
INLINE lanes feature(global const float *image, int4 size, float16 to_image, triple middle,
                     global const float4 *offset, float faintest, triple *slope)
{
    lanes value = sample(image, size, moved_by(middle, TURNED(to_image, *offset)), slope);
#if DESCRIBES
    triple other;
    value -= sample(image, size, moved_by(middle, TURNED(to_image, offset[MOST_POINTS])), &other);
    value /= faintest;
    lanes distance = sqrt(value * value + 1), sign = value / distance;
    slope->x = (slope->x - other.x) * sign;
    slope->y = (slope->y - other.y) * sign;
    slope->z = (slope->z - other.z) * sign;
    value = distance * faintest;
#endif
    return value;
}

/*
 * `traits` gets each patch's weight and its count of known points. `values` are in units from
 * the patch's first one, or else in bins if `bin_scale` has the lowest value and bins per value.
 */
kernel void cut_patches(global const float *image, int4 size, float16 to_image, float unit,
                        float2 bin_scale, global const uchar *mask, int4 mask_size, float16 to_mask,
                        global const float4 *offsets, int points, global const float *centres,
                        int count, global float *traits, global float *values)
{
    FOR_EACH_TASK(task, count / LANES)
    {
        int at = task * LANES;
        triple centre = load_triple(centres + at, count), slope;
        triple middle = mapped(to_image, centre);
        lanes n = 0, sum = 0, squares = 0, base = NAN;
        for (int i = 0; i < points; i++) {
            lanes value = feature(image, size, to_image, middle, offsets + i, 1 / unit, &slope);
            base = base == base ? base : value;
            lanes f = (value - base) * unit;
            STORE(float, values + i * count + at,
                  bin_scale.y > 0 ? (value - bin_scale.x) * bin_scale.y : f);
            n += f == f ? 1.0f : 0.0f;
            sum += f == f ? f : 0;
            squares += f == f ? f * f : 0;
        }
        lanes spread = squares - sum * sum / n;
        lanes weight = spread / (spread + n) * mask_at(mask, mask_size, mapped(to_mask, centre));
        STORE(float, traits + at, n > LEAST_SHARE * points & weight > 0 ? weight : 0);
        STORE(float, traits + count + at, n);
    }
}

#define ADD_TIMES(sum, g, factor)                                                                  \
    (sum.x += g.x * (factor), sum.y += g.y * (factor), sum.z += g.z * (factor))

/* Stores a slope, and a curvature given as three rows, for shifts along the source's axes. */
INLINE void store_derivatives(global float *out, int count, float16 to_image, triple slope,
                              triple row_x, triple row_y, triple row_z)
{
    slope = pulled_back(to_image, slope);
    triple a = pulled_back(to_image, row_x), b = pulled_back(to_image, row_y);
    triple c = pulled_back(to_image, row_z);
    triple x = { a.x, b.x, c.x }, y = { a.y, b.y, c.y }, z = { a.z, b.z, c.z };
    x = pulled_back(to_image, x);
    y = pulled_back(to_image, y);
    z = pulled_back(to_image, z);
    lanes all[9] = { slope.x, slope.y, slope.z, x.x, x.y, x.z, y.y, y.z, z.z };
    UNROLL
    for (int i = 0; i < 9; i++)
        STORE(float, out + (4 + i) * count, all[i] == all[i] ? all[i] : 0);
}

/*
 * The score rises with the square of the correlation, so that contrasts may be opposed, and ever
 * faster, so that patches which match outweigh those that cannot.
 */
kernel void correlate_patches(global const float *image, int4 size, float unit, int same_sign,
                              global const uchar *mask, int4 mask_size, float16 image_to_mask,
                              global const float4 *offsets, int points, global const float *centres,
                              int count, global const float *traits, global const float *values,
                              global const float16 *poses, int pose_count, global float *results)
{
    FOR_EACH_TASK(task, pose_count * (count / LANES))
    {
        int pose = task / (count / LANES), at = task % (count / LANES) * LANES;
        float16 to_image = poses[pose];
        triple middle = mapped(to_image, load_triple(centres + at, count));
        lanes n = 0, f1 = 0, m1 = 0, ff = 0, mm = 0, fm = 0, base = NAN;
        triple g1 = { 0, 0, 0 }, gf = g1, gm = g1, gx = g1, gy = g1, gz = g1;
        for (int i = 0; i < points; i++) {
            triple g;
            lanes m = feature(image, size, to_image, middle, offsets + i, 1 / unit, &g);
            lanes f = LOAD(float, values + i * count + at);
            MASK(float) known = f == f & m == m;
            base = base == base ? base : m;
            m = known ? (m - base) * unit : 0;
            f = known ? f : 0;
            g.x = known ? g.x * unit : 0;
            g.y = known ? g.y * unit : 0;
            g.z = known ? g.z * unit : 0;
            n += known ? 1.0f : 0.0f;
            f1 += f, m1 += m, ff += f * f, mm += m * m, fm += f * m;
            ADD_TIMES(g1, g, 1), ADD_TIMES(gf, g, f), ADD_TIMES(gm, g, m), ADD_TIMES(gx, g, g.x);
            gy.y += g.y * g.y, gy.z += g.y * g.z, gz.z += g.z * g.z;
        }
        lanes possible = LOAD(float, traits + at);
        lanes share = (n / LOAD(float, traits + count + at) - LEAST_SHARE) / (1 - LEAST_SHARE);
        lanes weight =
            possible * within(share, 1) * mask_at(mask, mask_size, mapped(image_to_mask, middle));

        /* Take out the means, and then what a change of the target's contrast would explain. */
        lanes per_point = 1 / GREATER(n, SPLAT(float, 1));
        lanes per_ff = 1 / (ff - f1 * f1 * per_point + points);
        lanes per_mm = 1 / (mm - m1 * m1 * per_point + points);
        fm -= f1 * m1 * per_point;
        gy.x = gx.y, gz.x = gx.z, gz.y = gy.z;
        ADD_TIMES(gf, g1, -f1 * per_point), ADD_TIMES(gm, g1, -m1 * per_point);
        ADD_TIMES(gx, g1, -g1.x * per_point), ADD_TIMES(gx, gm, -gm.x * per_mm);
        ADD_TIMES(gy, g1, -g1.y * per_point), ADD_TIMES(gy, gm, -gm.y * per_mm);
        ADD_TIMES(gz, g1, -g1.z * per_point), ADD_TIMES(gz, gm, -gm.z * per_mm);
        ADD_TIMES(gf, gm, -fm * per_mm);

        lanes square = within(fm * per_ff * fm * per_mm, 1), lift = 1 / (1 - BEND * square);
        lanes credit = fm < 0 ? weight * (same_sign ? 0.0f : 1.0f) : weight;
        lanes score = credit * (1 - BEND) * square * lift;
        lanes rise = 2 * credit * (1 - BEND) * lift * lift * per_mm;
        triple slope = { 0, 0, 0 }, x = slope, y = slope, z = slope;
        ADD_TIMES(slope, gf, rise * fm * per_ff);
        ADD_TIMES(x, gx, rise * square), ADD_TIMES(y, gy, rise * square);
        ADD_TIMES(z, gz, rise * square);

        global float *out = results + pose * QUANTITIES * count + at;
        STORE(float, out, possible);
        STORE(float, out + count, weight);
        STORE(float, out + 2 * count, score);
        STORE(float, out + 3 * count, fm < 0 ? -score : score);
        store_derivatives(out, count, to_image, slope, x, y, z);
    }
}

INLINE float sum_of_lanes(lanes v)
{
#if LANES == 1
    return v;
#else
    float8 eight = v.lo + v.hi;
    float4 four = eight.lo + eight.hi;
    float2 two = four.lo + four.hi;
    return two.x + two.y;
#endif
}

/* Gives a vf_match for each run of `run` patches at each pose. */
kernel void total_patches(global const float *results, global const float *centres, int count,
                          int run, int pose_count, global float *totals)
{
    int runs = count / run;
    FOR_EACH_TASK(task, pose_count * runs * QUANTITIES)
    {
        int quantity = task % QUANTITIES, match = task / QUANTITIES, first = match % runs * run;
        global const float *in = results + (match / runs * QUANTITIES + quantity) * count;
        lanes one = 0;
        triple by_one = { 0, 0, 0 }, by_x = by_one, by_y = by_one, by_z = by_one;
        for (int at = first; at < first + run; at += LANES) {
            triple p = load_triple(centres + at, count);
            lanes value = LOAD(float, in + at);
            one += value;
            ADD_TIMES(by_one, p, value), ADD_TIMES(by_x, p, value * p.x);
            by_y.y += value * p.y * p.y, by_y.z += value * p.y * p.z, by_z.z += value * p.z * p.z;
        }
        global float *out = totals + match * TOTALS;
        if (quantity < 4) {
            out[quantity] = sum_of_lanes(one);
        } else if (quantity < 7) {
            lanes moments[4] = { by_one.x, by_one.y, by_one.z, one };
            UNROLL
            for (int i = 0; i < 4; i++)
                out[4 + (quantity - 4) * 4 + i] = sum_of_lanes(moments[i]);
        } else {
            lanes moments[10] = { by_x.x, by_x.y,   by_x.z, by_one.x, by_y.y,
                                  by_y.z, by_one.y, by_z.z, by_one.z, one };
            UNROLL
            for (int i = 0; i < 10; i++)
                out[16 + (quantity - 7) * 10 + i] = sum_of_lanes(moments[i]);
        }
    }
}
