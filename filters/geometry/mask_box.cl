/* Most work-items have nothing new to tell, and reading is cheaper than an atomic. */
INLINE void raise_to(volatile global int *greatest, int value)
{
    if (value > *greatest)
        atomic_max(greatest, value);
}

/* `reach` starts as zeros, and gets size - start for x, y and z, and then their ends. */
kernel void mask_box(global const IN *restrict mask, int4 size, int4 extent,
                     volatile global int *reach, global int *ticket)
{
    int4 start = size, end = 0;
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            global const IN *at = mask + voxel_index(size, x, y, z);
            VEC(IN) values = LOAD_PART(IN, at, size.x - x);
            if (!ANY(IS_IN_MASK(IN, values)))
                continue;
            start.yz = LESSER(start.yz, (int2)(y, z));
            end.yz = GREATER(end.yz, (int2)(y, z) + 1);
            if (x >= start.x && x + LANES <= end.x)
                continue;
            _Pragma("nounroll") for (int i = 0; i < LESSER(size.x - x, LANES); i++)
            {
                start.x = IS_IN_MASK(IN, at[i]) ? LESSER(start.x, x + i) : start.x;
                end.x = IS_IN_MASK(IN, at[i]) ? GREATER(end.x, x + i + 1) : end.x;
            }
        }
    }
    if (end.x == 0)
        return;
    raise_to(reach + 0, size.x - start.x);
    raise_to(reach + 1, size.y - start.y);
    raise_to(reach + 2, size.z - start.z);
    raise_to(reach + 3, end.x);
    raise_to(reach + 4, end.y);
    raise_to(reach + 5, end.z);
}
