kernel void keep_labels(global const IN *restrict labels, global const uint *restrict kept,
                        global IN *restrict out, int4 layout)
{
    long count = voxel_index(layout, 0, 0, layout.z);
    FOR_EACH_PIECE(p, layout) {
        long at = p.row_start + p.x;
        if (p.x < layout.x)
            STORE_PIECE(IN, out, p, layout,
                        WHERE(IN, LANES_SET(kept[p.word] >> p.x % 32),
                              LOAD_PART(IN, labels + at, count - at), 0));
    }
}
