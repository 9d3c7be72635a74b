/* Writes an expression's statements. Each declares a variable, whose number is returned. */
#ifndef VF_FILTERS_EXPRESSION_CODE_H
#define VF_FILTERS_EXPRESSION_CODE_H

#include "filters/intensity/expression.h"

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
