/*
 * Gauss-Newton steps towards the pose at which a frame matches the reference's points. The model is
 *
 *   frame(pose(p)) = offset + gain * value + (value + mean) * dot(slope, p)
 *
 * and derivatives are the reference's, so that smoothing by interpolation cannot attract the pose.
 * A work-group makes all steps for one start, in a fixed order, and so needs nothing of the host.
 */
enum { SHIFT = 0, TURN = 3, OFFSET = 6, GAIN = 7, SLOPE = 8, RESIDUAL = 11, TERMS = 12 };

/* The lower triangle of the products of all terms. */
#define PRODUCT(row, column) ((row) * ((row) + 1) / 2 + (column))
enum { SUMS = PRODUCT(TERMS, 0) };

#define FREEDOM 4.0f /* of the Student's t that weighs down what the model does not explain */
#define DAMPING 1e-4f
#define LONGEST_STEP 2.0f /* times the level's blur */

INLINE void add_up_points(global const float *image, int4 size, global const float *points,
                          const level *l, SHARED const fit *f, VEC(float) *sums)
{
    float map[3][4], sharpness = f->variance > 0 ? 1 / (FREEDOM * f->variance) : 0;
    find_map(l, f, map);
    UNROLL
    for (int i = 0; i < SUMS; i++)
        sums[i] = 0;
    FOR_EACH_POINT(at, l)
    {
        VEC(float) index[3], weight = lead_into_frame(points, at, l, map, size, index);
        VEC(float) place[3], terms[TERMS];
        VEC(float) residual = spline_at(image, size, index) * l->unit - l->mean;
        terms[OFFSET] = 1;
        terms[GAIN] = POINT(points, l, POINT_VALUE, at);
        UNROLL
        for (int i = 0; i < 3; i++) {
            place[i] = POINT(points, l, POINT_PLACE + i, at);
            terms[SHIFT + i] = POINT(points, l, POINT_GRADIENT + i, at);
        }
        UNROLL
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            terms[TURN + i] = place[j] * terms[SHIFT + k] - place[k] * terms[SHIFT + j];
            terms[SLOPE + i] = (terms[GAIN] + l->mean) * place[i];
        }
        UNROLL
        for (int i = OFFSET; i < RESIDUAL; i++)
            residual -= f->brightness[i - OFFSET] * terms[i];
        terms[RESIDUAL] = residual == residual ? residual : 0.0f;
        weight = residual == residual ? weight : 0.0f;
        weight /= 1 + sharpness * terms[RESIDUAL] * terms[RESIDUAL];
        UNROLL
        for (int row = 0; row < TERMS; row++) {
            UNROLL
            for (int column = 0; column < TERMS; column++) {
                if (column <= row)
                    sums[PRODUCT(row, column)] += weight * terms[row] * terms[column];
            }
        }
    }
}

/*
 * Solves the normal equations by elimination, which leaves in `sums` what the solution does not
 * explain. An unknown that the points say nothing of, as across a slice, stays 0.
 */
INLINE void solve(SHARED float *sums, int unknowns, float *change)
{
    PLAIN_LOOP
    for (int i = 0; i < RESIDUAL; i++)
        sums[PRODUCT(i, i)] *= i < unknowns ? 1 + DAMPING : 0;
    PLAIN_LOOP
    for (int i = 0; i < RESIDUAL; i++) {
        float inverse = i < unknowns && sums[PRODUCT(i, i)] > 0 ? 1 / sums[PRODUCT(i, i)] : 0;
        sums[PRODUCT(i, i)] = inverse;
        PLAIN_LOOP
        for (int row = i + 1; row < TERMS; row++) {
            float factor = sums[PRODUCT(row, i)] * inverse;
            PLAIN_LOOP
            for (int column = i + 1; column <= row; column++)
                sums[PRODUCT(row, column)] -= factor * sums[PRODUCT(column, i)];
        }
    }
    PLAIN_LOOP
    for (int i = RESIDUAL - 1; i >= 0; i--) {
        float rest = sums[PRODUCT(RESIDUAL, i)];
        PLAIN_LOOP
        for (int row = i + 1; row < RESIDUAL; row++)
            rest -= sums[PRODUCT(row, i)] * change[row];
        change[i] = rest * sums[PRODUCT(i, i)];
    }
}

/* Moves the reference's points by `factor` times the change, before the pose acts on them. */
INLINE void move(SHARED fit *f, const float *change, float factor)
{
    float turn[3][3], q[4], squares = 0;
    turn_matrix(f->turn, turn);
    q[3] = f->turn[3];
    UNROLL
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        f->shift[i] += factor * (turn[i][0] * change[SHIFT] + turn[i][1] * change[SHIFT + 1] +
                                 turn[i][2] * change[SHIFT + 2]);
        q[i] = f->turn[i] + factor / 2 *
                                (f->turn[3] * change[TURN + i] + f->turn[j] * change[TURN + k] -
                                 f->turn[k] * change[TURN + j]);
        q[3] -= factor / 2 * f->turn[i] * change[TURN + i];
        squares += q[i] * q[i];
    }
    UNROLL
    for (int i = 0; i < 4; i++)
        f->turn[i] = q[i] / sqrt(squares + q[3] * q[3]);
}

INLINE float length_of(const float *v)
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

INLINE void take_step(SHARED float *sums, const level *l, SHARED fit *f)
{
    float weight = sums[PRODUCT(OFFSET, OFFSET)];
    float misfit = sums[PRODUCT(RESIDUAL, RESIDUAL)], change[RESIDUAL];
    solve(sums, l->unknowns, change);
    PLAIN_LOOP
    for (int i = OFFSET; i < RESIDUAL; i++)
        f->brightness[i - OFFSET] += change[i];
    float gain = f->brightness[GAIN - OFFSET];
    /* Until the brightness is known, the sums say little of the match, so another step follows. */
    bool is_first = f->variance == 0;
    f->variance = GREATER(GREATER(sums[PRODUCT(RESIDUAL, RESIDUAL)], DAMPING * misfit) / weight,
                          1e-6f * gain * gain);
    f->step = (length_of(change + SHIFT) + l->radius * length_of(change + TURN)) / gain;
    if (f->step > 0)
        move(f, change, -LESSER(1.0f, LONGEST_STEP * l->scale / f->step) / gain);
    if (is_first)
        f->step = INFINITY;
}

kernel void descend(global const float *restrict image, int4 size,
                    global const float *restrict points, level l, global fit *restrict fits)
{
    SHARED fit f;
    SHARED float totals[SUMS];
#if GPU
    local float columns[SUMS][COLUMNS + 1];
#endif
    int item = get_local_id(0);
    if (item == 0) {
        f = fits[get_group_id(0)];
        f.step = INFINITY;
    }
    AWAIT_GROUP();
    for (int steps = 0; steps < l.most_steps && f.step > l.tolerance; steps++) {
        VEC(float) sums[SUMS];
        add_up_points(image, size, points, &l, &f, sums);
        ADD_UP_GROUP(sums, SUMS, columns, totals);
        if (item == 0)
            take_step(totals, &l, &f);
        AWAIT_GROUP();
    }
    if (item == 0)
        fits[get_group_id(0)] = f;
}
