/*
 * A GPU's schedule for filters that read only a few neighbours, where staging a tile would cost
 * more than it saves. They come through the cache, and SLICES results at once share those along z.
 */
typedef struct {
    global const IN *image;
    int4 radius, position, size;
} window;

INLINE VEC(STAGED) stage(VEC(IN) values);
INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params);

/* In 64 bits, the addresses would take longer than the memory. */
INLINE uint short_index(int4 size, uint x, uint y, uint z)
{
    return z * ((uint)size.x * size.y) + (y * size.x + x);
}

INLINE STAGED neighbour(window w, int dx, int dy, int dz)
{
    int4 at = w.position;
#if VF_IN_COMPONENTS == 1
    int x = clamp_index(at.x + dx, w.size.x);
#else
    int beside = at.x + dx * VF_IN_COMPONENTS, x = (uint)beside < (uint)w.size.x ? beside : at.x;
#endif
    return stage(w.image[short_index(w.size, x, clamp_index(at.y + dy, w.size.y),
                                     clamp_index(at.z + dz, w.size.z))]);
}
#define AT neighbour

kernel void visit_neighbourhoods(global const IN *restrict in, global OUT *restrict out, int4 size,
                                 int4 extent, global const void *restrict params)
{
    FOR_EACH_TILE(index, tile_count(size, extent), 0) {
        box b = tile_box(index, size, extent);
        int x = b.start.x + get_local_id(0) % extent.x, y = b.start.y + get_local_id(0) / extent.x;
        for (int z = b.start.z; z < b.end.z && x < size.x && y < size.y; z += SLICES) {
            OUT results[SLICES][COMPONENTS];
            UNROLL
            for (int i = 0; i < SLICES; i++) {
                window w = { in, (int4)(1), (int4)(x, y, z + i, 0), size };
                visit(w, results[i], params);
            }
            UNROLL
            for (int i = 0; i < SLICES; i++) {
                if (z + i < b.end.z)
                    VF_STORE_WOVEN(OUT, out + short_index(size, x, y, z + i) * COMPONENTS,
                                   COMPONENTS, 1, results[i]);
            }
        }
    }
}
