kernel void luminance(global const T *restrict in, global T *restrict out, long count, REAL red,
                      REAL green, REAL blue)
{
    FOR_EACH_SPAN(at, count) {
        VEC(REAL) sum = CONVERT(REAL, load_component(in, at, count, 0)) * red +
                        CONVERT(REAL, load_component(in, at, count, 1)) * green +
                        CONVERT(REAL, load_component(in, at, count, 2)) * blue;
        STORE_SPAN(T, out, at, count, ROUND_TO(T, REAL, sum));
    }
}
