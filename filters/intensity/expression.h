/* Arithmetic as NumPy writes it. Users' text is parsed, and never reaches a kernel itself. */
#ifndef VF_FILTERS_EXPRESSION_H
#define VF_FILTERS_EXPRESSION_H

#include "filters/intensity/expression_code.h"

/*
 * The names in it are the first `inputs` letters and the constants. The plan tells the inputs'
 * types, and is NULL while they are unknown.
 */
vf_status vf_expression_compile(const char *text, int inputs, const vf_plan *plan,
                                const vf_constants *constants, vf_expression *out, vf_error **err);

void vf_expression_clear(vf_expression *expression);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_expression, vf_expression_clear)

#endif
