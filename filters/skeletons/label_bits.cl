/* Between labels and bits, a word at a time. `layout` is that of the bits. */

#define FOR_EACH_WORD_OF(span, layout)                                                             \
    FOR_EACH_SPAN(span, (long)(layout).w * (layout).y * (layout).z * LANES)

/* The index of a word's first voxel, if the bits are a box at `start` in an image of `size`. */
INLINE long first_voxel(int word, int4 layout, int4 start, int4 size)
{
    int row = word / layout.w, z = row / layout.y;
    return voxel_index(size, start.x + (word - row * layout.w) * 32, start.y + row - z * layout.y,
                       start.z + z);
}

/* Sets the bits of the voxels inside `words` that differ from the voxel before them. */
kernel void find_breaks(global const IN *restrict in, global const uint *restrict words,
                        global uint *restrict breaks, int4 layout)
{
    long count = voxel_index(layout, 0, 0, layout.z);
    FOR_EACH_WORD_OF(span, layout)
    {
        int word = span / LANES;
        uint bits = 0;
        if (words[word]) {
            long at = first_voxel(word, layout, (int4)(0), layout);
            if (at > 0 && at + 32 <= count) {
                bits = LANE_BITS(LOAD(IN, in + at) != LOAD(IN, in + at - 1)) |
                       LANE_BITS(LOAD(IN, in + at + 16) != LOAD(IN, in + at + 15)) << 16;
            } else {
                PLAIN_LOOP
                for (int i = at == 0; i < LESSER(count - at, 32L); i++)
                    bits |= (uint)(in[at + i] != in[at + i - 1]) << i;
            }
        }
        breaks[word] = bits & words[word];
    }
}

kernel void take_run_labels(global const IN *restrict in, global const uint *restrict words,
                            global const uint *restrict breaks,
                            global const uint *restrict first_run, global uint *restrict labels,
                            int4 layout)
{
    FOR_EACH_WORD_OF(span, layout)
    {
        int word = span / LANES;
        if (!words[word])
            continue;
        long at = first_voxel(word, layout, (int4)(0), layout);
        uint run = first_run[word];
        for (uint starts = run_starts(words, breaks, word, word % layout.w == 0); starts;
             starts &= starts - 1)
            labels[run++] = in[at + first_set(starts)];
    }
}

kernel void take_label(global const IN *restrict in, global uint *restrict words, int4 layout,
                       int4 start, int4 size, IN label, uint flip)
{
    long count = voxel_index(size, 0, 0, size.z);
    FOR_EACH_WORD_OF(span, layout)
    {
        int word = span / LANES, voxels = layout.x - word % layout.w * 32;
        long at = first_voxel(word, layout, start, size);
        uint bits = LANE_BITS(LOAD_PART(IN, in + at, count - at) == label);
        if (voxels > 16)
            bits |= LANE_BITS(LOAD_PART(IN, in + at + 16, count - at - 16) == label) << 16;
        words[word] = (bits ^ flip) & (voxels >= 32 ? ~0u : (1u << voxels) - 1);
    }
}

/* `own` has the bits that the label holds already, so that few are left to visit. */
kernel void give_label(global const uint *restrict words, global const uint *restrict own,
                       global IN *restrict out, int4 layout, int4 start, int4 size, IN label)
{
    FOR_EACH_WORD_OF(span, layout)
    {
        int word = span / LANES;
        uint bits = words[word] & ~own[word];
        if (!bits)
            continue;
        global IN *voxels = out + first_voxel(word, layout, start, size);
        for (; bits; bits &= bits - 1) {
            if (voxels[first_set(bits)] == 0)
                voxels[first_set(bits)] = label;
        }
    }
}

/* `scores` is an image of the box, and `best` one of the whole. */
kernel void claim_voxels(global const float *restrict scores, global float *restrict best,
                         global IN *restrict out, int4 layout, int4 start, int4 size, IN label)
{
    FOR_EACH_WORD_OF(span, layout)
    {
        int word = span / LANES, voxels = layout.x - word % layout.w * 32;
        long from = first_voxel(word, layout, (int4)(0), layout);
        long at = first_voxel(word, layout, start, size);
        for (int x = 0; x < LESSER(voxels, 32); x += LANES) {
            VEC(float) score = LOAD_PART(float, scores + from + x, voxels - x);
            VEC(float) before = LOAD_PART(float, best + at + x, voxels - x);
            if (!ANY(score > before))
                continue;
            VEC(IN) old = LOAD_PART(IN, out + at + x, voxels - x);
            STORE_PART(IN, out + at + x, WHERE(IN, score > before, label, old), voxels - x);
            STORE_PART(float, best + at + x, GREATER(before, score), voxels - x);
        }
    }
}
