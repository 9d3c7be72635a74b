/* Each group takes BLOCK values, and each of its work-items a stretch of them. */
#define STRETCH (BLOCK / GROUP_SIZE)

/* Without `offsets` it gives each block's sum; with them it replaces the values. */
kernel void scan_blocks(global uint *restrict values, int count,
                        global const uint *restrict offsets, global uint *restrict sums)
{
    int start = get_global_id(0) * STRETCH, end = LESSER(start + STRETCH, count);
    uint own = 0;
    if (GPU || !offsets) {
        for (int i = start; i < end; i++)
            own += values[i];
    }
    uint through = own;
#if GPU
    local uint partial[GROUP_SIZE];
    int item = get_local_id(0);
    for (int step = 1; step < GROUP_SIZE; step *= 2) {
        partial[item] = through;
        barrier(CLK_LOCAL_MEM_FENCE);
        through += item >= step ? partial[item - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#endif
    if (offsets) {
        uint before = offsets[get_group_id(0)] + through - own;
        for (int i = start; i < end; i++) {
            uint value = values[i];
            values[i] = before;
            before += value;
        }
    } else if (get_local_id(0) == GROUP_SIZE - 1) {
        sums[get_group_id(0)] = through;
    }
}
