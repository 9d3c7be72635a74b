#include "filters/intensity/expression_code.h"

enum { MOST_NUMBER_ARGUMENTS = 90 };

static vf_variable *variable(const vf_expression *e, int index)
{
    return &g_array_index(e->variables, vf_variable, index);
}

/* Starts the statement that gives it its value. */
static int declare(vf_expression *e, vf_variable known)
{
    int index = (int)e->variables->len;
    g_array_append_val(e->variables, known);
    g_string_append_printf(e->code, "VEC(REAL) t%d = ", index);
    return index;
}

int vf_emit_operation(vf_expression *e, const vf_operation *operation, const int operands[3])
{
    const int *last = &operands[operation->operands - 1], *before = last - (last > operands);
    vf_variable *x = variable(e, *before), *y = variable(e, *last);
    bool rounds = operation->kind >= VF_SUM;
    x->in_arithmetic |= rounds;
    y->in_arithmetic |= rounds;
    int index = declare(e, (vf_variable){ vf_bounds_after(operation->kind, x->bounds, y->bounds),
                                          .in_arithmetic = rounds });
    GString *code = e->code;
    for (const char *pattern = operation->pattern; *pattern; pattern++) {
        if (*pattern >= 'X' && *pattern <= 'Z')
            g_string_append_printf(code, "t%d", operands[*pattern - 'X']);
        else
            g_string_append_c(code, *pattern);
    }
    g_string_append(code, ";\n");
    return index;
}

int vf_emit_input(vf_expression *e, int input, vf_type type)
{
    vf_bounds bounds = { vf_type_min(type), vf_type_max(type), true, 1U << input };
    int index = declare(e, (vf_variable){ bounds, .is_input = true });
    g_string_append_printf(e->code, "CONVERT(REAL, %c);\n", 'a' + input);
    return index;
}

int vf_emit_number(vf_expression *e, double value)
{
    GArray *numbers = e->numbers;
    double bound = isnan(value) ? 0 : value;
    int index = declare(e, (vf_variable){ { bound, bound, value == rint(value) } });
    if (numbers->len < MOST_NUMBER_ARGUMENTS) {
        g_string_append_printf(e->code, "k%u;\n", numbers->len);
        g_array_append_val(numbers, value);
    } else {
        g_string_append_printf(
            e->code,
            "PASTE(as_, REAL)((UNSIGNED(REAL))(sizeof(REAL) == 4 ? %" G_GUINT64_FORMAT
            "UL : %" G_GUINT64_FORMAT "UL));\n",
            vf_typed_bits(VF_F32, value), vf_typed_bits(VF_F64, value));
    }
    return index;
}

void vf_emit_result(vf_expression *e, int index)
{
    g_string_append_printf(e->code, "VEC(REAL) result = t%d;\n", index);
    e->result = variable(e, index)->bounds;
}
