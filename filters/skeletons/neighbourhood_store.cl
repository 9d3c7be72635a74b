/* Writes up to `count` voxels, from a vector for each component. */
INLINE void store_voxels(global OUT *to, const VEC(OUT) components[COMPONENTS], int count)
{
#if COMPONENTS == 1
    STORE_PART(OUT, to, components[0], count);
#else
    LANES_OF(OUT) given[COMPONENTS], woven[COMPONENTS];
    UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        given[c].all = components[c];
    UNROLL
    for (int i = 0; i < COMPONENTS * LANES; i++)
        woven[i / LANES].lane[i % LANES] = given[i % COMPONENTS].lane[i / COMPONENTS];
    UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        STORE_PART(OUT, to + c * LANES, woven[c].all, count * COMPONENTS - c * LANES);
#endif
}
