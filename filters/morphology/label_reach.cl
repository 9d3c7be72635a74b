/*
 * A distance map within a window, one axis a launch, and only of the voxels that may change. A
 * cost is the squared distance to the nearest label, or with ERODES to the nearest other value.
 * The first launch has no `costs`, and the last no `next_costs`; it gives the result instead.
 */

#define PIECE_BITS(word, x) ((word) >> (x) % 32 & ((1u << LANES) - 1))

/* `words` has the labelled voxels, or with ERODES the background. */
INLINE uint may_change(global const uint *words, global const uint *grown, int word, int x)
{
    return PIECE_BITS(ERODES ? ~words[word] : grown[word] & ~words[word], x);
}

kernel void reach_along(global const IN *restrict labels, global const uint *restrict words,
                        global const uint *restrict grown, global const float *restrict costs,
                        global const IN *restrict nearest, global float *restrict next_costs,
                        global IN *restrict next_nearest, int4 layout, int axis, int reach,
                        float weight, float limit)
{
    long count = voxel_index(layout, 0, 0, layout.z);
    int rows_apart = axis == 0 ? 0 : axis == 1 ? 1 : layout.y;
    long stride = axis == 0 ? 1 : (long)rows_apart * layout.x;
    int length = axis == 0 ? layout.x : axis == 1 ? layout.y : layout.z;
    FOR_EACH_PIECE(p, layout) {
        int left = layout.x - p.x;
        uint changing = may_change(words, grown, p.word, p.x);
        changing &= (1u << GREATER(LESSER(left, LANES), 0)) - 1;
        if (left <= 0 || (!changing && next_costs))
            continue;
        long at = p.row_start + p.x;
        VEC(IN) own = load_shifted(labels, at, count);
        if (!changing) {
            STORE_PIECE(IN, next_nearest, p, layout, own);
            continue;
        }

        int row = p.word / layout.w, place = axis == 1 ? row % layout.y : row / layout.y;
        VEC(int) places = axis == 0 ? p.x + LANE_INDEX : (VEC(int))(place);
        VEC(int) mine = CONVERT(int, own);
        VEC(int) found = !ERODES && costs ? CONVERT(int, LOAD(IN, nearest + at)) : (VEC(int))(0);
        VEC(float) best = costs ? LOAD(float, costs + at) : SPLAT(float, INFINITY);
        best = LANES_SET(changing) ? best : -1.0f;
        for (int step = 1; step <= reach; step++) {
            float further = weight * step * step;
            if (!ANY(ERODES && !next_costs ? best > limit : best >= further))
                break;
            UNROLL
            for (int side = 0; side < 2; side++) {
                int offset = side ? step : -step, word = p.word + offset * rows_apart * layout.w;
                if (axis > 0 && ((uint)(place + offset) >= (uint)length ||
                                 (!ERODES && !PIECE_BITS(grown[word], p.x))))
                    continue;
                long there = at + offset * stride;
                VEC(int) other = CONVERT(int, load_shifted(labels, there, count));
                VEC(float) cost =
                    (ERODES ? other != mine : other != 0) ? SPLAT(float, 0) : INFINITY;
                uint stored = costs ? may_change(words, grown, word, p.x) : 0;
                if (stored) {
                    MASK(int) is_stored = LANES_SET(stored) & (cost > 0);
                    cost = is_stored ? LOAD(float, costs + there) : cost;
                    if (!ERODES)
                        other = is_stored ? CONVERT(int, LOAD(IN, nearest + there)) : other;
                }
                cost =
                    (places + offset >= 0) & (places + offset < length) ? cost + further : INFINITY;
                found = (cost < best) | ((cost == best) & (other < found)) ? other : found;
                best = LESSER(best, cost);
            }
        }

        if (next_costs) {
            STORE_PART(float, next_costs + at, best, left);
            if (!ERODES)
                STORE_PART(IN, next_nearest + at, CONVERT(IN, found), left);
        } else {
            VEC(int) changed = ERODES ? (best <= limit ? (VEC(int))(0) : mine) : found;
            STORE_PIECE(IN, next_nearest, p, layout,
                        CONVERT(IN, LANES_SET(changing) ? changed : mine));
        }
    }
}
