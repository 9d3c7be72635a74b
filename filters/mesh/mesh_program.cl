/* Vertices are packed in threes. PoCL's vload3 and vstore3 are calls, which these avoid. */
INLINE float3 load_vertex(global const float *vertices, long index)
{
    return (float3)(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

INLINE void store_vertex(global float *vertices, long index, float3 vertex)
{
    vertices[3 * index] = vertex.x;
    vertices[3 * index + 1] = vertex.y;
    vertices[3 * index + 2] = vertex.z;
}

/* The offset comes last, so that only one rounding is of its size. */
INLINE float3 transform(float16 columns, float3 point)
{
    return columns.s012 * point.x + columns.s456 * point.y + columns.s89a * point.z + columns.scde;
}

/* Spreads every bit over its lane. */
INLINE uint4 scramble(uint4 bits)
{
    bits = (bits ^ bits >> 16) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x9e3779b1u;
    return bits ^ bits >> 14;
}
