/* A line that holds from `start` up to the next piece's. */
typedef struct {
    REAL start, origin, slope, offset;
} piece;

kernel void map_pieces(global const IN *restrict in, global float *restrict out, long count,
                       global const piece *restrict pieces, int piece_count)
{
    FOR_EACH_SPAN(at, count) {
        VEC(REAL) values = CONVERT(REAL, LOAD_SPAN(IN, in, at, count));
        values = GREATER(values, SPLAT(REAL, pieces[0].start));
        values = LESSER(values, SPLAT(REAL, pieces[piece_count - 1].start));
        VEC(REAL) mapped = values;
        for (int i = 0; i < piece_count && ANY(values >= pieces[i].start); i++) {
            piece p = pieces[i];
            mapped =
                WHERE(REAL, values >= p.start, (values - p.origin) * p.slope + p.offset, mapped);
        }
        STORE_SPAN(float, out, at, count, CONVERT(float, mapped));
    }
}
