/*
 * Lengths are in margins. A level is the signed distance to the outline within a slice. It is
 * blended between two slices, unless it jumps by more than `jump`: then the shape ends flat,
 * halfway between them.
 */

INLINE VEC(float) level_at(global const float *to_shape, global const float *to_rest, long at,
                           long count, float half_pixel, float far)
{
    VEC(float) outside = load_shifted(to_shape, at, count);
    return outside > 0 ? LESSER(outside - half_pixel, SPLAT(float, far))
                       : GREATER(half_pixel - load_shifted(to_rest, at, count), SPLAT(float, -far));
}

INLINE VEC(float) squared_distance(VEC(float) level, VEC(float) height)
{
    VEC(float) sideways = GREATER(level, SPLAT(float, 0));
    return sideways * sideways + height * height;
}

/* To what lies between a slice at that height and the next one further away. */
INLINE VEC(float) to_slab(VEC(float) level, VEC(float) next, float height, float thickness,
                          float jump)
{
    VEC(float) slope = next - level;
    VEC(float) share =
        -(level * slope + height * thickness) / (slope * slope + thickness * thickness);
    share = LESSER(GREATER(share, SPLAT(float, 0)), SPLAT(float, 1));
    VEC(float) further = fabs(slope) > jump
                             ? squared_distance(next, SPLAT(float, height + thickness / 2))
                             : squared_distance(level + share * slope, height + share * thickness);
    return LESSER(squared_distance(level, SPLAT(float, height)), further);
}

/* Scores are 3 in the shape, fall from 2 to 1 across the margin, and are 0 beyond it. */
kernel void score_margin(global const float *restrict to_shape,
                         global const float *restrict to_rest, global float *restrict scores,
                         int4 layout, int axis, int slabs, float thickness, float half_pixel,
                         float jump, float far, int shrinks)
{
    long count = voxel_index(layout, 0, 0, layout.z);
    long stride = axis == 0 ? 1 : axis == 1 ? layout.x : (long)layout.x * layout.y;
    int length = axis == 0 ? layout.x : axis == 1 ? layout.y : layout.z;
    FOR_EACH_PIECE(p, layout) {
        if (p.x >= layout.x)
            continue;
        long at = p.row_start + p.x;
        int row = p.word / layout.w;
        VEC(int) places =
            axis == 0 ? p.x + LANE_INDEX : (VEC(int))(axis == 1 ? row % layout.y : row / layout.y);
        VEC(float) own = level_at(to_shape, to_rest, at, count, half_pixel, far);
        VEC(float) least = squared_distance(own, SPLAT(float, 0));
        for (int side = -1; side <= 1 && ANY(own > 0); side += 2) {
            VEC(float) level = own;
            for (int slab = 0; slab < slabs; slab++) {
                int offset = side * (slab + 1);
                VEC(float) next =
                    level_at(to_shape, to_rest, at + offset * stride, count, half_pixel, far);
                next = (places + offset >= 0) & (places + offset < length) ? next : far;
                if (ANY(LESSER(level, next) <= 1))
                    least = LESSER(least, to_slab(level, next, slab * thickness, thickness, jump));
                level = next;
            }
        }
        /* Rounded, so that the last bits of a distance do not decide between two labels. */
        VEC(float) score =
            least <= 1
                ? 2 - CONVERT(float, CONVERT(int, LESSER(least, SPLAT(float, 1)) * 4093 + 0.5f)) /
                          4096
                : 0.0f;
        STORE_PIECE(float, scores, p, layout, own > 0 ? score : SPLAT(float, shrinks ? 0 : 3));
    }
}
