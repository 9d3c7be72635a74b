/* Values are squared distances until the last axis; `weight` is a voxel's squared length. */
#define FAR (1 << 29)

INLINE VEC(float) finish(VEC(float) squared, int is_last)
{
    return is_last ? sqrt(squared) : squared;
}

INLINE VEC(int) leading_zeros(VEC(uint) bits)
{
#if GPU
    return clz(bits);
#else
    /* From a float's exponent. The bit below the highest is cleared, so that it cannot round up. */
    VEC(int) value = REINTERPRET(int, bits & ~(bits >> 1));
    return value < 0 ? 0 : 158 - (REINTERPRET(int, CONVERT(float, value)) >> 23);
#endif
}

INLINE VEC(float) distance_in_row(global const uint *row, int words, int x, float weight)
{
    int word = x / 32, left = word - 1, right = word + 1;
    while (left >= 0 && !row[left])
        left--;
    while (right < words && !row[right])
        right++;
    int before = left < 0 ? -FAR : left * 32 + 31 - (int)clz(row[left]);
    int after = right == words ? 2 * FAR : right * 32 + 31 - (int)clz(row[right] & -row[right]);

    VEC(int) at = x + LANE_INDEX;
    VEC(uint) bit = REINTERPRET(uint, at & 31);
    VEC(uint) below = (VEC(uint))(row[word]) << (31 - bit), above = (VEC(uint))(row[word]) >> bit;
    VEC(int) back = below != 0 ? leading_zeros(below) : at - before;
    VEC(int) ahead = above != 0 ? 31 - leading_zeros(above & -above) : after - at;
    VEC(int) steps = LESSER(back, ahead);
    VEC(float) length = CONVERT(float, steps);
    return steps == 0 ? 0.0f : steps >= FAR ? INFINITY : length * length * weight;
}

INLINE VEC(float) squares_in_row(global const uint *row, int words, int x, float weight,
                                 float ceiling)
{
    if (!(~row[x / 32] & ((1u << LANES) - 1) << x % 32))
        return 0;
    return LESSER(distance_in_row(row, words, x, weight), SPLAT(float, ceiling));
}

INLINE float parabola(float height, int offset, float weight)
{
    return height + weight * offset * offset;
}

/*
 * The lower envelope of the parabolas that stand on one column, in linear time. They are kept
 * on a stack, as `below` links. Zeros between zeros are never nearest, and stay off it.
 */
INLINE void envelope(global const float *restrict in, global float *restrict out,
                     global int *restrict below, long stride, int length, float weight, int is_last)
{
    int top = -1, second = -1;
    float top_height = INFINITY, second_height = INFINITY, previous = 0, height = in[0];
    for (int i = 0; i < length; i++) {
        float next = i + 1 < length ? in[(i + 1) * stride] : 0;
        if (height < INFINITY && previous + height + next > 0) {
            while (second >= 0) {
                float near = top - second, far = i - top;
                if ((height - top_height) * near - (top_height - second_height) * far +
                        weight * near * far * (near + far) >
                    0)
                    break;
                top = second;
                top_height = second_height;
                second = below[top * stride];
                second_height = in[GREATER(second, 0) * stride];
            }
            below[i * stride] = top;
            second = top;
            second_height = top_height;
            top = i;
            top_height = height;
        }
        previous = height;
        height = next;
    }
    for (int i = length - 1; i >= 0; i--) {
        float best = in[i * stride];
        if (best > 0) {
            best = parabola(top_height, i - top, weight);
            while (second >= 0 && parabola(second_height, i - second, weight) <= best) {
                top = second;
                top_height = second_height;
                best = parabola(top_height, i - top, weight);
                second = below[top * stride];
                second_height = in[GREATER(second, 0) * stride];
            }
        }
        out[i * stride] = is_last ? sqrt(best) : best;
    }
}

/* Below, the image is `sheets` of `length` rows, each row `width` wide, and columns are solved. */
#if GPU

kernel void along_rows(global const uint *restrict words, global float *restrict out, int4 layout,
                       float weight, int is_last)
{
    FOR_EACH_PIECE(p, layout) {
        VEC(float) squared = 0;
        if (~words[p.word] & ((1u << LANES) - 1) << p.x % 32) {
            squared = distance_in_row(words + p.word - p.x / 32, layout.w, p.x, weight);
            squared = finish(squared, is_last);
        }
        STORE_PIECE(float, out, p, layout, squared);
    }
}

kernel void along_columns(global const float *restrict in, global float *restrict out,
                          global int *restrict below, long width, int length, int sheets,
                          float weight, int is_last)
{
    FOR_EACH_SPAN(column, width * sheets) {
        long start = column / width * width * length + column % width;
        envelope(in + start, out + start, below + start, width, length, weight, is_last);
    }
}

#else

