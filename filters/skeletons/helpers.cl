/* Small things that several skeletons share. */

/* Unsigned keys that sort as the values do, with NaN last, and the way back. */
#define TOP_BIT(T) ((UNSIGNED(T))((UNSIGNED(T))1 << (8 * sizeof(T) - 1)))
#define BITS(T, v) REINTERPRET(UNSIGNED(T), v)
#define ORDER_KEY(T, v) PASTE(ORDER_KEY_, IS_FLOAT(T))(T, v)
#define FROM_ORDER_KEY(T, key) PASTE(FROM_ORDER_KEY_, IS_FLOAT(T))(T, key)
#define SIGN_OFFSET(T) SPLAT(UNSIGNED(T), LEAST(T))
#define ORDER_KEY_0(T, v) ((VEC(UNSIGNED(T)))(BITS(T, v) ^ SIGN_OFFSET(T)))
#define FROM_ORDER_KEY_0(T, key) REINTERPRET(T, (VEC(UNSIGNED(T)))((key) ^ SIGN_OFFSET(T)))
#define ORDER_KEY_1(T, v)                                                                          \
    ((v) != (v)                 ? SPLAT(UNSIGNED(T), -1)                                           \
     : BITS(T, v) >= TOP_BIT(T) ? ~BITS(T, v)                                                      \
                                : BITS(T, v) | TOP_BIT(T))
#define FROM_ORDER_KEY_1(T, key) REINTERPRET(T, (key) >= TOP_BIT(T) ? (key) ^ TOP_BIT(T) : ~(key))

/* Adds to a 64-bit sum with the 32-bit atomics that every device has. */
INLINE void add_wide(volatile global ulong *sum, ulong amount)
{
    volatile global uint *halves = (volatile global uint *)sum;
    uint low = (uint)amount, high = amount >> 32;
    if (low)
        high += atomic_add(halves, low) + low < low;
    if (high)
        atomic_add(halves + 1, high);
}

/* The first and the last-plus-one voxel of a tile, of those of size `extent` that cover `size`. */
typedef struct {
    int4 start, end;
} box;

INLINE int tile_count(int4 size, int4 extent)
{
    return divide_up(size.x, extent.x) * divide_up(size.y, extent.y) * divide_up(size.z, extent.z);
}

INLINE box tile_box(int tile, int4 size, int4 extent)
{
    int across = divide_up(size.x, extent.x), down = divide_up(size.y, extent.y);
    int4 start = (int4)(tile % across, tile / across % down, tile / across / down, 0) * extent;
    box result = { start, LESSER(start + extent, size) };
    return result;
}

/* Visits a box in vectors along x, `rows` rows at a time. A GPU's group is 32 wide. */
#define FOR_EACH_IN_BOX(x_, y_, z_, b, rows)                                                       \
    for (int z_ = (b).start.z; z_ < (b).end.z; z_++)                                               \
        for (int y_ = (b).start.y + (GPU ? (int)get_local_id(0) / 32 * (rows) : 0);                \
             y_ < (b).end.y; y_ += (GPU ? GROUP_SIZE / 32 : 1) * (rows))                           \
            for (int x_ = (b).start.x + (GPU ? (int)get_local_id(0) % 32 * LANES : 0);             \
                 x_ < (b).end.x; x_ += (GPU ? 32 : 1) * LANES)

/* For work that is laid out for 256 items: a smaller group takes turns at being them. */
#define VF_TURNS (GPU ? 256 / GROUP_SIZE : 1)
#define VF_FOR_EACH_TURN(turn, item)                                                               \
    UNROLL                                                                                         \
    for (int turn = 0, item = get_local_id(0); turn < VF_TURNS; turn++, item += GROUP_SIZE)
