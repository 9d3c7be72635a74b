/* Writes an expression's statements. Each declares a variable, whose number is returned. */
#ifndef VF_FILTERS_EXPRESSION_CODE_H
#define VF_FILTERS_EXPRESSION_CODE_H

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

typedef struct vf_operation {
    const char *word;
    const char *pattern; /* in which X, Y and Z stand for the operands */
    int operands;
    vf_operation_kind kind;
} vf_operation;

int vf_emit_operation(vf_expression *e, const vf_operation *operation, const int operands[3]);
int vf_emit_input(vf_expression *e, int input, vf_type type);
int vf_emit_number(vf_expression *e, double value);

/* The last statement. */
void vf_emit_result(vf_expression *e, int index);

#endif
