kernel void classify(global const IN *restrict in, global uchar *restrict out, long count,
                     global const IN *restrict firsts, int first_count)
{
    FOR_EACH_SPAN(at, count) {
        VEC(IN) values = LOAD_SPAN(IN, in, at, count);
        MASK(IN) reached = 0;
        for (int i = 0; i < first_count; i++)
            reached -= values >= firsts[i]; /* a vector's true is -1 */
        STORE_SPAN(uchar, out, at, count, CONVERT(uchar, reached));
    }
}
