/* The B-spline of lattice.h. A work-group takes a slice, and a work-item a vector of a row. */

#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define FOR_EACH_IN_ROW(x, width)                                                                  \
    for (int x = get_local_id(0) * LANES; x < (width); x += GROUP_SIZE * LANES)

/* A GPU's group spans several rows, since they are short. */
#if GPU
#define FOR_EACH_IN_ROWS(x, y, width, rows)                                                        \
    for (int y = get_local_id(0) / 32; y < (rows); y += GROUP_SIZE / 32)                           \
        for (int x = get_local_id(0) % 32; x < (width); x += 32)
#else
#define FOR_EACH_IN_ROWS(x, y, width, rows)                                                        \
    for (int y = 0; y < (rows); y++)                                                               \
        for (int x = 0; x < (width); x += LANES)
#endif

INLINE int padded(int count)
{
    return divide_up(count, PADDING) * PADDING;
}

/* The weighted sum of `count` vectors. Weights lie `stride` apart, and vectors `pitch`. */
INLINE VEC(float) combine(global const float *weights, long stride, global const float *vectors,
                          long pitch, int count)
{
    VEC(float) sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i * stride] * LOAD(float, vectors + i * pitch);
    return sum;
}

/* A group's share of `work`: a row of voxels for each control point along y, then a plane of those.
 */
INLINE global float *own_rows(global float *work, int group, int4 size, int4 controls)
{
    return work + (long)group * controls.y * (padded(size.x) + padded(controls.x));
}

/* Evaluates along z and x. Then spline_at gives the slice's voxels. */
INLINE void prepare_slice(global const float *lattice, int4 controls, int4 size, int z,
                          global const float *along_x, global const float *along_z,
                          global float *rows)
{
    int pitch = padded(size.x), control_pitch = padded(controls.x);
    int plane_count = control_pitch * controls.y;
    global float *plane = rows + (long)controls.y * pitch;
    FOR_EACH_IN_ROW(at, plane_count)
    STORE(float, plane + at,
          combine(along_z + z, padded(size.z), lattice + at, plane_count, controls.z));
    SYNC();
    FOR_EACH_IN_ROWS(x, y, pitch, controls.y)
    STORE(float, rows + (long)y * pitch + x,
          combine(plane + y * control_pitch, 1, along_x + x, pitch, controls.x));
    SYNC();
}

INLINE VEC(float) spline_at(global const float *rows, global const float *along_y, int4 controls,
                            int4 size, int x, int y)
{
    return combine(along_y + y, padded(size.y), rows + x, padded(size.x), controls.y);
}
