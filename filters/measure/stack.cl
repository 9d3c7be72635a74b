kernel void stack(global const IN *restrict in, global OUT *restrict out, long offset, long count)
{
    FOR_EACH_SPAN(at, count)
        STORE_PART(OUT, out + offset + at, CONVERT(OUT, LOAD_SPAN(IN, in, at, count)), count - at);
}
