/* Of the voxel so far from `at`. The edge voxels repeat. */
INLINE global const float *vector_at(global const float *in, int4 size, int4 at, int x, int y,
                                     int z)
{
    x = min(max(at.x + x, 0), size.x - 1);
    y = min(max(at.y + y, 0), size.y - 1);
    z = min(max(at.z + z, 0), size.z - 1);
    return in + (((long)z * size.y + y) * size.x + x) * COMPONENTS;
}

/* The box is held by component, so that the distances to 16 of its vectors come at once. */
kernel void vector_median(global const float *restrict in, global float *restrict out, long count,
                          int4 size, int4 radius)
{
    FOR_EACH_SPAN(index, count) {
        int4 at = (int4)(index % size.x, index / size.x % size.y, index / size.x / size.y, 0);
        float box[COMPONENTS][ROOM] = { { 0 } }, sums[ROOM];
        int filled = 0;
        for (int z = -radius.z; z <= radius.z; z++) {
            for (int y = -radius.y; y <= radius.y; y++) {
                for (int x = -radius.x; x <= radius.x; x++, filled++) {
                    for (int c = 0; c < COMPONENTS; c++)
                        box[c][filled] = vector_at(in, size, at, x, y, z)[c];
                }
            }
        }
        for (int first = 0; first < filled; first += 16) {
            float16 sum = 0;
            for (int other = 0; other < filled; other++) {
                float16 square = 0;
                UNROLL
                for (int c = 0; c < COMPONENTS; c++) {
                    float16 change = vload16(0, box[c] + first) - box[c][other];
                    square += change * change;
                }
                sum += sqrt(square);
            }
            vstore16(sum, 0, sums + first);
        }
        int best = filled / 2;
        for (int i = 0; i < filled; i++)
            best = sums[i] < sums[best] ? i : best;
        for (int c = 0; c < COMPONENTS; c++)
            out[index * COMPONENTS + c] = box[c][best];
    }
}
