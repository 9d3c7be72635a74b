kernel void find_bins(global const IN *restrict in, global ushort *restrict bins, long count,
                      REAL least, REAL range, float bins_per_level)
{
    FOR_EACH_SPAN(at, count) {
        VEC(REAL) place = (CONVERT(REAL, LOAD_SPAN(IN, in, at, count)) - least) / range;
        place = LESSER(GREATER(SPLAT(REAL, 0), place), SPLAT(REAL, 1)) * (LEVELS - 1);
        VEC(float) level = CONVERT(float, ROUND_TO(int, REAL, place));
        STORE_SPAN(ushort, bins, at, count,
                   CONVERT(ushort, CONVERT(int, (level + 0.5f) * bins_per_level)));
    }
}
