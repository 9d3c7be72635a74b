/* Images hold two volumes of `size`, one after the other. */

/* A GPU's work-items take turns, and a CPU's each take one stretch. */
#if GPU
#define FOR_EACH_ITEM(i, count)                                                                    \
    for (long i = get_global_id(0); i < (count); i += get_global_size(0))
#else
#define FOR_EACH_ITEM(i, count)                                                                    \
    for (long share_ = (count) / (long)get_global_size(0) + 1, i = get_global_id(0) * share_,      \
              end_ = LESSER((long)(count), i + share_);                                            \
         i < end_; i++)
#endif

/* Lanes before the first value or past the last get one that exists. */
INLINE VEC(IN) load_near(global const IN *in, long at, long count)
{
    if (at >= 0 && at + LANES <= count)
        return LOAD(IN, in + at);
    LANES_OF(IN) parts;
    _Pragma("nounroll") for (int i = 0; i < LANES; i++) parts.lane[i] =
        in[GREATER(LESSER(at + i, count - 1), 0l)];
    return parts.all;
}

INLINE MASK(IN) has_face(global const IN *in, long at, long count, long stride, VEC(int) index,
                         int length, VEC(IN) own)
{
    if (length == 1)
        return 0;
    return CONVERT(SIGNED(IN), (index == 0) | (index == length - 1)) |
           (load_near(in, at - stride, count) != own) | (load_near(in, at + stride, count) != own);
}

kernel void find_surfaces(global const IN *restrict labels, int4 size, global IN *restrict surfaces,
                          global IN *restrict overlap)
{
    long slice = (long)size.x * size.y, volume = slice * size.z, count = 2 * volume;
    /* A GPU needs a work-item for each vector of a row. */
    int pieces = GPU ? divide_up(size.x, LANES) : 1;
    FOR_EACH_ITEM(item, 2l * size.z * size.y * pieces) {
        long row = item / pieces;
        int y = row % size.y, z = row / size.y % size.z;
        for (int x = item % pieces * LANES; x < size.x; x += GPU ? size.x : LANES) {
            long at = row * size.x + x;
            VEC(IN) own = load_near(labels, at, count);
            MASK(IN) faces = 0;
            if (ANY(own != SPLAT(IN, 0)))
                faces = has_face(labels, at, count, 1, x + LANE_INDEX, size.x, own) |
                        has_face(labels, at, count, size.x, y, size.y, own) |
                        has_face(labels, at, count, slice, z, size.z, own);
            /* An image of one voxel has no faces, but must have a surface. */
            STORE_PART(IN, surfaces + at, volume == 1 ? own : WHERE(IN, faces, own, 0), size.x - x);
            if (at < volume)
                STORE_PART(IN, overlap + at,
                           WHERE(IN, own == load_near(labels, at + volume, count), own, 0),
                           size.x - x);
        }
    }
}

/* Where a word of a box's bits begins, from the box's corner, in an image of `size`. */
INLINE long word_offset(int word, int4 layout, int4 size)
{
    int row = word / layout.w;
    return voxel_index(size, (word - row * layout.w) * 32, row % layout.y, row / layout.y);
}

kernel void pack_label(global const IN *restrict surfaces, int4 size, long corner, int label,
                       global uint *restrict words, int4 layout)
{
    long count = 2 * voxel_index(size, 0, 0, size.z);
    FOR_EACH_ITEM(word, layout.w * layout.y * layout.z) {
        long at = corner + word_offset(word, layout, size);
        int left = layout.x - (int)word % layout.w * 32;
        uint bits = 0;
        for (int i = 0; i < 32; i += LANES)
            bits |= LANE_BITS(load_near(surfaces, at + i, count) == (IN)label) << i;
        words[word] = left >= 32 ? bits : bits & ((1u << left) - 1);
    }
}

kernel void pick_distances(global const float *restrict map, global const uint *restrict words,
                           int4 layout, int4 size, long corner, global float *restrict distances)
{
    FOR_EACH_ITEM(word, layout.w * layout.y * layout.z) {
        uint bits = words[word];
        if (!bits)
            continue;
        global const float *from = map + word_offset(word, layout, layout);
        global float *to = distances + corner + word_offset(word, layout, size);
        for (; bits; bits &= bits - 1) {
            int bit = 31 - (int)clz(bits & -bits);
            to[bit] = from[bit];
        }
    }
}

/* A bit for each lane that lies on a surface. */
INLINE uint surface_bits(global const IN *surfaces, long at, long count)
{
    uint bits = LANE_BITS(load_near(surfaces, at, count) != SPLAT(IN, 0));
    return count - at >= LANES ? bits : bits & ((1u << (count - at)) - 1);
}

#define FOR_EACH_STRETCH(item) FOR_EACH_ITEM(item, (count + stretch - 1) / stretch)
#define FOR_EACH_VECTOR(at, item)                                                                  \
    for (long at = item * stretch; at < LESSER((item + 1) * stretch, count); at += LANES)

kernel void count_surface(global const IN *restrict surfaces, long count, int stretch,
                          global uint *restrict counts)
{
    FOR_EACH_STRETCH(item)
    {
        uint found = 0;
        FOR_EACH_VECTOR(at, item)
            found += popcount(surface_bits(surfaces, at, count));
        counts[item] = found;
    }
}

kernel void list_distances(global const IN *restrict surfaces, long count, int stretch,
                           global const uint *restrict starts,
                           global const float *restrict distances, global float *restrict list,
                           long room)
{
    FOR_EACH_STRETCH(item)
    {
        long next = starts[item];
        FOR_EACH_VECTOR(at, item) {
            for (uint bits = surface_bits(surfaces, at, count); bits; bits &= bits - 1)
                list[next++] = distances[at + 31 - (int)clz(bits & -bits)];
        }
        while ((item + 1) * stretch >= count && next < room)
            list[next++] = 0;
    }
}

/* The slots are counted from 1. */
kernel void list_slots(global const IN *restrict surfaces, long count, int stretch,
                       global const uint *restrict starts, int first_label, int directions,
                       global int *restrict list, long room)
{
    FOR_EACH_STRETCH(item)
    {
        long next = starts[item];
        FOR_EACH_VECTOR(at, item) {
            for (uint bits = surface_bits(surfaces, at, count); bits; bits &= bits - 1) {
                long voxel = at + 31 - (int)clz(bits & -bits);
                list[next++] = ((int)surfaces[voxel] - first_label) * directions +
                               (voxel >= count / 2 ? directions : 1);
            }
        }
        while ((item + 1) * stretch >= count && next < room)
            list[next++] = 0;
    }
}

kernel void mark_near(global float *distances, long count, float tolerance)
{
    FOR_EACH_ITEM(i, count)
        distances[i] = distances[i] <= tolerance ? 1.0f : 0.0f;
}
