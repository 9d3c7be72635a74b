/* Between voxels of COMPONENTS values of T, and a vector for each component. */

/* Of the values that fill COMPONENTS vectors, where the nth comes from when those are planes. */
#define FROM_PLANES(n) ((n) % COMPONENTS * LANES + (n) / COMPONENTS)
#define FIRST_COMPONENT(n) ((n)*COMPONENTS)

/* A vector whose lane i is value PLACE(first + i) of an array of COMPONENTS vectors. */
#if CLANG_VECTORS
#define SAME(n) (n)
#define FOUR(PLACE, n) PLACE(n), PLACE((n) + 1), PLACE((n) + 2), PLACE((n) + 3)
#define SIXTEEN(PLACE, n)                                                                          \
    FOUR(PLACE, n), FOUR(PLACE, (n) + 4), FOUR(PLACE, (n) + 8), FOUR(PLACE, (n) + 12)
#define PAIR(vectors, i)                                                                           \
    __builtin_shufflevector((vectors)[(i) % COMPONENTS], (vectors)[((i) + 1) % COMPONENTS],        \
                            SIXTEEN(SAME, 0), SIXTEEN(SAME, 16))
#define PICK(vectors, PLACE, first)                                                                \
    __builtin_shufflevector(PAIR(vectors, 0), PAIR(vectors, 2), SIXTEEN(PLACE, first))
#else
#define PICK(vectors, PLACE, first) pick(vectors, PLACE((first) + LANE_INDEX))

INLINE VEC(T) pick(const VEC(T) vectors[COMPONENTS], VEC(int) places)
{
    LANES_OF(int) from = { places };
    LANES_OF(T) picked;
    UNROLL
    for (int i = 0; i < LANES; i++) {
        LANES_OF(T) source = { vectors[from.lane[i] / LANES % COMPONENTS] };
        picked.lane[i] = source.lane[from.lane[i] % LANES];
    }
    return picked.all;
}
#endif

/* Loading from the component on keeps the pattern of lanes the same for all. */
INLINE VEC(T) load_component(global const T *in, long at, long count, int component)
{
    long values = count * COMPONENTS;
    VEC(T) parts[COMPONENTS];
    UNROLL
    for (int part = 0; part < COMPONENTS; part++) {
        long from = LESSER(at * COMPONENTS + component + part * LANES, values - 1);
        parts[part] = LOAD_PART(T, in + from, values - from);
    }
    return PICK(parts, FIRST_COMPONENT, 0);
}

INLINE void store_components(global T *out, long at, long count, const VEC(T) planes[COMPONENTS])
{
    VEC(T) mixed[4] = { PICK(planes, FROM_PLANES, 0), PICK(planes, FROM_PLANES, LANES),
                        PICK(planes, FROM_PLANES, 2 * LANES),
                        PICK(planes, FROM_PLANES, 3 * LANES) };
    UNROLL
    for (int part = 0; part < COMPONENTS; part++) {
        long to = at * COMPONENTS + part * LANES;
        if (to < count * COMPONENTS)
            STORE_SPAN(T, out, to, count * COMPONENTS, mixed[part]);
    }
}
