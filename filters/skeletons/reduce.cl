/* Each work-group folds its share of the voxels, and then a single group folds those shares. */
INLINE void measure(const VEC(float) *a, const VEC(float) *b, VEC(float) *terms,
                    global const void *params);

#if VF_FOLD == VF_FOLD_SUM
#define VF_NOTHING 0.0f
#define VF_JOIN(total, term) ((total) + (term))
#elif VF_FOLD == VF_FOLD_LEAST
#define VF_NOTHING INFINITY
#define VF_JOIN LESSER
#else
#define VF_NOTHING (-INFINITY)
#define VF_JOIN GREATER
#endif

#define VF_FOR_EACH_TERM(t)                                                                        \
    UNROLL                                                                                         \
    for (int t = 0; t < VF_TERMS; t++)

/* A sum is Kahan's: `excess` is what rounding has added so far, and is taken off the next term. */
INLINE void vf_take_in(VEC(float) *total, VEC(float) *excess, VEC(float) term)
{
#if VF_FOLD == VF_FOLD_SUM
    VEC(float) corrected = term - *excess, sum = *total + corrected;
    VEC(float) error = (sum - *total) - corrected;
    *excess = error * 0 == 0 ? error : 0.0f; /* so that an infinite sum does not become NaN */
    *total = sum;
#else
    *total = VF_JOIN(*total, term);
#endif
}

/* Gives every item of a group the fold of all their values. */
#if GPU
#define VF_JOIN_GROUP(value, shares)                                                               \
    for (int step = GROUP_SIZE / 2; step > 0; step /= 2) {                                         \
        shares[get_local_id(0)] = value;                                                           \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        value = VF_JOIN(value, shares[get_local_id(0) ^ step]);                                    \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
    }
#else
#define VF_JOIN_GROUP(value, shares)
#endif

kernel void fold_voxels(global const VF_A *restrict a, global const VF_B *restrict b, long count,
                        global const void *restrict params, global float *restrict partial)
{
#if GPU
    local float shares[GROUP_SIZE];
#endif
    VEC(float) totals[VF_TERMS], excesses[VF_TERMS];
    VF_FOR_EACH_TERM(t) {
        totals[t] = VF_NOTHING;
        excesses[t] = 0;
    }
    FOR_EACH_SPAN(at, count) {
        int present = LESSER(count - at, (long)LANES);
        VEC(float) of_a[VF_A_COMPONENTS], of_b[VF_B_COMPONENTS + 1], terms[VF_TERMS];
        VF_LOAD_WOVEN(VF_A, a + at * VF_A_COMPONENTS, VF_A_COMPONENTS, present, of_a);
#if VF_B_COMPONENTS
        VF_LOAD_WOVEN(VF_B, b + at * VF_B_COMPONENTS, VF_B_COMPONENTS, present, of_b);
#endif
        measure(of_a, of_b, terms, params);
        VF_FOR_EACH_TERM(t) {
            vf_take_in(&totals[t], &excesses[t], LANE_INDEX < present ? terms[t] : VF_NOTHING);
        }
    }
    VF_FOR_EACH_TERM(t) {
        LANES_OF(float) own = { totals[t] };
        float total = own.lane[0];
        for (int i = 1; i < LANES; i++)
            total = VF_JOIN(total, own.lane[i]);
        VF_JOIN_GROUP(total, shares)
        if (get_local_id(0) == 0)
            partial[get_group_id(0) * VF_TERMS + t] = total;
    }
}

/* If it `continues`, the results hold those of the image's earlier parts. */
kernel void fold_groups(global const float *restrict partial, int groups, int continues,
                        global float *restrict results)
{
#if GPU
    local float shares[GROUP_SIZE];
#endif
    for (int t = 0; t < VF_TERMS; t++) {
        LANES_OF(float) own = { (VEC(float))(VF_NOTHING) };
        VEC(float) excess = 0;
        for (int group = get_local_id(0); group < groups; group += GROUP_SIZE)
            vf_take_in(&own.all, &excess, (VEC(float))(partial[group * VF_TERMS + t]));
        float total = own.lane[0];
        VF_JOIN_GROUP(total, shares)
        if (get_local_id(0) == 0)
            results[t] = continues ? VF_JOIN(results[t], total) : total;
    }
}

#if VF_MEASURES_COMPONENTS
INLINE void measure(const VEC(float) *a, const VEC(float) *b, VEC(float) *terms,
                    global const void *params)
{
    VF_FOR_EACH_TERM(t) {
        terms[t] = a[t];
    }
}
#endif
