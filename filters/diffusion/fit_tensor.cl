/* A row of `design` is a vf_design_row (design.h). */
#define UNKNOWNS 7
#define ROW_FLOATS (2 * UNKNOWNS)
#define LEAST_SIGNAL 1e-4f
#define JACOBI_SWEEPS 4
#define FOR_EACH_UNKNOWN(i)                                                                        \
    UNROLL                                                                                         \
    for (int i = 0; i < UNKNOWNS; i++)

typedef VEC(float) real;

kernel void keep_logs(global const IN *restrict in, long first, long count,
                      global float *restrict logs, long row)
{
    FOR_EACH_SPAN(at, count) {
        real signal = CONVERT(float, LOAD_PART(IN, in + first + at, count - at));
        STORE(float, logs + row + at, log(GREATER(signal, (real)(LEAST_SIGNAL))));
    }
}

/* Solves in place with the lower half of a positive matrix. Gives the least pivot. */
INLINE real solve(real matrix[UNKNOWNS][UNKNOWNS], real values[UNKNOWNS])
{
    real least = INFINITY;
    FOR_EACH_UNKNOWN(k)
    {
        least = LESSER(least, matrix[k][k]);
        matrix[k][k] = 1 / matrix[k][k];
        FOR_EACH_UNKNOWN(i)
        {
            if (i <= k)
                continue;
            real factor = matrix[i][k] * matrix[k][k];
            values[i] -= factor * values[k];
            FOR_EACH_UNKNOWN(j)
            {
                if (j > k && j <= i)
                    matrix[i][j] -= factor * matrix[j][k];
            }
        }
    }
    FOR_EACH_UNKNOWN(back)
    {
        int k = UNKNOWNS - 1 - back;
        FOR_EACH_UNKNOWN(i)
        {
            if (i > k)
                values[k] -= matrix[i][k] * values[i];
        }
        values[k] *= matrix[k][k];
    }
    return least;
}

/*
 * The weighted fit is found as a correction to the plain one, which float32 holds well enough.
 * Logs count from the first frame's, so that a voxel without any decay gets exactly zero.
 */
INLINE void fit(global const float *logs, long stride, global const float *design, int frames,
                real unknowns[UNKNOWNS])
{
    real base = LOAD(float, logs), matrix[UNKNOWNS][UNKNOWNS], change[UNKNOWNS];
    FOR_EACH_UNKNOWN(i)
    {
        unknowns[i] = change[i] = 0;
        FOR_EACH_UNKNOWN(j)
        {
            matrix[i][j] = 0;
        }
    }
    for (int frame = 0; frame < frames; frame++) {
        real value = LOAD(float, logs + frame * stride) - base;
        FOR_EACH_UNKNOWN(i)
        {
            unknowns[i] += design[frame * ROW_FLOATS + UNKNOWNS + i] * value;
        }
    }
    for (int frame = 0; frame < frames; frame++) {
        global const float *row = design + frame * ROW_FLOATS;
        real decay = 0;
        UNROLL
        for (int i = 0; i < UNKNOWNS - 1; i++)
            decay += row[i] * unknowns[i];
        real residual = LOAD(float, logs + frame * stride) - base - unknowns[UNKNOWNS - 1] - decay;
        real weight = exp(2 * decay);
        FOR_EACH_UNKNOWN(i)
        {
            real weighted = weight * row[i];
            change[i] += weighted * residual;
            FOR_EACH_UNKNOWN(j)
            {
                if (j <= i)
                    matrix[i][j] += weighted * row[j];
            }
        }
    }
    /* In pure noise the weights can leave too few frames. The plain fit then stands. */
    real least = solve(matrix, change), size = 0;
    FOR_EACH_UNKNOWN(i)
    {
        size += change[i] * change[i];
    }
    FOR_EACH_UNKNOWN(i)
    {
        unknowns[i] += (least > 0) & (size < INFINITY) ? change[i] : (real)(0);
    }
}

