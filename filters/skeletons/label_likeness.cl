/* Samples neighbouring pairs, and counts what tells labels from intensities. */
kernel void sample_pairs(global const IN *restrict in, long count, int samples, global uint *counts)
{
    uint foreground = 0, repeated = 0, large = 0, fractional = 0;
    FOR_EACH_SPAN(i, samples) {
        long at = i * (count / samples) + i * 40503 % (count / samples);
        IN value = in[at];
        foreground += value != in[0];
        repeated += value != in[0] && value == in[LESSER(at + 1, count - 1)];
        large += !(value >= 0 && value <= FEW_LABELS);
#if IS_FLOAT(IN)
        fractional += value != trunc(value);
#endif
    }
    uint found[4] = { foreground, repeated, large, fractional };
    for (int i = 0; i < 4; i++) {
        if (found[i])
            atomic_add(counts + i, found[i]);
    }
}
