kernel void look_up_labels(global const IN *restrict in, global OUT *restrict out, long count,
                           global const OUT *restrict table, long first)
{
    FOR_EACH_SPAN(at, count) {
        LANES_OF(IN) old = { LOAD_SPAN(IN, in, at, count) };
        LANES_OF(OUT) labels = { (VEC(OUT))(table[(long)old.lane[0] - first]) };
        if (ANY(old.all != old.lane[0])) {
            UNROLL
            for (int i = 1; i < LANES; i++)
                labels.lane[i] = table[(long)old.lane[i] - first];
        }
        STORE_SPAN(OUT, out, at, count, labels.all);
    }
}
