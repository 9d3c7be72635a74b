#if GPU
#define ADD_COUNT(counter, amount) atomic_add(counter, amount)
#else
#define ADD_COUNT(counter, amount) (*(counter) += (amount))
#endif

/* Tiles that reach past the image are filled up with its mirror image. */
INLINE int mirrored(int index, int size)
{
    return index < size ? index : 2 * (size - 1) - index;
}

/* Cuts the counts to `limit`, and gives each bin an equal part of the excess. Returns the rest. */
INLINE int clip_counts(local int *counts, int bin_count, int limit)
{
    int excess = 0;
    for (int bin = 0; bin < bin_count; bin++)
        excess += GREATER(counts[bin] - limit, 0);
    int part = excess / bin_count;
    for (int bin = 0; bin < bin_count; bin++) {
        int kept = LESSER(counts[bin], limit);
        /* scikit-image fills a bin that its part has brought within another part of the limit. */
        counts[bin] = limit - kept - part <= part ? limit : kept + part;
        excess -= counts[bin] - kept;
    }
    return excess;
}

/* Deals out what is left one at a time, at even strides, to the bins that have room. */
INLINE void deal_out(local int *counts, int bin_count, int limit, int excess)
{
    int open = 0;
    for (int bin = 0; bin < bin_count; bin++)
        open += counts[bin] < limit;
    for (int first = 0; excess > 0 && open > 0; first = (first + 1) % bin_count) {
        int stride = GREATER(open / excess, 1);
        for (int bin = first; bin < bin_count; bin += stride) {
            if (counts[bin] < limit) {
                open -= ++counts[bin] == limit;
                excess--;
            }
        }
    }
}

/* A tile's map gives each bin the level of its cumulative count. */
kernel void map_tiles(global const ushort *restrict bins, int4 size, int4 extent, int bin_count,
                      int limit, local int *counts, global ushort *restrict maps,
                      global int *ticket)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        for (int bin = get_local_id(0); bin < bin_count; bin += GROUP_SIZE)
            counts[bin] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        box b = tile_box(tile, size, extent);
        b.end = b.start + extent;
        /* Background is one long run, which would queue on one counter. */
        int current = 0, run = 0;
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            int bin = bins[voxel_index(size, mirrored(x, size.x), mirrored(y, size.y),
                                       mirrored(z, size.z))];
            if (bin != current) {
                ADD_COUNT(counts + current, run);
                current = bin;
                run = 0;
            }
            run++;
        }
        ADD_COUNT(counts + current, run);
        barrier(CLK_LOCAL_MEM_FENCE);

        if (get_local_id(0) == 0) {
            deal_out(counts, bin_count, limit, clip_counts(counts, bin_count, limit));
            for (int bin = 1; bin < bin_count; bin++)
                counts[bin] = LESSER((long)counts[bin] + counts[bin - 1], (long)INT_MAX);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        long voxels = (long)extent.x * extent.y * extent.z;
        for (int bin = get_local_id(0); bin < bin_count; bin += GROUP_SIZE)
            maps[(long)tile * bin_count + bin] =
                LESSER((long)counts[bin], voxels) * (LEVELS - 1) / voxels;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

/* Unlike mix, it gives equal ends back exactly. */
#define BLEND(a, b, share) ((a) + ((b) - (a)) * (share))

INLINE float4 levels_of(global const ushort *maps, long4 corners)
{
    return (float4)((float)maps[corners.x], (float)maps[corners.y], (float)maps[corners.z],
                    (float)maps[corners.w]);
}

/* A cell lies between the middles of eight tiles, and blends their maps. */
kernel void blend_maps(global const ushort *restrict bins, int4 size, int4 extent, int bin_count,
                       global const ushort *restrict maps, global float *restrict out,
                       global int *ticket)
{
    extent.w = 1;
    int4 margin = extent / 2, tiles = (size + extent - 1) / extent;
    float4 step = 1 / convert_float4(extent);
    FOR_EACH_TILE(cell, tile_count(size + margin, extent), ticket) {
        box b = tile_box(cell, size + margin, extent);
        int4 place = b.start / extent, corner = b.start - margin;
        int4 low = max(place - 1, (int4)(0)), high = min(place, tiles - 1);
        long4 near = (long4)(voxel_index(tiles, low.x, low.y, low.z),
                             voxel_index(tiles, high.x, low.y, low.z),
                             voxel_index(tiles, low.x, high.y, low.z),
                             voxel_index(tiles, high.x, high.y, low.z)) *
                     (long)bin_count;
        long to_far = voxel_index(tiles, 0, 0, high.z - low.z) * bin_count;
        b.start = max(corner, (int4)(0));
        b.end -= margin;
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            long at = voxel_index(size, x, y, z);
            global const ushort *own = maps + bins[at];
            float4 front = levels_of(own, near), back = levels_of(own + to_far, near);
            float4 plane = BLEND(front, back, (z - corner.z) * step.z);
            float2 row = BLEND(plane.lo, plane.hi, (y - corner.y) * step.y);
            out[at] = BLEND(row.x, row.y, (x - corner.x) * step.x);
        }
    }
}