/* Rows that are solved together, and steps taken between two looks at whether they are done. */
#define BLOCK 4
#define FOR_EACH_IN_BLOCK(r)                                                                       \
    UNROLL                                                                                         \
    for (int r = 0; r < BLOCK; r++)

/* LANES columns side by side, with a margin of infinite rows above and below. */
typedef struct {
    global VEC(float) *rows;
    VEC(float) least;
    int length, margin;
} strip;

/* Looks outwards from a block until nothing farther can be nearer, or fails at the margin. */
INLINE bool search(strip s, int first, const float *costs, VEC(float) best[BLOCK])
{
    global const VEC(float) *at = s.rows + first;
    for (int step = 1;; step += BLOCK) {
        VEC(float) worst = GREATER(GREATER(best[0], best[1]), GREATER(best[2], best[3]));
        if (!LANE_BITS(worst > s.least + costs[step]))
            return true;
        if (step + 2 * BLOCK > s.margin)
            return false;
        FOR_EACH_IN_BLOCK(k) {
            FOR_EACH_IN_BLOCK(r) {
                VEC(float) candidate = LESSER(at[r - step - k], at[r + step + k]) + costs[step + k];
                best[r] = LESSER(best[r], candidate);
            }
        }
    }
}

/*
 * Writes a strip's results to its `columns` of the image, where zeros may be in place already.
 * `solved` is room for twice the strip's rows.
 */
INLINE void solve_strip(strip s, const float *costs, float weight, int is_last,
                        global VEC(float) *solved, global float *to, long width, int columns,
                        bool has_zeros)
{
    bool is_enveloped = false;
    for (int first = 0; first < s.length; first += BLOCK) {
        VEC(float) best[BLOCK];
        FOR_EACH_IN_BLOCK(r)
            best[r] = s.rows[first + r];
        bool is_zero = !LANE_BITS(best[0] + best[1] + best[2] + best[3] > 0);
        if (is_zero && has_zeros)
            continue;
        if (!is_enveloped && search(s, first, costs, best)) {
            FOR_EACH_IN_BLOCK(r)
                solved[first + r] = best[r];
        } else if (!is_enveloped) {
            PLAIN_LOOP
            for (int lane = 0; lane < LANES; lane++)
                envelope((global float *)s.rows + lane, (global float *)solved + lane,
                         (global int *)(solved + s.length) + lane, LANES, s.length, weight, false);
            is_enveloped = true;
        }
        PLAIN_LOOP
        for (int i = first; i < LESSER(first + BLOCK, s.length); i++)
            STORE_PART(float, to + i * width, finish(solved[i], is_last && !is_zero), columns);
    }
}

/*
 * In place, unless there are `sites`: then the pass along rows is done on the way in. A tile is
 * STRIPS vectors wide, so that memory is read in longer pieces.
 */
kernel void along_columns(global float *image, global VEC(float) *scratch, long scratch_rows,
                          int margin, global int *ticket, global const uint *sites,
                          float row_weight, float ceiling, long width, int length, int sheets,
                          float weight, int is_last)
{
    long pitch = length + margin;
    global VEC(float) *solved = scratch + get_group_id(0) * scratch_rows;
    global VEC(float) *staged = solved + 2L * length + margin;
    float costs[WIDEST_MARGIN];
    PLAIN_LOOP
    for (int i = 0; i < margin; i++) {
        costs[i] = parabola(0, i, weight);
        PLAIN_LOOP
        for (int s = 0; s <= STRIPS; s++)
            staged[s * pitch - 1 - i] = INFINITY;
    }

    int across = (width + STRIPS * LANES - 1) / (STRIPS * LANES), row_words = (width + 31) / 32;
    FOR_EACH_TILE(tile, across * sheets, ticket) {
        long left = (long)(tile % across) * STRIPS * LANES, top = (long)(tile / across) * length;
        global float *corner = image + top * width + left;
        int columns = LESSER(width - left, (long)STRIPS * LANES),
            strips = divide_up(columns, LANES);
        VEC(float) least[STRIPS];
        for (int s = 0; s < STRIPS; s++)
            least[s] = INFINITY;
        for (int i = 0; i < length; i++) {
            PLAIN_LOOP
            for (int s = 0; s < strips; s++) {
                global float *from = corner + i * width + s * LANES;
                PREFETCH(from + 8 * width);
                VEC(float) squares = sites
                                         ? squares_in_row(sites + (top + i) * row_words, row_words,
                                                          left + s * LANES, row_weight, ceiling)
                                         : LOAD_PART(float, from, columns - s * LANES);
                staged[s * pitch + i] = squares;
                least[s] = LESSER(least[s], squares);
            }
        }
        for (int s = 0; s < strips; s++) {
            strip own = { staged + s * pitch, least[s], length, margin };
            solve_strip(own, costs, weight, is_last, solved, corner + s * LANES, width,
                        columns - s * LANES, !sites);
        }
    }
}

#endif
