/*
 * In memory the components of a voxel lie side by side: they are woven. Kernels compute with a
 * vector for each component. `count` is a constant, so that both ways become shuffles.
 */

/* Every `count`-th value of `count` woven vectors, from value `first` on. */
#define VF_UNWEAVE(T, woven, count, first, result)                                                 \
    do {                                                                                           \
        LANES_OF(T) given_[count], picked_;                                                        \
        UNROLL                                                                                     \
        for (int k_ = 0; k_ < (count); k_++)                                                       \
            given_[k_].all = (woven)[k_];                                                          \
        UNROLL                                                                                     \
        for (int k_ = 0, at_ = (first); k_ < LANES; k_++, at_ += (count))                          \
            picked_.lane[k_] = given_[at_ / LANES].lane[at_ % LANES];                              \
        (result) = picked_.all;                                                                    \
    } while (0)

/* Reads up to `voxels` voxels of `count` components into a vector of floats for each component. */
#define VF_LOAD_WOVEN(T, from, count, voxels, apart)                                               \
    do {                                                                                           \
        VEC(float) woven_[count];                                                                  \
        int values_ = LESSER(voxels, LANES) * (count);                                             \
        UNROLL                                                                                     \
        for (int c_ = 0; c_ < (count); c_++)                                                       \
            woven_[c_] = CONVERT(float, LOAD_PART(T, (from) + c_ * LANES, values_ - c_ * LANES));  \
        UNROLL                                                                                     \
        for (int c_ = 0; c_ < (count); c_++)                                                       \
            VF_UNWEAVE(float, woven_, count, c_, (apart)[c_]);                                     \
    } while (0)

/* Writes up to `voxels` voxels, from a vector for each of `count` components. */
#define VF_STORE_WOVEN(T, to, count, voxels, apart)                                                \
    do {                                                                                           \
        LANES_OF(T) given_[count], woven_[count];                                                  \
        UNROLL                                                                                     \
        for (int c_ = 0; c_ < (count); c_++)                                                       \
            given_[c_].all = (apart)[c_];                                                          \
        UNROLL                                                                                     \
        for (int k_ = 0; k_ < LANES * (count); k_++)                                               \
            woven_[k_ / LANES].lane[k_ % LANES] = given_[k_ % (count)].lane[k_ / (count)];         \
        UNROLL                                                                                     \
        for (int c_ = 0; c_ < (count); c_++)                                                       \
            STORE_PART(T, (to) + c_ * LANES, woven_[c_].all, (voxels) * (count)-c_ * LANES);       \
    } while (0)
