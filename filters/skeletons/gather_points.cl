/* The CPU's schedule for any affine map. */
kernel void gather(global const IN *restrict in, global const OUT *original,
                   global OUT *restrict out, int4 in_size, int4 bounds, int4 size, int4 extent,
                   long4 map_x, long4 map_y, long4 map_z, OUT outside, global int *ticket,
                   global REAL *unused)
{
    queue q;
    start_queue(&q, in, original, in_size, outside);
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent), row_starts = b;
        row_starts.end.x = b.start.x + 1;
        FOR_EACH_IN_BOX(start, y, z, row_starts, 1) {
            VEC(long) at_x = position_along(map_x, start, y, z),
                      at_y = position_along(map_y, start, y, z),
                      at_z = position_along(map_z, start, y, z);
            global OUT *to = out + voxel_index(size, start, y, z) * IN_COMPONENTS;
            for (int left = b.end.x - start; left > 0; left -= LANES, to += LANES * IN_COMPONENTS) {
                enqueue(&q, in_size, bounds, to, left, at_x, at_y, at_z, -1);
                at_x += map_x.x * LANES;
                at_y += map_y.x * LANES;
                at_z += map_z.x * LANES;
            }
        }
    }
    flush(&q);
}
