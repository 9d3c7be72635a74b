/* `outside` has the bits of the background. */

/* The bits of a word from whose start a row has so many voxels. */
INLINE uint in_row(int voxels)
{
    return voxels >= 32 ? ~0u : (1u << voxels) - 1;
}

/* Of a word's 32 voxels, those that differ from the one `apart` further on. */
INLINE uint differ(global const IN *labels, long at, long apart, long count)
{
    return LANE_BITS(load_shifted(labels, at, count) != load_shifted(labels, at + apart, count)) |
           LANE_BITS(load_shifted(labels, at + 16, count) !=
                     load_shifted(labels, at + 16 + apart, count))
               << 16;
}

/* Marks the voxels that have another value beside them, along each axis. Background may lack it. */
kernel void find_edges(global const IN *restrict labels, global const uint *restrict outside,
                       global uint *restrict along_x, global uint *restrict along_y,
                       global uint *restrict along_z, int4 layout)
{
    long count = voxel_index(layout, 0, 0, layout.z), slice = (long)layout.x * layout.y;
    FOR_EACH_SPAN(span, (long)layout.w * layout.y * layout.z * LANES) {
        int word = span / LANES, row = word / layout.w, z = row / layout.y, y = row - z * layout.y;
        int x = (word - row * layout.w) * 32, voxels = layout.x - x;
        uint inside = ~outside[word] & in_row(voxels);
        uint in_x = 0, in_y = 0, in_z = 0;
        if (inside) {
            long at = (long)row * layout.x + x;
            in_x = (differ(labels, at, -1, count) & (x == 0 ? ~1u : ~0u)) |
                   (differ(labels, at, 1, count) & in_row(voxels - 1));
            in_y = differ(labels, at, y > 0 ? -layout.x : 0, count) |
                   differ(labels, at, y + 1 < layout.y ? layout.x : 0, count);
            in_z = differ(labels, at, z > 0 ? -slice : 0, count) |
                   differ(labels, at, z + 1 < layout.z ? slice : 0, count);
        }
        along_x[word] = in_x & inside;
        along_y[word] = in_y & inside;
        along_z[word] = in_z & inside;
    }
}

/* `kept` first holds what erodes along x. */
kernel void find_kept(global const uint *restrict outside, global uint *restrict kept,
                      global const uint *restrict lost_in_y, global const uint *restrict lost_in_z,
                      int4 layout)
{
    FOR_EACH_SPAN(span, (long)layout.w * layout.y * layout.z * LANES) {
        int word = span / LANES;
        uint bits = ~(outside[word] | kept[word] | lost_in_y[word] | lost_in_z[word]);
        kept[word] = bits ? bits & in_row(layout.x - word % layout.w * 32) : 0;
    }
}
