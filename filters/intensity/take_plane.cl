kernel void take_plane(global const T *restrict in, global T *restrict out, long count,
                       int component)
{
    FOR_EACH_SPAN(at, count) {
        VEC(T) plane = load_component(in, at, count, component);
        STORE_SPAN(T, out, at, count, plane);
    }
}
