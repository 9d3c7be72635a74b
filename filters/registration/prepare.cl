kernel void prepare_scan(global const IN *in, global float *out, long count, float least)
{
    FOR_EACH_SPAN(at, count) {
        VEC(float) value = CONVERT(float, LOAD_SPAN(IN, in, at, count));
        STORE_SPAN(float, out, at, count, value >= least & value <= FLT_MAX ? value : NAN);
    }
}

kernel void prepare_mask(global const IN *in, global uchar *out, long count)
{
    FOR_EACH_SPAN(at, count) {
        VEC(IN) value = LOAD_SPAN(IN, in, at, count);
        STORE_SPAN(uchar, out, at, count, WHERE(uchar, value != (IN)0 & value == value, 1, 0));
    }
}
