/*
 * Each edge's hash cancels with that of the same edge run the other way. It is made from places,
 * so vertices need not be shared. Adding 0 turns -0 into 0.
 */
INLINE uint4 hash_edges(float3 a, float3 b, float3 c)
{
    uint4 from = scramble(as_uint4((float4)(a.x, b.x, c.x, 0) + 0.0f)) +
                 3 * scramble(as_uint4((float4)(a.y, b.y, c.y, 0) + 0.0f) + 1) +
                 5 * scramble(as_uint4((float4)(a.z, b.z, c.z, 0) + 0.0f) + 2);
    uint4 to = from.yzxw;
    return scramble(3 * from + to) - scramble(3 * to + from);
}

/* For each block: twice the area, six times the volume, and the sum of the edges' hashes. */
kernel void sum_triangles(global const float *restrict vertices,
                          global const uint *restrict triangles, long count, long block_size,
                          global uint *restrict sums)
{
    /* Cones from a point of the mesh cancel less than those from a distant origin. */
    float3 apex = load_vertex(vertices, triangles[count / 2 * 3]);
    FOR_EACH_SPAN(block, (count + block_size - 1) / block_size) {
        float area = 0, volume = 0;
        uint4 open_edges = 0;
        for (long at = block * block_size; at < LESSER(count, (block + 1) * block_size); at++) {
            float3 a = load_vertex(vertices, triangles[3 * at]),
                   b = load_vertex(vertices, triangles[3 * at + 1]),
                   c = load_vertex(vertices, triangles[3 * at + 2]);
            float3 u = b - a, v = c - a, normal = u.yzx * v.zxy - u.zxy * v.yzx;
            float3 square = normal * normal, cone = normal * (a - apex);
            area += sqrt(square.x + square.y + square.z);
            volume += cone.x + cone.y + cone.z;
            open_edges += hash_edges(a, b, c);
        }
        sums[3 * block] = as_uint(area);
        sums[3 * block + 1] = as_uint(volume);
        sums[3 * block + 2] = open_edges.x + open_edges.y + open_edges.z;
    }
}
