/*
 * The CPU's schedule when the output's rows run along the input's, and all alike. Whole rows are
 * blended across y and z first, so that only the taps along x are fetched lane by lane.
 */
#define TILE_VECTORS (TILE_WIDTH / LANES)
#define MARGIN (TAPS / 2)

/* Where the voxels of each of a tile's rows read along x. */
typedef struct {
    int vectors, first, last;
    VECTORS_OF(int, TILE_VECTORS) first_tap;
    VEC(float) fraction[TILE_VECTORS];
    MASK(int) inside[TILE_VECTORS];
} columns;

INLINE void locate_columns(columns *c, long4 map, box b, int size, int bound)
{
    c->vectors = divide_up(b.end.x - b.start.x, LANES);
    PLAIN_LOOP
    for (int v = 0; v < c->vectors; v++) {
        place p = place_of(position_along(map, b.start.x + v * LANES, 0, 0));
        c->first_tap.vector[v] = METHOD == NEAREST ? clamp_indices(p.nearest, size)
                                                   : clamp_indices(p.before + 1, size + 1) - MARGIN;
        c->fraction[v] = p.fraction;
        c->inside[v] = is_within(p, bound);
    }
    int one_end = c->first_tap.lane[0], other_end = c->first_tap.lane[b.end.x - b.start.x - 1];
    c->first = clamp_index(LESSER(one_end, other_end) - MARGIN, size);
    c->last = clamp_index(GREATER(one_end, other_end) + TAPS, size);
}

#if METHOD == NEAREST

typedef VECTORS_OF(IN, TILE_VECTORS) row_taps;

INLINE void fetch_row(global const IN *restrict in, int4 size, const columns *c, place y, place z,
                      global REAL *unused, row_taps *taps)
{
    global const IN *row = in + voxel_index(size, 0, clamp_index(y.nearest.s0, size.y),
                                            clamp_index(z.nearest.s0, size.z));
    FOR_EACH_LANE(i, c->vectors)
        COPY_ONE(taps->lane[i], row + c->first_tap.lane[i]);
}

INLINE VEC(OUT) row_values(const row_taps *taps, const columns *c, int v)
{
    return taps->vector[v];
}

#else

typedef RUNS_OF(REAL, TILE_VECTORS) row_taps;

INLINE void fetch_row(global const IN *restrict in, int4 size, const columns *c, place y, place z,
                      global REAL *restrict line, row_taps *taps)
{
    global const IN *rows[TAPS][TAPS];
    UNROLL
    for (int i = 0; i < TAPS * TAPS; i++)
        rows[i / TAPS][i % TAPS] =
            in + voxel_index(size, 0, tap_index(y.before.s0 + 1 - MARGIN + i % TAPS, size.y),
                             tap_index(z.before.s0 + 1 - MARGIN + i / TAPS, size.z));
    PLAIN_LOOP
    for (int next = c->first; next <= c->last; next += LANES) {
        int x = LESSER(next, size.x - LANES);
        VEC(REAL) slices[TAPS], values[TAPS];
        UNROLL
        for (int k = 0; k < TAPS; k++) {
            UNROLL
            for (int j = 0; j < TAPS; j++)
                values[j] = CONVERT(REAL, LOAD(IN, rows[k][j] + x));
            slices[k] = combine(values, y.fraction);
            if (METHOD == LINEAR) /* cubic has no registers to spare */
                PREFETCH(rows[k][1] + 2L * size.x + x);
        }
        STORE(REAL, line + x, combine(slices, z.fraction));
    }
    UNROLL
    for (int d = 1; d <= MARGIN; d++) {
        line[-d] = line[tap_index(-d, size.x)];
        line[size.x - 1 + d] = line[tap_index(size.x - 1 + d, size.x)];
    }
    FOR_EACH_LANE(i, c->vectors)
        taps->lane[i] = LOAD_RUN(REAL, line + c->first_tap.lane[i]);
}

INLINE VEC(OUT) row_values(const row_taps *taps, const columns *c, int v)
{
    return blend_runs(taps->parts[v], c->fraction[v]);
}

#endif

#if MENDS_GAPS
/* It finds its positions anew, so that the main loop keeps nothing for it. */
OUT_OF_LINE void mend_tile(global OUT *out, global const OUT *original, int4 in_size, int4 bounds,
                           int4 size, const box *b, const long4 maps[3])
{
    FOR_EACH_IN_BOX(x, y, z, *b, 1) {
        global OUT *to = out + voxel_index(size, x, y, z);
        if (!ANY(IS_GAP(LOAD_PART(OUT, to, b->end.x - x))))
            continue;
        points p = { place_of(position_along(maps[0], x, y, z)),
                     place_of(position_along(maps[1], x, y, z)),
                     place_of(position_along(maps[2], x, y, z)) };
        p.inside = is_within(p.x, bounds.x) & is_within(p.y, bounds.y) & is_within(p.z, bounds.z);
        mend_gaps(to, b->end.x - x, original, in_size, &p);
    }
}
#endif

kernel void gather(global const IN *restrict in, global const OUT *original,
                   global OUT *restrict out, int4 in_size, int4 bounds, int4 size, int4 extent,
                   long4 map_x, long4 map_y, long4 map_z, OUT outside, global int *ticket,
                   global REAL *lines)
{
    global REAL *line = lines + get_group_id(0) * ((long)in_size.x + LINE_SLACK) + LANES;
    columns c;
    row_taps taps;
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent), row_starts = b;
        row_starts.end.x = b.start.x + 1;
        VEC(OUT) witness = 0; /* of a value that is not finite */
        locate_columns(&c, map_x, b, in_size.x, bounds.x);
        FOR_EACH_IN_BOX(start, y, z, row_starts, 1) {
            place py = place_of(position_along(map_y, 0, y, z)),
                  pz = place_of(position_along(map_z, 0, y, z));
            bool row_inside = (is_within(py, bounds.y) & is_within(pz, bounds.z)).s0;
            if (row_inside)
                fetch_row(in, in_size, &c, py, pz, line, &taps);
            global OUT *to = out + voxel_index(size, start, y, z);
            PLAIN_LOOP
            for (int v = 0; v < c.vectors; v++, to += LANES) {
                VEC(OUT) values = outside;
                if (row_inside)
                    values = WHERE(OUT, c.inside[v], row_values(&taps, &c, v), outside);
                STORE_PART(OUT, to, values, b.end.x - start - v * LANES);
                PREFETCH(to + 2L * size.x);
                if (MENDS_GAPS)
                    witness += values;
            }
        }
#if MENDS_GAPS
        if (ANY(IS_GAP(witness))) {
            long4 maps[3] = { map_x, map_y, map_z };
            box spoilt = b;
            mend_tile(out, original, in_size, bounds, size, &spoilt, maps);
        }
#endif
    }
}
