/* `layout` is a mask's size, with the words of a row in w. */

INLINE int word_count(int4 layout)
{
    return layout.w * layout.y * layout.z;
}

/* LANES voxels of one row and one word, for kernels that write an image from bits. */
typedef struct {
    int word, end;
    int x;
    long row_start; /* the index of the row's first voxel */
} piece;

#if GPU

/* 32 neighbouring work-items share each word, and so write neighbouring voxels. */
INLINE piece first_piece(int4 layout)
{
    int team = get_global_id(0) / 32, teams = get_global_size(0) / 32;
    int share = divide_up(word_count(layout), teams);
    int word = LESSER((long)team * share, (long)word_count(layout)), row = word / layout.w;
    piece first = { word, word + LESSER(share, word_count(layout) - word),
                    (word - row * layout.w) * 32 + (int)get_local_id(0) % 32,
                    (long)row * layout.x };
    return first;
}

INLINE piece next_piece(piece p, int4 layout)
{
    p.x += 32;
    p.word++;
    if (p.x >= layout.w * 32) {
        p.x %= 32;
        p.row_start += layout.x;
    }
    return p;
}

#define FOR_EACH_PIECE(p, layout)                                                                  \
    for (piece p = first_piece(layout); p.word < p.end; p = next_piece(p, layout))
#define STORE_PIECE(T, out, p, layout, v)                                                          \
    STORE_PART(T, (out) + (p).row_start + (p).x, v, (layout).x - (p).x)

#else

/* A work-item takes whole rows, in order. */
INLINE piece first_piece(int4 layout)
{
    long rows = layout.y * layout.z, share = divide_up(rows, get_global_size(0));
    long row = LESSER((long)get_global_id(0) * share, rows);
    piece first = { row * layout.w, LESSER(row + share, rows) * layout.w, 0, row * layout.x };
    return first;
}

#define FOR_EACH_PIECE(p, layout)                                                                  \
    for (piece p = first_piece(layout); p.word < p.end; p.row_start += (layout).x)                 \
        for (p.x = 0; p.x < (layout).x; p.x += LANES, p.word += p.x % 32 == 0 || p.x >= (layout).x)

/* A row's last piece runs on into the next row, if the work-item is yet to write that. */
INLINE int room_from(piece p, int4 layout)
{
    return p.word + layout.w < p.end && layout.x >= LANES ? LANES : layout.x - p.x;
}

#define STORE_PIECE(T, out, p, layout, v)                                                          \
    (PREFETCH_AHEAD((out) + (p).row_start + (p).x),                                                \
     STORE_PART(T, (out) + (p).row_start + (p).x, v, room_from(p, layout)))

#endif
