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

typedef struct {
    VECTORS_OF(IN, TILE_VECTORS) component[BUNDLE];
} row_taps;
typedef global const IN *source_row;

INLINE source_row prepare_row(global const IN *restrict in, int4 size, const columns *c, place y,
                              place z, global REAL *unused)
{
    return in + voxel_index(size, 0, clamp_index(y.nearest.s0, size.y),
                            clamp_index(z.nearest.s0, size.z)) *
                    IN_COMPONENTS;
}

INLINE void fetch_taps(source_row row, const columns *c, row_taps *taps)
{
    FOR_EACH_LANE(i, c->vectors) {
        source_row voxel = row + (long)c->first_tap.lane[i] * IN_COMPONENTS;
        UNROLL
        for (int k = 0; k < BUNDLE; k++)
            COPY_ONE(taps->component[k].lane[i], voxel + k);
    }
}

INLINE VEC(OUT) row_values(const row_taps *taps, const columns *c, int v, int component)
{
    return taps->component[component].vector[v];
}

#else

typedef RUNS_OF(REAL, TILE_VECTORS) row_taps;
typedef global const REAL *source_row;

/* Blends rows into `line`. Their components can stay woven for that. */
INLINE source_row prepare_row(global const IN *restrict in, int4 size, const columns *c, place y,
                              place z, global REAL *restrict line)
{
    global const IN *rows[TAPS][TAPS];
    UNROLL
    for (int i = 0; i < TAPS * TAPS; i++)
        rows[i / TAPS][i % TAPS] =
            in + voxel_index(size, 0, tap_index(y.before.s0 + 1 - MARGIN + i % TAPS, size.y),
                             tap_index(z.before.s0 + 1 - MARGIN + i / TAPS, size.z)) *
                     IN_COMPONENTS;
    INDEX width = (INDEX)size.x * IN_COMPONENTS, end = (INDEX)(c->last + 1) * IN_COMPONENTS;
    PLAIN_LOOP
    for (INDEX next = (INDEX)c->first * IN_COMPONENTS; next < end; next += LANES) {
        INDEX x = LESSER(next, width - LANES);
        VEC(REAL) slices[TAPS], values[TAPS];
        UNROLL
        for (int k = 0; k < TAPS; k++) {
            UNROLL
            for (int j = 0; j < TAPS; j++)
                values[j] = CONVERT(REAL, LOAD(IN, rows[k][j] + x));
            slices[k] = combine(values, y.fraction);
            if (METHOD == LINEAR) /* cubic has no registers to spare */
                PREFETCH(rows[k][1] + 2L * width + x);
        }
        STORE(REAL, line + x, combine(slices, z.fraction));
    }
#define IN_LINE(x) line[(INDEX)(x)*IN_COMPONENTS + k]
    for (int k = 0; k < IN_COMPONENTS; k++) {
        UNROLL
        for (int d = 1; d <= MARGIN; d++) {
            IN_LINE(-d) = IN_LINE(tap_index(-d, size.x));
            IN_LINE(size.x - 1 + d) = IN_LINE(tap_index(size.x - 1 + d, size.x));
        }
    }
    return line;
}

INLINE void fetch_taps(source_row line, const columns *c, row_taps *taps)
{
    FOR_EACH_LANE(i, c->vectors) {
        source_row voxel = line + (long)c->first_tap.lane[i] * IN_COMPONENTS;
        FOR_EACH_RUN(k) {
            taps->lane[i][k] = LOAD_RUN(REAL, voxel + RUN_START(k));
        }
    }
}

INLINE VEC(OUT) row_values(const row_taps *taps, const columns *c, int v, int component)
{
    return blend_runs(taps->parts[v], component, c->fraction[v]);
}

#endif

#if MENDS_GAPS
/* For one component. It finds its positions anew, so that the main loop keeps nothing for it. */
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
    global REAL *line =
        lines + (get_group_id(0) * ((long)in_size.x + LINE_SLACK) + LANES) * IN_COMPONENTS;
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
            source_row row = row_inside ? prepare_row(in, in_size, &c, py, pz, line) : 0;
            FOR_EACH_BUNDLE(first) {
                if (row_inside)
                    fetch_taps(row + first, &c, &taps);
                global OUT *to = out + voxel_index(size, start, y, z) * IN_COMPONENTS + first;
                PLAIN_LOOP
                for (int v = 0; v < c.vectors; v++, to += LANES * IN_COMPONENTS) {
                    VEC(OUT) values[BUNDLE];
                    UNROLL
                    for (int k = 0; k < BUNDLE; k++) {
                        values[k] = outside;
                        if (row_inside)
                            values[k] =
                                WHERE(OUT, c.inside[v], row_values(&taps, &c, v, k), outside);
                        PREFETCH(to + 2L * size.x * IN_COMPONENTS + k * LANES);
                    }
                    store_bundle(to, values, b.end.x - start - v * LANES);
                    if (MENDS_GAPS)
                        witness += values[0];
                }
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
