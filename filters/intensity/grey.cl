kernel void luminance(global const T *restrict in, global T *restrict out, long count, REAL red,
                      REAL green, REAL blue)
{
    long values = count * COMPONENTS;
    FOR_EACH_SPAN(at, count) {
        LANES_OF(T) parts[COMPONENTS], channels[3];
        UNROLL
        for (int part = 0; part < COMPONENTS; part++) {
            long from = at * COMPONENTS + part * LANES;
            parts[part].all = from < values ? LOAD_SPAN(T, in, from, values) : SPLAT(T, 0);
        }
        UNROLL
        for (int i = 0; i < 3 * LANES; i++) {
            int from = i / 3 * COMPONENTS + i % 3;
            channels[i % 3].lane[i / 3] = parts[from / LANES].lane[from % LANES];
        }
        VEC(REAL) sum = CONVERT(REAL, channels[0].all) * red +
                        CONVERT(REAL, channels[1].all) * green +
                        CONVERT(REAL, channels[2].all) * blue;
        STORE_SPAN(T, out, at, count, ROUND_TO(T, REAL, sum));
    }
}
