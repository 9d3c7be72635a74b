/* Takes every `step`th voxel. A work-group fills whole rows. */
kernel void skip_voxels(global const float *restrict in, int4 in_size, global float *restrict out,
                        int4 size, int4 step)
{
    for (long row = get_group_id(0); row < (long)size.y * size.z; row += get_num_groups(0)) {
        long from = voxel_index(in_size, 0, row % size.y * step.y, row / size.y * step.z);
        PLAIN_LOOP
        for (int x = get_local_id(0); x < size.x; x += GROUP_SIZE)
            out[row * size.x + x] = in[from + x * step.x];
    }
}
