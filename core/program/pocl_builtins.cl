/*
 * Each of these macros declares all overloads of a built-in function, as Clang's header does.
 * A function with some missing would convert its arguments without a word.
 */
#define VF_OVERLOAD __attribute__((overloadable))
#define VF_CONST __attribute__((overloadable, const))

#define VF_VECTORS(declare, f, T, U)                                                               \
    declare(f, T##2, U##2, T) declare(f, T##3, U##3, T) declare(f, T##4, U##4, T)                  \
        declare(f, T##8, U##8, T) declare(f, T##16, U##16, T)
#define VF_WIDTHS(declare, f, T, U) declare(f, T, U, T) VF_VECTORS(declare, f, T, U)

#ifdef cl_khr_fp64
#define VF_IF_DOUBLE(text) text
#else
#define VF_IF_DOUBLE(text)
#endif

/* Every type T, with the unsigned integer U of its size. */
#define VF_FLOATS(each, declare, f)                                                                \
    each(declare, f, float, uint) VF_IF_DOUBLE(each(declare, f, double, ulong))
#define VF_SIGNED(each, declare, f)                                                                \
    each(declare, f, char, uchar) each(declare, f, short, ushort) each(declare, f, int, uint)      \
        each(declare, f, long, ulong)
#define VF_INTEGERS(each, declare, f)                                                              \
    VF_SIGNED(each, declare, f)                                                                    \
    each(declare, f, uchar, uchar) each(declare, f, ushort, ushort) each(declare, f, uint, uint)   \
        each(declare, f, ulong, ulong)
#define VF_NUMBERS(each, declare, f) VF_FLOATS(each, declare, f) VF_INTEGERS(each, declare, f)

/* Signatures, for a type V whose elements are of type T. */
#define VF_UNARY(f, V, U, T) V VF_CONST f(V);
#define VF_BINARY(f, V, U, T) V VF_CONST f(V, V);
#define VF_TERNARY(f, V, U, T) V VF_CONST f(V, V, V);
#define VF_WITH_SCALAR(f, V, U, T) V VF_CONST f(V, T);
#define VF_WITH_SCALARS(f, V, U, T) V VF_CONST f(V, T, T);
#define VF_MAGNITUDE(f, V, U, T) U VF_CONST f(V);
#define VF_VERDICT(f, V, U, T) int VF_CONST f(V);

#define VF_FLOAT_1(f) VF_FLOATS(VF_WIDTHS, VF_UNARY, f)
#define VF_FLOAT_2(f) VF_FLOATS(VF_WIDTHS, VF_BINARY, f)
#define VF_FLOAT_3(f) VF_FLOATS(VF_WIDTHS, VF_TERNARY, f)
#define VF_FLOAT_PICK(f) VF_FLOAT_2(f) VF_FLOATS(VF_VECTORS, VF_WITH_SCALAR, f)
#define VF_INTEGER_1(f) VF_INTEGERS(VF_WIDTHS, VF_UNARY, f)
#define VF_INTEGER_2(f) VF_INTEGERS(VF_WIDTHS, VF_BINARY, f)
#define VF_ABS(f) VF_INTEGERS(VF_WIDTHS, VF_MAGNITUDE, f)
#define VF_ANY(f) VF_SIGNED(VF_WIDTHS, VF_VERDICT, f)
#define VF_PICK(f) VF_NUMBERS(VF_WIDTHS, VF_BINARY, f) VF_NUMBERS(VF_VECTORS, VF_WITH_SCALAR, f)
#define VF_CLAMP(f) VF_NUMBERS(VF_WIDTHS, VF_TERNARY, f) VF_NUMBERS(VF_VECTORS, VF_WITH_SCALARS, f)

/* These take a `width`, which is empty for scalars. */
#define VF_FROM(width, head, T, U) head(T##width);
#define VF_CONVERSION(f, TO, width) VF_NUMBERS(VF_FROM, width, TO##width VF_CONST f)
#define VF_CONVERSIONS_TO(T, width)                                                                \
    VF_CONVERSION(convert_##T##width, T, width)                                                    \
    VF_CONVERSION(convert_##T##width##_sat_rte, T, width)
#define VF_CONVERSIONS(width)                                                                      \
    VF_CONVERSIONS_TO(char, width)                                                                 \
    VF_CONVERSIONS_TO(uchar, width)                                                                \
    VF_CONVERSIONS_TO(short, width)                                                                \
    VF_CONVERSIONS_TO(ushort, width)                                                               \
    VF_CONVERSIONS_TO(int, width)                                                                  \
    VF_CONVERSIONS_TO(uint, width)                                                                 \
    VF_CONVERSIONS_TO(long, width)                                                                 \
    VF_CONVERSIONS_TO(ulong, width)                                                                \
    VF_CONVERSION(convert_float##width, float, width)                                              \
    VF_IF_DOUBLE(VF_CONVERSION(convert_double##width, double, width))
#define VF_LOAD_FROM(space, width, f, T)                                                           \
    T##width __attribute__((overloadable, pure)) f(size_t, const space T *);
#define VF_LOAD_OF(width, f, T, U)                                                                 \
    VF_LOAD_FROM(global, width, f, T)                                                              \
    VF_LOAD_FROM(local, width, f, T)                                                               \
    VF_LOAD_FROM(private, width, f, T) VF_LOAD_FROM(constant, width, f, T)
#define VF_LOAD(f, width) VF_NUMBERS(VF_LOAD_OF, width, f)
#define VF_STORE_TO(space, width, f, T) void VF_OVERLOAD f(T##width, size_t, space T *);
#define VF_STORE_OF(width, f, T, U)                                                                \
    VF_STORE_TO(global, width, f, T)                                                               \
    VF_STORE_TO(local, width, f, T) VF_STORE_TO(private, width, f, T)
#define VF_STORE(f, width) VF_NUMBERS(VF_STORE_OF, width, f)

#define VF_ON(declare, f, T) declare(f, T, volatile global T *) declare(f, T, volatile local T *)
#define VF_ON_WORDS(declare, f) VF_ON(declare, f, int) VF_ON(declare, f, uint)
#define VF_STEP(f, T, P) T VF_OVERLOAD f(P);
#define VF_UPDATE(f, T, P) T VF_OVERLOAD f(P, T);
#define VF_SWAP(f, T, P) T VF_OVERLOAD f(P, T, T);
#define VF_ATOMIC_1(f) VF_ON_WORDS(VF_STEP, f)
#define VF_ATOMIC_2(f) VF_ON_WORDS(VF_UPDATE, f)
#define VF_ATOMIC_3(f) VF_ON_WORDS(VF_SWAP, f)
#define VF_WIDE_ATOMIC(f) VF_ATOMIC_2(f) VF_ON(VF_UPDATE, f, long) VF_ON(VF_UPDATE, f, ulong)

#define VF_WORK_ITEM(f) size_t VF_CONST f(uint);
#define VF_BARRIER(f) void __attribute__((overloadable, convergent)) f(cl_mem_fence_flags);
