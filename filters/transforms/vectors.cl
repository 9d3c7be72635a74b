/* Points and small matrices, one at a time. A point's fourth element is 0. */
#if CLANG_VECTORS
#define TO_INT4(v) __builtin_convertvector(v, int4)
#define TO_FLOAT4(v) __builtin_convertvector(v, float4)
#else
#define TO_INT4(v) convert_int4(v)
#define TO_FLOAT4(v) convert_float4(v)
#endif

/* A matrix is four columns, of which the last is an offset. */
INLINE float4 turn(float16 matrix, float4 v)
{
    return matrix.s0123 * v.x + matrix.s4567 * v.y + matrix.s89ab * v.z;
}

INLINE float4 at_voxel(float16 matrix, int x, int y, int z)
{
    return matrix.s0123 * (float)x +
           (matrix.s4567 * (float)y + (matrix.s89ab * (float)z + matrix.scdef));
}

INLINE float4 load_vector(global const float *p, int components)
{
    return (float4)(p[0], p[1], components == 3 ? p[2] : 0, 0);
}

INLINE float squared(float4 v)
{
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

INLINE float4 cross_of(float4 a, float4 b)
{
    return a.yzxw * b.zxyw - a.zxyw * b.yzxw;
}

INLINE float dot_of(float4 a, float4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE float determinant(float16 matrix)
{
    return dot_of(matrix.s0123, cross_of(matrix.s4567, matrix.s89ab));
}

INLINE bool all_of(int4 mask)
{
    return mask.x & mask.y & mask.z;
}
