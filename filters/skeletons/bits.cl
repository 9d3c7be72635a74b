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

/* On a GPU, 32 neighbouring work-items share each word, and so write neighbouring voxels. */
#define PIECE_STEP (GPU ? 32 : LANES)

INLINE piece first_piece(int4 layout)
{
    int team = get_global_id(0) / (GPU ? 32 : 1), teams = get_global_size(0) / (GPU ? 32 : 1);
    int share = divide_up(word_count(layout), teams);
    int word = LESSER((long)team * share, (long)word_count(layout)), row = word / layout.w;
    piece first = { word, word + LESSER(share, word_count(layout) - word),
                    (word - row * layout.w) * 32 + (GPU ? (int)get_local_id(0) % 32 : 0),
                    (long)row * layout.x };
    return first;
}

INLINE piece next_piece(piece p, int4 layout)
{
    p.x += PIECE_STEP;
    p.word += GPU || p.x % 32 == 0;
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

/* The mask of the lanes whose bit is set, the first lane's being bit 0. */
#define LANES_SET(bits) (((VEC(int))((int)(bits)) & ((VEC(int))(1) << LANE_INDEX)) != 0)
