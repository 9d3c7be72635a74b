/* With NaN as `b`, PICK gives `a`. */
#define PICK(a, b) (ERODE ? LESSER(a, b) : GREATER(a, b))
#define NOTHING (ERODE ? GREATEST(T) : LEAST(T))

INLINE void wait_for_group(void)
{
#if GPU
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
}

/* It saturates, since two signed values can lie further apart than their type holds. */
INLINE VEC(T) gap(VEC(T) low, VEC(T) high)
{
#if IS_FLOAT(T)
    return high == low ? SPLAT(T, 0) : high - low;
#else
    VEC(UNSIGNED(T)) apart = REINTERPRET(UNSIGNED(T), high) - REINTERPRET(UNSIGNED(T), low);
    return CONVERT(T, LESSER(apart, SPLAT(UNSIGNED(T), GREATEST(T))));
#endif
}

/* The last vector of a row overlaps the one before it, so that only short rows need parts. */
#define FOR_EACH_IN_ROW(x, width)                                                                  \
    for (int next_ = get_local_id(0) * LANES, x;                                                   \
         x = LESSER(next_, GREATER((width)-LANES, 0)), next_ < (width);                            \
         next_ += GROUP_SIZE * LANES)

/* Widens the line so far, if there is one, by a voxel, and takes in `count` rows of the image. */
INLINE VEC(T) gather(global const T *so_far, global const T *in, global const long *starts,
                     int count, int x, int width)
{
    VEC(T) best = SPLAT(T, NOTHING);
    if (so_far) {
        VEC(T) left = LOAD(T, so_far + x - 1), right = LOAD(T, so_far + x + 1);
        best = LOAD(T, so_far + x);
        best = PICK(best, left);
        best = PICK(best, right);
    }
    for (int i = 0; i < count; i++) {
        VEC(T) value = LOAD_PART(T, in + starts[i] + x, width);
        best = PICK(best, value);
    }
    return best;
}

/*
 * `rows` is from vf_ball_rows. They are gathered into a line that is widened in between, so a voxel
 * costs the ball's cross-section and not its volume. A row beyond the border is replaced by the
 * nearest one, which is nearer the ball's centre and so adds nothing.
 */
kernel void extreme_in_ball(global const T *in, global const T *original, global T *out, int4 size,
                            global const int4 *rows, int row_count, global long *starts,
                            global T *lines, int pitch, int rows_per_tile, global int *ticket)
{
    starts += get_group_id(0) * row_count;
    lines += get_group_id(0) * 2 * pitch + 16;
    for (int x = (int)get_local_id(0) - 16; x < 2 * pitch - 16; x += GROUP_SIZE)
        lines[x] = NOTHING;

    long image_rows = (long)size.y * size.z;
    FOR_EACH_TILE(tile, (image_rows + rows_per_tile - 1) / rows_per_tile, ticket) {
        long end = LESSER((tile + 1L) * rows_per_tile, image_rows);
        for (long row = (long)tile * rows_per_tile; row < end; row++) {
            int z = row / size.y, y = row - (long)z * size.y;
            for (int i = get_local_id(0); i < row_count; i += GROUP_SIZE)
                starts[i] = voxel_index(size, 0, clamp_index(y + rows[i].x, size.y),
                                        clamp_index(z + rows[i].y, size.z));
            wait_for_group();

            global T *so_far = 0;
            int first = 0, owed = 0;
            for (bool is_last = false; !is_last; owed--) {
                int last = first;
                while (owed == 0 && last < row_count)
                    owed = rows[last++].w;
                is_last = owed == 0;
                global T *line = so_far == lines ? lines + pitch : lines;
                FOR_EACH_IN_ROW(x, size.x)
                {
                    VEC(T) best = gather(so_far, in, starts + first, last - first, x, size.x);
                    long at = row * size.x + x;
                    if (is_last && IS_FLOAT(T)) {
                        VEC(T) own = LOAD_PART(T, in + at, size.x);
                        best = own == own ? best : own;
                    }
                    if (is_last && original) {
                        VEC(T) before = LOAD_PART(T, original + at, size.x);
                        best = ERODE ? gap(before, best) : gap(best, before);
                    }
                    STORE_PART(T, is_last ? out + at : line + x, best, size.x);
                }
                wait_for_group();
                so_far = line;
                first = last;
            }
        }
    }
}
