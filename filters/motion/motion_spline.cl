/* The cubic B-spline whose coefficients are an image's voxels, at any points. */
typedef float4 __attribute__((aligned(4))) unaligned_run;

/* The first of four taps along an axis, and their weights. A point beyond the image is moved in. */
typedef struct {
    LANES_OF(int) first;
    LANES_OF(float) weights[4];
} taps;

INLINE void find_taps(VEC(float) index, int size, taps *t)
{
    index = LESSER(GREATER(SPLAT(float, 0), index), SPLAT(float, size - 1));
    VEC(int) before = CONVERT(int, index);
    VEC(float) near = index - CONVERT(float, before), far = 1 - near;
    t->first.all = before - 1;
    t->weights[0].all = far * far * far * (1.0f / 6);
    t->weights[1].all = (0.5f * near - 1) * near * near + 2.0f / 3;
    t->weights[2].all = (0.5f * far - 1) * far * far + 2.0f / 3;
    t->weights[3].all = near * near * near * (1.0f / 6);
}

#define BLEND_ROWS(sum, k, RUN)                                                                    \
    do {                                                                                           \
        float4 slice = 0;                                                                          \
        UNROLL                                                                                     \
        for (int j = 0; j < 4; j++)                                                                \
            slice += t[1].weights[j].lane[i] * RUN(j, k);                                          \
        (sum) += (size.z > 1 ? t[2].weights[k].lane[i] : 1) * slice;                               \
    } while (0)

/* The four taps along x of lane `i`, each blended along y and z. */
INLINE float4 blend_across_rows(global const float *image, int4 size, const taps *t, int i)
{
    int x = t[0].first.lane[i], y = t[1].first.lane[i], z = t[2].first.lane[i];
    float4 sum = 0;
    if (x >= 0 && x < size.x - 3 && y >= 0 && y < size.y - 3) {
#define WHOLE_RUN(j, k)                                                                            \
    (GPU ? vload4(0, row + (j)*size.x) : *(global const unaligned_run *)(row + (j)*size.x))
        UNROLL
        for (int k = 0; k < 4; k++) {
            global const float *row = image + voxel_index(size, x, y, clamp_index(z + k, size.z));
            if (k == 0 || size.z > 1)
                BLEND_ROWS(sum, k, WHOLE_RUN);
        }
        return sum;
    }
    PLAIN_LOOP
    for (int k = 0; k < (size.z > 1 ? 4 : 1); k++) {
#define TAP(n, j, k)                                                                               \
    image[voxel_index(size, clamp_index(x + (n), size.x), clamp_index(y + (j), size.y),            \
                      clamp_index(z + (k), size.z))]
#define CLAMPED_RUN(j, k) (float4)(TAP(0, j, k), TAP(1, j, k), TAP(2, j, k), TAP(3, j, k))
        BLEND_ROWS(sum, k, CLAMPED_RUN);
    }
    return sum;
}

INLINE VEC(float) spline_at(global const float *image, int4 size, const VEC(float) *index)
{
    taps t[3];
    find_taps(index[0], size.x, &t[0]);
    find_taps(index[1], size.y, &t[1]);
    find_taps(index[2], size.z, &t[2]);
    union {
        float4 run[LANES];
        VEC(float) part[4];
    } runs;
    PLAIN_LOOP
    for (int i = 0; i < LANES; i++)
        runs.run[i] = blend_across_rows(image, size, t, i);
#if LANES > 1
    UNROLL
    for (int pass = 0; pass < 2; pass++) {
        VEC(float) a = runs.part[0], b = runs.part[1], c = runs.part[2], d = runs.part[3];
        runs.part[0] = (VEC(float))(a.even, b.even);
        runs.part[1] = (VEC(float))(c.even, d.even);
        runs.part[2] = (VEC(float))(a.odd, b.odd);
        runs.part[3] = (VEC(float))(c.odd, d.odd);
    }
#endif
    VEC(float) value = 0;
    UNROLL
    for (int n = 0; n < 4; n++)
        value += t[0].weights[n].all * runs.part[n];
    return value;
}

/* It rises from 0 to 1 in the voxel within the margin, so that no point enters the sums at once. */
INLINE VEC(float) border_weight(VEC(float) index, int size, float margin)
{
    VEC(float) depth = LESSER(index, (float)(size - 1) - index) - margin;
    return size > 1 ? LESSER(GREATER(SPLAT(float, 0), depth), SPLAT(float, 1)) : SPLAT(float, 1);
}
