/*
 * Each voxel of `grown` that is not in `words` looks through the ball's offsets, the nearest first.
 * Those that are as near form a shell, and `ends` has where each ends. Labels are kept less 1 and
 * unsigned, so that the least is the lowest that is not 0.
 */
#define KEY UNSIGNED(IN)
#define KEYS_OF(labels) ((VEC(KEY))(REINTERPRET(KEY, labels) - SPLAT(KEY, 1)))
#define NO_KEY SPLAT(KEY, -1)

INLINE VEC(KEY) keys_near_border(global const IN *labels, int4 place, int4 layout)
{
    if ((uint)place.y >= (uint)layout.y || (uint)place.z >= (uint)layout.z)
        return NO_KEY;
    VEC(IN) values = load_shifted(labels, voxel_index(layout, place.x, place.y, place.z),
                                  voxel_index(layout, 0, 0, layout.z));
    VEC(int) x = place.x + LANE_INDEX;
    return WHERE(KEY, (x >= 0) & (x < layout.x), KEYS_OF(values), NO_KEY);
}

kernel void search_ball(global const IN *restrict labels, global const uint *restrict words,
                        global const uint *restrict grown, global IN *restrict out, int4 layout,
                        int4 reach, global const int4 *restrict offsets,
                        global const long *restrict strides, global const int *restrict ends,
                        int shells)
{
    long count = voxel_index(layout, 0, 0, layout.z);
    FOR_EACH_PIECE(p, layout) {
        if (p.x >= layout.x)
            continue;
        long at = p.row_start + p.x;
        VEC(KEY) found = KEYS_OF(load_shifted(labels, at, count));
        uint wanted = (grown[p.word] & ~words[p.word]) >> p.x % 32 & ((1u << LANES) - 1);
        if (wanted) {
            int row = p.word / layout.w, z = row / layout.y, y = row - z * layout.y;
            bool is_clear = p.x >= reach.x && p.x + LANES + reach.x <= layout.x && y >= reach.y &&
                            y + reach.y < layout.y && z >= reach.z && z + reach.z < layout.z;
            MASK(KEY) is_wanted = CONVERT(SIGNED(IN), LANES_SET(wanted));
            for (int shell = 0, i = 0; shell < shells && ANY(is_wanted & (found == NO_KEY));
                 shell++) {
                VEC(KEY) least = NO_KEY;
                PLAIN_LOOP
                for (; is_clear && i + 1 < ends[shell]; i += 2) {
                    VEC(KEY) one = KEYS_OF(LOAD(IN, labels + at + strides[i]));
                    VEC(KEY) other = KEYS_OF(LOAD(IN, labels + at + strides[i + 1]));
                    one = LESSER(one, other);
                    least = LESSER(least, one);
                }
                PLAIN_LOOP
                for (; i < ends[shell]; i++) {
                    VEC(KEY) keys =
                        keys_near_border(labels, (int4)(p.x, y, z, 0) + offsets[i], layout);
                    least = LESSER(least, keys);
                }
                found = found == NO_KEY ? least : found;
            }
        }
        STORE_PIECE(IN, out, p, layout, CONVERT(IN, found + SPLAT(KEY, 1)));
    }
}
