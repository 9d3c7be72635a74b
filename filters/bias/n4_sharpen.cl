/*
 * The half of an N4 iteration that looks at the histogram of the samples' logarithms. It undoes the
 * blur that a bias would cause there, and finds how far each bin is from the value to expect for
 * it.
 */

/* The histogram lies in the middle of a periodic row. An even function on that has HALF + 1 values.
 */
#define HALF (PERIOD / 2)
#define MARGIN ((PERIOD - BINS) / 2)
#define REACH (MARGIN + BINS) /* beyond the farthest that a place of the row lies from a bin */
#define ONE_SAMPLE 65536      /* counts are fixed point, so their order of addition is free */
#define WIENER_NOISE 0.01f

/* As in field_fit.c. The range is kept as integers that sort as the floats do, for atomics. */
typedef struct {
    int least_key, greatest_key;
    int has_settled, iterations;
    float least, bin_width;
} fit_state;

/* Its own inverse. */
INLINE int sortable(int bits)
{
    return bits < 0 ? bits ^ INT_MAX : bits;
}

INLINE float least_of(global const fit_state *state)
{
    return as_float(sortable(state->least_key));
}

INLINE float bin_width_of(global const fit_state *state)
{
    float range = as_float(sortable(state->greatest_key)) - least_of(state);
    return GREATER(range / (BINS - 1), 1e-9f);
}

/* A value's place among the bins, short of the last so that it has two neighbours. NaN gives 0. */
INLINE VEC(float) place_of(VEC(float) value, float least, float bin_width)
{
    VEC(float) place = GREATER(SPLAT(float, 0), (value - least) * (1 / bin_width));
    return LESSER(place, SPLAT(float, BINS - 1 - 0x1p-16f));
}

/* Each sample is shared between two bins. */
kernel void count_samples(global const float *restrict logs, long count,
                          global const fit_state *state, local uint *counts,
                          global ulong *histogram, global int *ticket)
{
    if (state->has_settled)
        return;
    float least = least_of(state), bin_width = bin_width_of(state);
    FOR_EACH_TILE(tile, (count + COUNTED_TOGETHER - 1) / COUNTED_TOGETHER, ticket) {
        for (int bin = get_local_id(0); bin < BINS; bin += GROUP_SIZE)
            counts[bin] = 0;
        SYNC();
        long first = (long)tile * COUNTED_TOGETHER;
        FOR_EACH_IN_ROW(at, LESSER(count - first, (long)COUNTED_TOGETHER))
        {
            LANES_OF(float) values = { LOAD(float, logs + first + at) };
            if (!ANY(values.all == values.all))
                continue;
            LANES_OF(int) places = { CONVERT(int,
                                             place_of(values.all, least, bin_width) * ONE_SAMPLE) };
            for (int i = 0; i < LANES; i++) {
                uint whole = values.lane[i] == values.lane[i] ? ONE_SAMPLE : 0;
                uint bin = (uint)places.lane[i] / ONE_SAMPLE,
                     upper = (uint)places.lane[i] % ONE_SAMPLE;
#if GPU
                atomic_add(counts + bin, whole - upper);
                atomic_add(counts + bin + 1, upper);
#else
                counts[bin] += whole - upper;
                counts[bin + 1] += upper;
#endif
            }
        }
        SYNC();
        for (int bin = get_local_id(0); bin < BINS; bin += GROUP_SIZE)
            add_wide(histogram + bin, counts[bin]);
    }
}

/* Whether the latest change of the field varies by no more than `tolerance` of its mean. */
INLINE bool is_small(global const float2 *changes, int slices, float samples, float tolerance)
{
    float2 sums = 0;
    for (int z = 0; z < slices; z++)
        sums += changes[z];
    float mean = sums.x / samples, variance = (sums.y - sums.x * mean) / (samples - 1);
    return sqrt(GREATER(variance, 0.0f)) <= tolerance * (1 + mean);
}

INLINE int around_period(int distance)
{
    int ahead = distance & (PERIOD - 1);
    return LESSER(ahead, PERIOD - ahead);
}

/* The Fourier transform of an even function, which is its own inverse but for a factor. */
INLINE VEC(float) even_transform(global const float *values, global const float *cosines, int at)
{
    return combine(values, 1, cosines + at, padded(HALF + 1), HALF + 1);
}

/*
 * One group. ITK convolves by FFT in float64. Direct sums of positive terms are as good in float32,
 * also in the histogram's thin tails. `shifts` gets each bin's value less the one expected.
 */
kernel void sharpen(global ulong *histogram, global const float2 *changes, int slices,
                    float samples, float tolerance, float fwhm, global const float *cosines,
                    global float *work, global fit_state *state, global float *shifts)
{
    if (state->has_settled)
        return;
    /* Functions of a distance in bins have 0 in the middle of their row. */
    global float *counts = work, *wiener = work + PERIOD, *response = work + 2 * PERIOD;
    global float *sharp = work + 3 * PERIOD, *blur = work + 5 * PERIOD;
    global float *moment = work + 7 * PERIOD, *unblur = work + 9 * PERIOD;
    float least = least_of(state), bin_width = bin_width_of(state), per_width = bin_width / fwhm;
    for (int bin = get_local_id(0); bin < BINS; bin += GROUP_SIZE) {
        counts[bin] = histogram[bin] / (samples * ONE_SAMPLE);
        histogram[bin] = 0;
    }
    bool has_settled = is_small(changes, slices, samples, tolerance);
    SYNC();
    if (get_local_id(0) == 0) {
        state->has_settled = has_settled;
        state->least = least;
        state->bin_width = bin_width;
        if (!has_settled) {
            state->iterations++;
            state->least_key = INT_MAX;
            state->greatest_key = INT_MIN;
        }
    }
    for (int distance = (int)get_local_id(0) - REACH; distance < REACH; distance += GROUP_SIZE) {
        float widths = around_period(distance) * per_width;
        /* Far tails would be denormal, which is slow. */
        float height = widths < 4 ? exp(-4 * M_LN2_F * widths * widths) : 0;
        blur[distance] = height * per_width * 2 * sqrt(M_LN2_F / M_PI_F);
        moment[distance] = blur[distance] * distance;
    }
    SYNC();
    FOR_EACH_IN_ROW(at, HALF + 1)
    {
        VEC(float) gain = even_transform(blur, cosines, at);
        STORE(float, wiener + at, gain / (gain * gain + WIENER_NOISE));
    }
    SYNC();
    FOR_EACH_IN_ROW(at, HALF + 1)
    STORE(float, response + at, even_transform(wiener, cosines, at));
    SYNC();
    for (int distance = (int)get_local_id(0) - REACH; distance < REACH; distance += GROUP_SIZE)
        unblur[distance] = response[around_period(distance)];
    SYNC();
    FOR_EACH_IN_ROW(at, PERIOD)
    {
        VEC(float) count = combine(counts, 1, unblur + at - MARGIN, -1, BINS);
        STORE(float, sharp + at, GREATER(count, SPLAT(float, 0)));
    }
    SYNC();
    FOR_EACH_IN_ROW(bin, BINS)
    {
        VEC(float) total = combine(sharp, 1, blur + bin + MARGIN, -1, PERIOD);
        VEC(float) offset = combine(sharp, 1, moment + bin + MARGIN, -1, PERIOD);
        STORE(float, shifts + bin, total > 0 ? offset / total * bin_width : 0);
    }
}
