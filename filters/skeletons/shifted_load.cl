/* LANES values of the type SHIFTED from `at` on. Those before or past the array are 0. */
INLINE VEC(SHIFTED) load_shifted(global const SHIFTED *values, long at, long count)
{
    if (at >= 0 && at + LANES <= count)
        return LOAD(SHIFTED, values + at);
    LANES_OF(SHIFTED) parts;
    PLAIN_LOOP
    for (int i = 0; i < LANES; i++)
        parts.lane[i] = at + i >= 0 && at + i < count ? values[at + i] : 0;
    return parts.all;
}
