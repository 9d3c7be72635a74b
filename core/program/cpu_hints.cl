/* What a CPU's schedule tells the compiler and the cache. None of it changes a result. */

/* Keeps a loop as it is written, which saves compile time. */
#define PLAIN_LOOP _Pragma("clang loop unroll(disable) vectorize(disable)")

/* A function that is compiled once, however many call it. Clang would halve its AVX-512 vectors. */
#define OUT_OF_LINE static __attribute__((noinline, min_vector_width(512)))

/* Starts to bring an address, which need not exist, into the second-level cache. */
#if CLANG_VECTORS && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(p) __builtin_prefetch(p, 0, 2)
#else
#define PREFETCH(p) ((void)0)
#endif

/* For reading or writing in order. A CPU looks ahead by itself too, but not across pages. */
#define PREFETCH_AHEAD(p) PREFETCH((global const char *)(p) + 4096)
