/* Arithmetic and finite differences for filters that stage float32. */
typedef VEC(float) floats;

#define FOR_EACH_AXIS(axis)                                                                        \
    UNROLL                                                                                         \
    for (int axis = 0; axis < 3; axis++)
#define ALONG(axis) ((int4)((axis) == 0, (axis) == 1, (axis) == 2, 0))
#define CENTRE ((int4)(0))

INLINE floats stage(VEC(IN) values)
{
    return CONVERT(float, values);
}

INLINE floats absolute(floats v)
{
    return REINTERPRET(float, REINTERPRET(int, v) & INT_MAX);
}

/* 2 to the power of -x, for x >= 0. It stops falling at 2^-80, as denormal numbers are slow. */
INLINE floats decay(floats x)
{
    x = x < 80.0f ? x : 80.0f;
#if GPU
    return exp2(-x);
#else
    /* Adding 1.5 * 2^23 leaves the nearest integer in the low bits. The fit errs by 1e-7. */
    floats shifted = 0x1.8p23f - x, f = (0x1.8p23f - shifted) - x;
    floats power = 0.00132647239f * f + 0.00967151287f;
    power = (((power * f + 0.0555073375f) * f + 0.240222421f) * f + 0.693146978f) * f + 1.0f;
    return REINTERPRET(float, REINTERPRET(uint, power) + (REINTERPRET(uint, shifted) << 23));
#endif
}

/* For finite x > 0. On a CPU, Newton's steps from a halved exponent beat a root and a division. */
INLINE floats inverse_root(floats x)
{
#if GPU
    return rsqrt(x);
#else
    floats y = REINTERPRET(float, 0x5f376000 - (REINTERPRET(int, x) >> 1)), halved = 0.5f * x;
    UNROLL
    for (int i = 0; i < 3; i++)
        y += y * (0.5f - halved * y * y);
    return y;
#endif
}

/* A single slice is staged without margins in z, and stands for its own neighbours. */
INLINE floats nearby(window w, int4 offset)
{
    return AT(w, offset.x, offset.y, w.radius.z ? offset.z : 0);
}

/* Twice the central difference. */
INLINE floats across(window w, int4 at, int axis)
{
    return nearby(w, at + ALONG(axis)) - nearby(w, at - ALONG(axis));
}

/* A second derivative by central differences. */
INLINE floats curving(window w, int4 at, int i, int j, global const float *per_mm)
{
    float scale = per_mm[i] * per_mm[j];
    if (i != j)
        return (across(w, at + ALONG(i), j) - across(w, at - ALONG(i), j)) * (0.25f * scale);
    floats middle = nearby(w, at);
    return ((nearby(w, at + ALONG(i)) - middle) + (nearby(w, at - ALONG(i)) - middle)) * scale;
}
