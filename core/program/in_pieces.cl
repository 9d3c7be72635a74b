/*
 * Follows the prelude if a launch runs in smaller groups or in several pieces, and shows the kernel
 * the whole launch, with groups of VF_ITEMS. A launch has one axis, so the offsets of the other two
 * are free to hold the count of all groups, and the round of tiles from 1, or 0 for all rounds.
 */
INLINE size_t vf_global_id(uint axis)
{
    return axis == 0 ? get_global_id(0) : 0;
}

INLINE size_t vf_num_groups(uint axis)
{
    return axis == 0 ? get_global_offset(1) : 1;
}

INLINE size_t vf_local_size(uint axis)
{
    return axis == 0 ? VF_ITEMS : 1;
}

INLINE int vf_first_tile(void)
{
    size_t rounds_before = GREATER(get_global_offset(2), (size_t)1) - 1;
    return rounds_before * vf_num_groups(0) + get_global_id(0) / VF_ITEMS;
}

INLINE bool vf_is_tile_of_piece(int tile)
{
    return get_global_offset(2) == 0 || tile == vf_first_tile();
}

#undef get_global_id
#undef get_global_offset
#undef get_global_size
#undef get_group_id
#undef get_local_id
#undef get_local_size
#undef get_num_groups
#define get_global_id(axis) vf_global_id(axis)
#define get_global_offset(axis) ((size_t)0)
#define get_global_size(axis) (vf_num_groups(axis) * vf_local_size(axis))
#define get_group_id(axis) (vf_global_id(axis) / VF_ITEMS)
#define get_local_id(axis) (vf_global_id(axis) % VF_ITEMS)
#define get_local_size(axis) vf_local_size(axis)
#define get_num_groups(axis) vf_num_groups(axis)

#if VF_SHRUNK
#undef GROUP_SIZE
#define GROUP_SIZE VF_ITEMS
#endif

#undef FOR_EACH_TILE
#define FOR_EACH_TILE(tile, count, ticket)                                                         \
    for (int tile = vf_first_tile(); tile < (count) && vf_is_tile_of_piece(tile);                  \
         tile += get_num_groups(0))
