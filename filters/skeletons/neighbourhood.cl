#if LOCAL_TILE
#define TILE_SPACE local
#else
#define TILE_SPACE global
#endif

typedef struct {
    TILE_SPACE const STAGED *centre;
    int pitch, slice;
    int4 radius;
    int4 position; /* of the first lane of the first row, in the image; x counts values */
    int4 size;     /* of the image, likewise */
} window;

#define AT(w, dx, dy, dz)                                                                          \
    LOAD(STAGED, (w).centre + ((dz) * (w).slice + (dy) * (w).pitch + (dx)*VF_IN_COMPONENTS))

INLINE VEC(STAGED) stage(VEC(IN) values);
INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params);

/* For a value of a row that is `width` values long: the same component of the nearest voxel. */
INLINE int vf_clamp_value(int x, int width)
{
    int component = (x % VF_IN_COMPONENTS + VF_IN_COMPONENTS) % VF_IN_COMPONENTS;
    return clamp_index(x - component, width - VF_IN_COMPONENTS + 1) + component;
}

#if GPU
/* The group walks the tile as one flat array; carrying is cheaper than dividing. */
INLINE void stage_tile(global const IN *restrict in, int4 size, int4 corner, int4 padded,
                       TILE_SPACE STAGED *tile)
{
    int item = get_local_id(0), count = padded.x * padded.y * padded.z;
    int x = item % padded.x, y = item / padded.x % padded.y, z = item / padded.x / padded.y;
    int dx = GROUP_SIZE % padded.x, dy = GROUP_SIZE / padded.x % padded.y,
        dz = GROUP_SIZE / padded.x / padded.y;
    for (int first = item; first < count; first += 4 * GROUP_SIZE) {
        IN values[4];
        UNROLL
        for (int i = 0; i < 4; i++) {
            values[i] = in[voxel_index(size, vf_clamp_value(corner.x + x, size.x),
                                       clamp_index(corner.y + y, size.y),
                                       clamp_index(corner.z + z, size.z))];
            x += dx;
            y += dy + (x >= padded.x);
            z += dz + (y >= padded.y);
            x -= x >= padded.x ? padded.x : 0;
            y -= y >= padded.y ? padded.y : 0;
        }
        UNROLL
        for (int i = 0; i < 4; i++) {
            if (first + i * GROUP_SIZE < count)
                tile[first + i * GROUP_SIZE] = stage(values[i]);
        }
    }
}
#else
/* The vector at `x` in a margin. `edge` is the first value of the voxel that repeats there. */
INLINE VEC(IN) vf_margin_values(global const IN *edge, int x)
{
    LANES_OF(IN) values;
    int component = vf_clamp_value(x, VF_IN_COMPONENTS);
    UNROLL
    for (int i = 0; i < LANES; i++)
        values.lane[i] = edge[(uint)(component + i) % VF_IN_COMPONENTS];
    return values.all;
}

INLINE void stage_row(global const IN *restrict row, int width, int left, int count,
                      global STAGED *restrict to)
{
    /* Each store may run on into what the next one covers, and the last into the row's slack. */
    int x = left, end = left + count, inside = LESSER(end, width);
    for (; x < 0; x += LANES)
        STORE(STAGED, to + x - left, stage(vf_margin_values(row, x)));
    for (x = GREATER(left, 0); x < inside; x += LANES) {
        int from = width >= LANES ? LESSER(x, width - LANES) : x;
        from = from < left ? x : from;
        STORE(STAGED, to + from - left, stage(LOAD_PART(IN, row + from, width - from)));
    }
    for (x = width; x < end; x += LANES)
        STORE(STAGED, to + x - left, stage(vf_margin_values(row + width - VF_IN_COMPONENTS, x)));
}

INLINE void stage_tile(global const IN *restrict in, int4 size, int4 corner, int4 padded,
                       global STAGED *tile)
{
    for (int z = 0; z < padded.z; z++) {
        for (int y = 0; y < padded.y; y++)
            stage_row(in + voxel_index(size, 0, clamp_index(corner.y + y, size.y),
                                       clamp_index(corner.z + z, size.z)),
                      size.x, corner.x, padded.x, tile + (z * padded.y + y) * padded.x);
    }
}
#endif

kernel void visit_neighbourhoods(global const IN *restrict in, global OUT *restrict out, int4 size,
                                 int4 radius, int4 extent, global const void *restrict params,
                                 TILE_SPACE STAGED *tile, long tile_values, global int *ticket)
{
    int4 margin = radius * (int4)(VF_IN_COMPONENTS, 1, 1, 1), padded = extent + 2 * margin;
    tile += LOCAL_TILE ? 0 : get_group_id(0) * tile_values;
    FOR_EACH_TILE(index, tile_count(size, extent), ticket) {
        box b = tile_box(index, size, extent);
        int4 corner = b.start - margin;
        stage_tile(in, size, corner, padded, tile);
#if GPU
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
        FOR_EACH_IN_BOX(x, y, z, b, ROWS) {
            window w = { tile + ((z - corner.z) * padded.y + y - corner.y) * padded.x + x -
                             corner.x,
                         padded.x,
                         padded.x * padded.y,
                         radius,
                         (int4)(x, y, z, 0),
                         size };
            VEC(OUT) results[ROWS * COMPONENTS];
            visit(w, results, params);
#if ROWS <= 8
            UNROLL
#endif
            for (int row = 0; row < ROWS; row++) {
                if (y + row < size.y)
                    VF_STORE_WOVEN(OUT, out + voxel_index(size, x, y + row, z) * COMPONENTS,
                                   COMPONENTS, size.x - x, results + row * COMPONENTS);
            }
        }
#if GPU
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    }
}
