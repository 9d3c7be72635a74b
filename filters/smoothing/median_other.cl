/*
 * The greater of two keys, where the lesser is needed too. AVX-512 has one port for minima and
 * maxima of whole registers, but two for an exclusive or of three values.
 */
#if CLANG_VECTORS && defined(__AVX512F__) && KEY_BYTES == 4
#define OTHER(a, b)                                                                                \
    as_uint16(__builtin_ia32_pternlogd512_mask(as_int16(a), as_int16(b), as_int16(LESSER(a, b)),   \
                                               0x96, -1))
#else
#define OTHER(a, b) GREATER(a, b)
#endif
