/* The per-voxel skeleton. The engine appends a function per filter and the kernel itself. */

/* A fused chain must round after each filter, exactly as separate kernels do. */
#pragma OPENCL FP_CONTRACT OFF

/* Loads from an image of one component as if it had `components`. */
#define DEFINE_SPREAD(name, T)                                                                     \
    INLINE VEC(T) name(global const T *in, long at, long count, int components)                    \
    {                                                                                              \
        long voxel = at / components, last = count / components - 1;                               \
        int component = at - voxel * components;                                                   \
        LANES_OF(T) parts;                                                                         \
        for (int i = 0; i < LANES; i++) {                                                          \
            parts.lane[i] = in[LESSER(voxel, last)];                                               \
            voxel += ++component == components;                                                    \
            component = component == components ? 0 : component;                                   \
        }                                                                                          \
        return parts.all;                                                                          \
    }

#if GPU
#define LOAD_AHEAD LOAD_SPAN
#define STORE_AHEAD STORE_SPAN
#else
#define LOAD_AHEAD(T, p, at, count) (PREFETCH_AHEAD((p) + (at)), LOAD_SPAN(T, p, at, count))
#define STORE_AHEAD(T, p, at, count, v) (PREFETCH_AHEAD((p) + (at)), STORE_SPAN(T, p, at, count, v))
#endif

/* Counting lost values. Each lane has a tally of its own; those past the end are not `present`. */
#define TALLY(index, lost) (tallies[index] -= CONVERT(int, lost) & present)
#define PRESENT(at, count) (LANE_INDEX < (int)LESSER((count) - (at), (long)LANES))
#define ADD_TALLY(index)                                                                           \
    if (ANY(tallies[index] != 0)) {                                                                \
        LANES_OF(int) parts = { tallies[index] };                                                  \
        uint sum = 0;                                                                              \
        UNROLL                                                                                     \
        for (int i = 0; i < LANES; i++)                                                            \
            sum += parts.lane[i];                                                                  \
        atomic_add(counters + (index)*COUNTERS + get_group_id(0) % COUNTERS, sum);                 \
    }
