/* Planes past COMPONENTS are absent. */
kernel void join_planes(global const T *first, global const T *second, global const T *third,
                        global const T *fourth, global T *restrict out, long count)
{
    global const T *in[4] = { first, second, third, fourth };
    FOR_EACH_SPAN(at, count) {
        VEC(T) planes[COMPONENTS];
        UNROLL
        for (int i = 0; i < COMPONENTS; i++)
            planes[i] = LOAD_SPAN(T, in[i], at, count);
        store_components(out, at, count, planes);
    }
}
