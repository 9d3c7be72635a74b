/* Voxels of one label within a slice, which a work-item gathers before it adds them to a slot. */
typedef struct {
    int count;
    long sum_x, sum_y;
    int start_x, end_x, start_y, end_y;
} patch;

INLINE void add_patch(global ulong *slot, patch p, int z, int4 size)
{
    tally_add(slot + COUNT, p.count);
    tally_add(slot + INDEX_SUMS, p.sum_x);
    tally_add(slot + INDEX_SUMS + 1, p.sum_y);
    tally_add(slot + INDEX_SUMS + 2, (long)p.count * z);
    tally_raise(slot + ENDS, p.end_x);
    tally_raise(slot + ENDS + 1, p.end_y);
    tally_raise(slot + ENDS + 2, z + 1);
    tally_raise(slot + STARTS, size.x - p.start_x);
    tally_raise(slot + STARTS + 1, size.y - p.start_y);
    tally_raise(slot + STARTS + 2, size.z - z);
}

/* A GPU's work-items walk down neighbouring columns, and a CPU's along rows. */
#define STRIP 64

/* The voxels of a line that have their bit set; the line starts at x and y. */
INLINE patch patch_of(ulong bits, int x, int y)
{
    int count = popcount(bits), start = 63 - (int)clz(bits & -bits), end = 64 - (int)clz(bits);
    /* Each term counts the positions in which one binary digit is set. */
    int sum = popcount(bits & 0xaaaaaaaaaaaaaaaaul) + 2 * popcount(bits & 0xccccccccccccccccul) +
              4 * popcount(bits & 0xf0f0f0f0f0f0f0f0ul) +
              8 * popcount(bits & 0xff00ff00ff00ff00ul) +
              16 * popcount(bits & 0xffff0000ffff0000ul) + 32 * popcount(bits >> 32);
    long sum_x = (long)count * x, sum_y = (long)count * y;
    patch column = { count, sum_x, sum_y + sum, x, x + 1, y + start, y + end };
    patch row = { count, sum_x + sum, sum_y, x + start, x + end, y, y + 1 };
    return GPU ? column : row;
}

/* A bit for each of the `length` voxels of a line that holds `label`. */
INLINE ulong find_label(global const IN *line, long stride, int length, long available, IN label)
{
    ulong bits = 0;
#if GPU
    for (int i = 0; i < length; i++)
        bits |= (ulong)(line[i * stride] == label) << i;
#else
    for (int i = 0; i < length; i += LANES)
        bits |= (ulong)LANE_BITS(LOAD_PART(IN, line + i, available - i) == label) << i;
#endif
    return bits;
}

kernel void locate_labels(global const IN *restrict labels, int4 size, long slices, int first_label,
                          global ulong *restrict tally, long tally_length, int tally_count)
{
    global ulong *table = own_tally(tally, tally_length, tally_count);
    int across = GPU ? size.x : 1, down = GPU ? divide_up(size.y, STRIP) : size.y;
    long lines = slices * down * across, count = slices * size.y * size.x;
    long stride = GPU ? size.x : 1;
    for (long line = get_global_id(0); line < lines; line += get_global_size(0)) {
        long slice = line / across / down;
        int y = (int)(line / across % down) * (GPU ? STRIP : 1), z = slice % size.z;
        for (int x = line % across; x < size.x; x += GPU ? size.x : STRIP) {
            long at = (slice * size.y + y) * size.x + x;
            int length = LESSER(GPU ? size.y - y : size.x - x, STRIP);
            ulong waiting = ~0ul >> (STRIP - length);
            while (waiting) {
                IN label = labels[at + (63 - (int)clz(waiting)) * stride];
                ulong bits = find_label(labels + at, stride, length, count - at, label) & waiting;
                waiting &= ~bits;
                if (label != 0)
                    add_patch(table + ((long)label - first_label) * FIELDS, patch_of(bits, x, y), z,
                              size);
            }
        }
    }
}