INLINE real magnitude(real value)
{
    return value < 0 ? -value : value;
}

/* Jacobi's rotation that clears `pq`. The rows p and q of `axes` turn with it. */
INLINE void clear_element(real *pp, real *qq, real *pq, real *pr, real *qr, real p[3], real q[3])
{
    real half_gap = (*qq - *pp) / 2, root = sqrt(half_gap * half_gap + *pq * *pq);
    real tangent = root > 0 ? *pq / (half_gap < 0 ? half_gap - root : half_gap + root) : (real)(0);
    real cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent * cosine, before = *pr;
    *pp -= tangent * *pq;
    *qq += tangent * *pq;
    *pq = 0;
    *pr = cosine * before - sine * *qr;
    *qr = sine * before + cosine * *qr;
    UNROLL
    for (int i = 0; i < 3; i++) {
        before = p[i];
        p[i] = cosine * before - sine * q[i];
        q[i] = sine * before + cosine * q[i];
    }
}

/* The eigenvalues in any order, and the eigenvector of the greatest. */
INLINE void decompose(const real tensor[6], real values[3], real main_axis[3])
{
    real xx = tensor[0], xy = tensor[1], xz = tensor[2], yy = tensor[3], yz = tensor[4];
    real zz = tensor[5], x[3], y[3], z[3];
    x[0] = y[1] = z[2] = 1;
    x[1] = x[2] = y[0] = y[2] = z[0] = z[1] = 0;
    for (int sweep = 0; sweep < JACOBI_SWEEPS; sweep++) {
        clear_element(&xx, &yy, &xy, &xz, &yz, x, y);
        clear_element(&xx, &zz, &xz, &xy, &yz, x, z);
        clear_element(&yy, &zz, &yz, &xy, &xz, y, z);
    }
    values[0] = xx;
    values[1] = yy;
    values[2] = zz;
    UNROLL
    for (int i = 0; i < 3; i++)
        main_axis[i] = (xx >= yy) & (xx >= zz) ? x[i] : yy >= zz ? y[i] : z[i];
}

kernel void fit_tensors(global const float *restrict logs, long stride,
                        global const float *restrict design, int frames, float unit, long first,
                        long count, global float *restrict fa, global float *restrict md,
                        global uchar *restrict colour, global float *restrict tensor)
{
    FOR_EACH_SPAN(at, count) {
        real unknowns[UNKNOWNS], values[3], main_axis[3];
        fit(logs + at, stride, design, frames, unknowns);
        decompose(unknowns, values, main_axis);
        real a = GREATER(values[0], (real)(0)), b = GREATER(values[1], (real)(0));
        real c = GREATER(values[2], (real)(0)), squares = a * a + b * b + c * c;
        real spread = (a - b) * (a - b) + (b - c) * (b - c) + (c - a) * (c - a);
        real anisotropy = squares == 0 ? (real)(0) : sqrt(spread / (2 * squares));
        anisotropy = LESSER(anisotropy, (real)(1));
        STORE_PART(float, fa + first + at, anisotropy, count - at);
        STORE_PART(float, md + first + at, (a + b + c) * (unit / 3), count - at);

        LANES_OF(uchar) shades[3];
        LANES_OF(float) elements[6];
        UNROLL
        for (int i = 0; i < 3; i++)
            shades[i].all = ROUND_TO(uchar, float, 255 * anisotropy * magnitude(main_axis[i]));
        UNROLL
        for (int i = 0; i < 6; i++)
            elements[i].all = unknowns[i] * unit;
        for (int lane = 0; lane < LESSER((long)LANES, count - at); lane++) {
            for (int i = 0; i < 3; i++)
                colour[3 * (first + at + lane) + i] = shades[i].lane[lane];
            for (int i = 0; i < 6; i++)
                tensor[6 * (first + at + lane) + i] = elements[i].lane[lane];
        }
    }
}
