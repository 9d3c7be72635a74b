/*
 * A ray runs along each row of voxels, and every triangle that it passes flips all voxels behind.
 * Across the rays, vertices are whole numbers and the tests exact, so a ray that meets an edge or
 * a vertex still passes exactly one of the triangles there.
 */
#define FRACTION_BITS 12
#define ONE_VOXEL (1 << FRACTION_BITS)

/* Products of two differences then fit 63 bits. */
#define FARTHEST (float)(1 << 29)

/* Gives x as the bits of a float, and y and z in fixed point. */
kernel void snap_vertices(global const float *restrict vertices, long count, float4 origin,
                          float16 to_index, global int4 *restrict snapped,
                          global uint *restrict too_far)
{
    FOR_EACH_SPAN(at, count) {
        float3 index = transform(to_index, load_vertex(vertices, at) - origin.xyz);
        float y = index.y * ONE_VOXEL, z = index.z * ONE_VOXEL;
        if (fabs(y) < FARTHEST && fabs(z) < FARTHEST && fabs(index.x) < INFINITY)
            snapped[at] = (int4)(as_int(index.x), (int)rint(y), (int)rint(z), 0);
        else
            atomic_or(too_far, 1);
    }
}

/* Twice the signed area of the edge and the ray, seen along x. */
INLINE long edge_area(int4 from, int4 to, int y, int z)
{
    return (long)(to.y - from.y) * (z - from.z) - (long)(to.z - from.z) * (y - from.y);
}

/* The least area for a ray on the edge's inner side. A ray on it counts as moved up y, then z. */
INLINE long least_area(int4 from, int4 to)
{
    return to.z != from.z ? to.z > from.z : to.y < from.y;
}

/* Over a closed mesh these cancel, since it has each edge an even number of times. */
INLINE uint hash_edges(int4 a, int4 b, int4 c)
{
    uint4 from = scramble(as_uint4((int4)(a.x, b.x, c.x, 0)));
    from = scramble(from + as_uint4((int4)(a.y, b.y, c.y, 0)));
    from = scramble(from + as_uint4((int4)(a.z, b.z, c.z, 0)));
    uint4 edges = from == from.yzxw ? (uint4)(0) : scramble(from + from.yzxw);
    return edges.x ^ edges.y ^ edges.z;
}

kernel void mark_crossings(global const int4 *restrict snapped,
                           global const uint *restrict triangles, long count, int4 layout,
                           global uint *words, global uint *flips_past_end,
                           global uint *edge_hashes)
{
    uint hash = 0;
    FOR_EACH_SPAN(at, count) {
        int4 a = snapped[triangles[3 * at]], p = snapped[triangles[3 * at + 1]],
             q = snapped[triangles[3 * at + 2]];
        hash ^= hash_edges(a, p, q);
        int2 first = (LESSER(a.yz, LESSER(p.yz, q.yz)) + (ONE_VOXEL - 1)) >> FRACTION_BITS;
        int2 last = (GREATER(a.yz, GREATER(p.yz, q.yz)) - 1) >> FRACTION_BITS;
        first = GREATER(first, (int2)(0));
        last = LESSER(last, layout.yz - 1);
        if (first.s0 > last.s0 || first.s1 > last.s1)
            continue;
        long area = edge_area(a, p, q.y, q.z);
        int4 b = area > 0 ? p : q, c = area > 0 ? q : p;
        for (int z = first.s1; z <= last.s1; z++) {
            for (int y = first.s0; y <= last.s0; y++) {
                long of_a = edge_area(b, c, y * ONE_VOXEL, z * ONE_VOXEL),
                     of_b = edge_area(c, a, y * ONE_VOXEL, z * ONE_VOXEL),
                     of_c = edge_area(a, b, y * ONE_VOXEL, z * ONE_VOXEL);
                if ((area == 0) | (of_a < least_area(b, c)) | (of_b < least_area(c, a)) |
                    (of_c < least_area(a, b)))
                    continue;
                float whole = (float)(of_a + of_b + of_c), start = as_float(a.x);
                float x = start + (float)of_b / whole * (as_float(b.x) - start) +
                          (float)of_c / whole * (as_float(c.x) - start);
                int behind = x > 0 ? (int)ceil(LESSER(x, FARTHEST)) : 0, row = z * layout.y + y;
                if (behind < layout.x)
                    atomic_xor(words + row * layout.w + behind / 32, 1u << behind % 32);
                else
                    atomic_xor(flips_past_end + row, 1);
            }
        }
    }
    if (hash)
        atomic_xor(edge_hashes + get_global_id(0) % EDGE_HASHES, hash);
}

/* Turns marks into voxels. A ray that never comes out again went through a hole. `counts` gets the
 * rows that did so, and the voxels inside, modulo 2^32. */
kernel void fill_rows(global uint *restrict words, int4 layout,
                      global const uint *restrict flips_past_end, global uint *restrict counts)
{
    FOR_EACH_SPAN(row, layout.y * layout.z) {
        global uint *own = words + row * layout.w;
        uint inside = 0, voxels = 0;
        for (int word = 0; word < layout.w; word++) {
            uint bits = own[word] ^ inside;
            UNROLL
            for (int step = 1; step < 32; step *= 2)
                bits ^= bits << step;
            own[word] = bits;
            inside = bits >> 31;
            voxels += popcount(word + 1 < layout.w ? bits : bits << (-layout.x & 31));
        }
        if (voxels)
            atomic_add(counts + 1, voxels);
        if (inside != flips_past_end[row])
            atomic_inc(counts);
    }
}
