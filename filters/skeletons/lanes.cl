/* Steering by bits, which costs a CPU far less than taking a vector apart. */

#if LANES == 16
/* A bit for each lane of a MASK of any type, the first lane's being bit 0. */
#define LANE_BITS(mask) byte_mask_bits(CONVERT(char, mask))

INLINE uint byte_mask_bits(char16 mask)
{
#if CLANG_VECTORS && defined(__SSE2__)
    return __builtin_ia32_pmovmskb128(mask);
#else
    /* The product gathers the lowest bits of four bytes in its top byte. */
    uint4 nibbles = (as_uint4(mask) & 0x01010101u) * 0x01020408u >> 24;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
#endif
}
#endif

/* The way back: the mask of the lanes whose bit is set. */
#define LANES_SET(bits) (((VEC(int))((int)(bits)) & ((VEC(int))(1) << LANE_INDEX)) != 0)

/* The index of the lowest set bit, of which there must be one. */
INLINE int first_set(uint bits)
{
#if CLANG_VECTORS
    return __builtin_ctz(bits);
#else
    return 31 - clz(bits & -bits);
#endif
}
