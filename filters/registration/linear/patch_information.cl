/*
 * Mutual information of all the patches' points, with a joint histogram for each pose. Values are
 * in bins. A row of a histogram is a bin of the source.
 */

/* What a point adds to a histogram. Whole numbers add up alike in any order. */
#define WHOLE_POINT 256

/* The target's value, in bins, under a point. It is NaN if the point does not count. */
INLINE lanes bin_under(global const float *image, int4 size, triple p, float2 scale, int bins,
                       lanes source, lanes weight, triple *slope)
{
    lanes value = (sample(image, size, p, slope) - scale.x) * scale.y;
    lanes bin = within(value, bins - 1.001f), factor = bin == value ? scale.y : 0.0f;
    slope->x *= factor, slope->y *= factor, slope->z *= factor;
    return value == value & source == source & weight > 0 ? bin : NAN;
}

INLINE VEC(int) cell_of(lanes source, lanes bin, int bins)
{
    return CONVERT(int, within(source, bins - 1) + 0.5f) * bins + CONVERT(int, within(bin, bins));
}

kernel void count_pairs(global const float *image, int4 size, float2 scale,
                        global const uchar *mask, int4 mask_size, float16 image_to_mask,
                        global const float4 *offsets, int points, global const float *centres,
                        int count, global const float *traits, global const float *values,
                        global const float16 *poses, int pose_count, int bins, int copies,
                        global int *histograms)
{
    FOR_EACH_TASK(task, pose_count * (count / LANES))
    {
        int pose = task / (count / LANES), at = task % (count / LANES) * LANES;
        global int *counts = histograms + (pose * copies + at * copies / count) * bins * bins;
        float16 to_image = poses[pose];
        triple middle = mapped(to_image, load_triple(centres + at, count)), g;
        lanes weight =
            LOAD(float, traits + at) * mask_at(mask, mask_size, mapped(image_to_mask, middle));
        for (int i = 0; i < points; i++) {
            lanes f = LOAD(float, values + i * count + at);
            lanes m = bin_under(image, size, moved_by(middle, TURNED(to_image, offsets[i])), scale,
                                bins, f, weight, &g);
            lanes known = m == m ? m : 0;
            LANES_OF(int) cell = { m == m ? cell_of(f, known, bins) : -1 };
            LANES_OF(int)
            upper = { CONVERT(int, (known - CONVERT(float, CONVERT(int, known))) * WHOLE_POINT) };
            for (int lane = 0; lane < LANES; lane++)
                if (cell.lane[lane] >= 0) {
                    atomic_add(counts + cell.lane[lane], WHOLE_POINT - upper.lane[lane]);
                    atomic_add(counts + cell.lane[lane] + 1, upper.lane[lane]);
                }
        }
    }
}

/* Gives each cell the logarithm of how much more often it occurs than by chance. */
kernel void rate_pairs(global const int *histograms, int bins, int copies, int pose_count,
                       global float *tables)
{
    FOR_EACH_TASK(pose, pose_count)
    {
        global const int *counts = histograms + pose * copies * bins * bins;
        global float *table = tables + pose * bins * bins;
        float rows[MOST_BINS], columns[MOST_BINS], row[MOST_BINS], total = 0;
        for (int x = 0; x < bins; x++)
            columns[x] = 0;
        for (int y = 0; y < bins; y++) {
            for (int x = 0; x < bins; x++) {
                int sum = 0;
                for (int copy = 0; copy < copies; copy++)
                    sum += counts[(copy * bins + y) * bins + x];
                row[x] = (float)sum / WHOLE_POINT + 0.1f;
            }
            rows[y] = 0;
            for (int x = 0; x < bins; x++) {
                float smooth = row[GREATER(x - 1, 0)] + 4 * row[x] + row[LESSER(x + 1, bins - 1)];
                table[y * bins + x] = smooth;
                rows[y] += smooth;
                columns[x] += smooth;
            }
            total += rows[y];
        }
        for (int y = 0; y < bins; y++)
            for (int x = 0; x < bins; x++)
                table[y * bins + x] = log(table[y * bins + x] * total / (rows[y] * columns[x]));
    }
}

/* The curvature is Fisher's: the square of each point's slope. */
kernel void inform_patches(global const float *image, int4 size, float2 scale,
                           global const uchar *mask, int4 mask_size, float16 image_to_mask,
                           global const float4 *offsets, int points, global const float *centres,
                           int count, global const float *traits, global const float *values,
                           global const float16 *poses, int pose_count, int bins,
                           global const float *tables, global float *results)
{
    FOR_EACH_TASK(task, pose_count * (count / LANES))
    {
        int pose = task / (count / LANES), at = task % (count / LANES) * LANES;
        float16 to_image = poses[pose];
        triple middle = mapped(to_image, load_triple(centres + at, count));
        lanes possible = LOAD(float, traits + at) > 0 ? LOAD(float, traits + count + at) : 0;
        lanes weight = possible * mask_at(mask, mask_size, mapped(image_to_mask, middle));
        lanes n = 0, score = 0;
        triple slope = { 0, 0, 0 }, x = slope, y = slope, z = slope, g;
        for (int i = 0; i < points; i++) {
            lanes f = LOAD(float, values + i * count + at), left, right;
            lanes m = bin_under(image, size, moved_by(middle, TURNED(to_image, offsets[i])), scale,
                                bins, f, weight, &g);
            MASK(float) known = m == m;
            m = known ? m : 0;
            fetch_pairs(tables + pose * bins * bins, cell_of(f, m, bins), &left, &right);
            lanes rise = right - left;
            n += known ? 1.0f : 0.0f;
            score += known ? left + (m - CONVERT(float, CONVERT(int, m))) * rise : 0;
            g.x = known ? g.x * rise : 0;
            g.y = known ? g.y * rise : 0;
            g.z = known ? g.z * rise : 0;
            ADD_TIMES(slope, g, 1);
            ADD_TIMES(x, g, g.x), ADD_TIMES(y, g, g.y), ADD_TIMES(z, g, g.z);
        }
        global float *out = results + pose * QUANTITIES * count + at;
        STORE(float, out, possible);
        STORE(float, out + count, n);
        STORE(float, out + 2 * count, score);
        STORE(float, out + 3 * count, score);
        store_derivatives(out, count, to_image, slope, x, y, z);
    }
}
