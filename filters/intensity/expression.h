/* Arithmetic as NumPy writes it. Users' text is parsed, and never reaches a kernel itself. */
#ifndef VF_FILTERS_EXPRESSION_H
#define VF_FILTERS_EXPRESSION_H

#include "filters/intensity/bounds.h"
#include "filters/skeletons/common.h"

typedef struct vf_variable {
    vf_bounds bounds;
    bool is_input;
    bool in_arithmetic; /* an operand or the result of an operation that may round */
} vf_variable;

typedef struct vf_expression {
    GString *code;     /* statements that leave the result in `result`, a VEC(REAL) */
    GArray *numbers;   /* of double: the values of k0, k1, ... */
    GArray *variables; /* of vf_variable: what is known of t0, t1, ... */
    vf_bounds result;
    bool uses_constant[VF_MAX_NUMBERS];
} vf_expression;

/*
 * The names in it are the first `inputs` letters and the constants. The plan tells the inputs'
 * types, and is NULL while they are unknown.
 */
vf_status vf_expression_compile(const char *text, int inputs, const vf_plan *plan,
                                const vf_constants *constants, vf_expression *out, vf_error **err);

void vf_expression_clear(vf_expression *expression);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_expression, vf_expression_clear)

#endif
