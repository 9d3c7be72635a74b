/* Whether a mask's value, or each lane of a vector of T, is inside: neither 0 nor NaN. */
#define IS_IN_MASK(T, v) (((v) != (T)0) & ((v) == (v)))
