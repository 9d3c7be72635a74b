/* What is known of an expression's values before any voxel is read. */
#ifndef VF_FILTERS_BOUNDS_H
#define VF_FILTERS_BOUNDS_H

#include <stdbool.h>

typedef struct vf_bounds {
    double low, high; /* of those that are not NaN */
    bool stays_whole; /* if the inputs hold whole numbers */
    unsigned carried; /* a bit for each input that it takes values from, and does not only test */
} vf_bounds;

/* How an operation makes its result of its operands. */
typedef enum vf_operation_kind {
    VF_TEST,
    VF_CHOICE,
    VF_LESSER,
    VF_GREATER,
    VF_NEGATION,
    VF_MAGNITUDE,
    /* From here on, they may round. */
    VF_SUM,
    VF_DIFFERENCE,
    VF_PRODUCT,
    VF_QUOTIENT,
    VF_OTHER_FUNCTION,
} vf_operation_kind;

/* `y` repeats `x` if there is one operand. A choice is between these two. */
vf_bounds vf_bounds_after(vf_operation_kind kind, vf_bounds x, vf_bounds y);

#endif
