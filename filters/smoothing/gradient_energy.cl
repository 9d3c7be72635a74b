/* The squared slope between voxels two apart, or 0 if that is not finite. */
INLINE VEC(float) energy(VEC(float) from, VEC(float) to, float per_mm)
{
    VEC(float) slope = (to - from) * (0.5f * per_mm), square = slope * slope;
    return square < INFINITY ? square : 0.0f;
}

/* Beyond the border the edge voxels repeat. */
INLINE VEC(float) load_at(global const IN *in, int4 size, int x, int y, int z)
{
    x = LESSER(x, size.x - 1);
    long start = voxel_index(size, x, clamp_index(y, size.y), clamp_index(z, size.z));
    return CONVERT(float, LOAD_PART(IN, in + start, size.x - x));
}

/* Each tile's sum of the squared gradient. */
kernel void gradient_energy(global const IN *restrict in, int4 size, int4 extent, float4 per_mm,
                            global float *restrict sums, global int *ticket)
{
#if GPU
    local float shares[GROUP_SIZE];
#endif
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        LANES_OF(float) own = { (VEC(float))(0) };
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            /* Along x each voxel counts for the next, so nothing is read before a row's start. */
            VEC(float) here = load_at(in, size, x, y, z);
            VEC(float) sum = energy(here, load_at(in, size, x + 2, y, z), per_mm.x);
            if (x == 0)
                sum += LANE_INDEX == 0 ? energy(here, load_at(in, size, 1, y, z), per_mm.x) : 0.0f;
            sum += energy(load_at(in, size, x, y - 1, z), load_at(in, size, x, y + 1, z), per_mm.y);
            sum += energy(load_at(in, size, x, y, z - 1), load_at(in, size, x, y, z + 1), per_mm.z);
            own.all += LANE_INDEX < size.x - x ? sum : 0.0f;
        }
        float total = 0;
#if GPU
        shares[get_local_id(0)] = own.all;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) {
            for (int i = 0; i < GROUP_SIZE; i++)
                total += shares[i];
            sums[tile] = total;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#else
        for (int i = 0; i < LANES; i++)
            total += own.lane[i];
        sums[tile] = total;
#endif
    }
}
