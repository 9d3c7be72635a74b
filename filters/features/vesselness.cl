/* Frangi's measure at one scale. */
typedef struct {
    float per_mm[3];
    float gain; /* makes the Hessian of a vessel positive, and its norm a multiple of gamma */
    float plate_steepness, blob_steepness;
} measure;

typedef struct {
    floats xx, yy, zz, xy, xz, yz;
} symmetric;

INLINE floats squared_norm(symmetric m)
{
    return m.xx * m.xx + m.yy * m.yy + m.zz * m.zz +
           2.0f * (m.xy * m.xy + m.xz * m.xz + m.yz * m.yz);
}

/* factor * m + shift * I */
INLINE symmetric affine(symmetric m, floats factor, floats shift)
{
    symmetric result = { factor * m.xx + shift, factor * m.yy + shift, factor * m.zz + shift,
                         factor * m.xy,         factor * m.xz,         factor * m.yz };
    return result;
}

/* m + factor * (m * m - shift * I) */
INLINE symmetric plus_square(symmetric m, floats factor, floats shift)
{
    symmetric result = { m.xx + factor * (m.xx * m.xx + m.xy * m.xy + m.xz * m.xz - shift),
                         m.yy + factor * (m.xy * m.xy + m.yy * m.yy + m.yz * m.yz - shift),
                         m.zz + factor * (m.xz * m.xz + m.yz * m.yz + m.zz * m.zz - shift),
                         m.xy + factor * (m.xx * m.xy + m.xy * m.yy + m.xz * m.yz),
                         m.xz + factor * (m.xx * m.xz + m.xy * m.yz + m.xz * m.zz),
                         m.yz + factor * (m.xy * m.xz + m.yy * m.yz + m.yz * m.zz) };
    return result;
}

/*
 * The eigenvalues, rising. In a round vessel two are equal, and there the cubic's closed form loses
 * half its digits. So only the lone root comes from the cubic, and the gap between the other two
 * from the norm of the matrix that is left without it.
 */
INLINE void eigenvalues(symmetric h, floats values[3])
{
    floats mean = (h.xx + h.yy + h.zz) * (1.0f / 3);
    symmetric b = affine(h, 1.0f, -mean);
    floats square = squared_norm(b) * (1.0f / 6) + 1e-30f, shrink = inverse_root(square);
    b = affine(b, shrink, 0.0f);
    floats det = b.xx * (b.yy * b.zz - b.yz * b.yz) - b.xy * (b.xy * b.zz - b.yz * b.xz) +
                 b.xz * (b.xy * b.yz - b.yy * b.xz);

    /* Now t^3 - 3t = det, whose root farthest from 0 has a size between sqrt(3) and 2. */
    floats t = 1.739f + 0.134f * absolute(det);
    UNROLL
    for (int i = 0; i < 2; i++)
        t = (2.0f * t * t * t + absolute(det)) / (3.0f * t * t - 3.0f);
    t = det < 0.0f ? -t : t;
    symmetric pair =
        plus_square(affine(b, 1.0f, 0.5f * t), t / (2.0f - 2.0f * t * t), 3.0f - 0.75f * t * t);

    floats scale = square * shrink, apart = sqrt(0.5f * squared_norm(pair)) * scale;
    floats lone = mean + t * scale, middle = mean - 0.5f * t * scale;
    values[0] = det < 0.0f ? lone : middle - apart;
    values[1] = det < 0.0f ? middle - apart : middle + apart;
    values[2] = det < 0.0f ? middle + apart : lone;
}

INLINE floats tube_likeness(symmetric h, global const measure *m)
{
    floats l[3];
    eigenvalues(h, l);
    floats plate = l[1] / l[2], blob = l[0] * l[0] / (l[1] * l[2]);
    floats likeness =
        (1.0f - decay(plate * plate * m->plate_steepness)) * decay(blob * m->blob_steepness);
    return (l[1] > 0.0f) & (l[1] >= -l[0]) ? likeness : 0.0f;
}

/* The row and column of the axis of one voxel are 0. */
INLINE floats line_likeness(symmetric h, global const measure *m)
{
    floats first = m->per_mm[0] != 0 ? h.xx : h.yy;
    floats second = m->per_mm[0] != 0 && m->per_mm[1] != 0 ? h.yy : h.zz;
    floats mean = 0.5f * (first + second), off = 0.5f * (first - second);
    floats apart = sqrt(off * off + h.xy * h.xy + h.xz * h.xz + h.yz * h.yz);
    floats blob = (mean - apart) / (mean + apart);
    return decay(blob * blob * m->blob_steepness);
}

INLINE void visit(window w, floats results[ROWS], global const void *params)
{
    global const measure *m = params;
#define SECOND(i, j) (curving(w, CENTRE, i, j, m->per_mm) * m->gain)
    symmetric h = { SECOND(0, 0), SECOND(1, 1), SECOND(2, 2),
                    SECOND(0, 1), SECOND(0, 2), SECOND(1, 2) };
    floats square = squared_norm(h), structure = 1.0f - decay(square * (0.5f * M_LOG2E_F));
    MASK(float) may_be = (h.xx + h.yy + h.zz > 0.0f) & (structure > 0.0f) & (square < INFINITY);
    results[0] = 0;
    if (!ANY(may_be))
        return;
    bool is_volume = m->per_mm[0] != 0 && m->per_mm[1] != 0 && m->per_mm[2] != 0;
    floats likeness = is_volume ? tube_likeness(h, m) : line_likeness(h, m);
    results[0] = may_be ? likeness * structure : 0.0f;
}
