/* Values are squared distances until the last axis; `weight` is a voxel's squared length. */
#define FAR (1 << 29)

INLINE VEC(float) finish(VEC(float) squared, int is_last)
{
    return is_last ? sqrt(squared) : squared;
}

INLINE VEC(int) leading_zeros(VEC(uint) bits)
{
    return REINTERPRET(int, clz(bits));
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

kernel void along_rows(global const uint *restrict words, global float *restrict out, int4 layout,
                       float weight, float ceiling, int is_last)
{
    FOR_EACH_PIECE(p, layout) {
        VEC(float) squared = 0;
        if (~words[p.word] & ((1u << LANES) - 1) << p.x % 32) {
            squared = distance_in_row(words + p.word - p.x / 32, layout.w, p.x, weight);
            squared = finish(LESSER(squared, SPLAT(float, ceiling)), is_last);
        }
        STORE_PIECE(float, out, p, layout, squared);
    }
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

/* Beyond this many steps a row on average, scalar envelopes beat the search. */
#define SEARCH_BUDGET 160

/* Looks outwards from each row until nothing farther can be nearer, for LANES columns at once. */
INLINE bool search(global const VEC(float) *restrict in, global VEC(float) *restrict out,
                   int length, float weight, int is_last)
{
    long budget = (long)SEARCH_BUDGET * LESSER(length, 512);
    for (int i = 0; i < length; i++) {
        VEC(float) best = in[i];
        int reach = GREATER(i, length - 1 - i), step = 1;
        for (; step <= reach && ANY(best > parabola(0, step, weight)); step += 4) {
            UNROLL
            for (int k = step; k < step + 4; k++) {
                VEC(float) up = in[GREATER(i - k, 0)], down = in[LESSER(i + k, length - 1)];
                VEC(float) candidate = LESSER(up, down) + parabola(0, k, weight);
                best = LESSER(best, candidate);
            }
        }
        out[i] = finish(best, is_last && ANY(best > 0));
        budget += (i >= 512 ? SEARCH_BUDGET : 0) - step;
        if (budget < 0)
            return false;
    }
    return true;
}

/* In place. A tile is STRIPS vectors wide, so that memory is read in longer pieces. */
kernel void along_columns(global float *image, global VEC(float) *scratch, global int *ticket,
                          long width, int length, int sheets, float weight, int is_last)
{
    global VEC(float) *in = scratch + get_group_id(0) * (2 * STRIPS + 1) * (long)length;
    global VEC(float) *out = in + STRIPS * (long)length, *below = out + STRIPS * (long)length;
    int across = (width + STRIPS * LANES - 1) / (STRIPS * LANES);
    FOR_EACH_TILE(tile, across * sheets, ticket) {
        long left = (long)(tile % across) * STRIPS * LANES,
             columns = LESSER(width - left, (long)STRIPS * LANES);
        global float *corner = image + tile / across * width * length + left;
        int strips = divide_up(columns, LANES);
        for (int i = 0; i < length; i++) {
            for (int s = 0; s < strips; s++)
                in[s * (long)length + i] =
                    LOAD_PART(float, corner + i * width + s * LANES, columns - s * LANES);
        }
        for (long start = 0; start < strips * (long)length; start += length) {
            if (search(in + start, out + start, length, weight, is_last))
                continue;
            _Pragma("nounroll") for (int lane = 0; lane < LANES; lane++)
                envelope((global float *)(in + start) + lane, (global float *)(out + start) + lane,
                         (global int *)below + lane, LANES, length, weight, is_last);
        }
        for (int i = 0; i < length; i++) {
            for (int s = 0; s < strips; s++)
                STORE_PART(float, corner + i * width + s * LANES, out[s * (long)length + i],
                           columns - s * LANES);
        }
    }
}

#endif
