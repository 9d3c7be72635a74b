/* Recursive descent with Python's precedence. Each rule gives the number of its variable. */
#include "filters/intensity/expression.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "filters/intensity/expression_code.h"

#include <string.h>

enum { DEEPEST_NESTING = 100, LONGEST_TEXT = 8192, LONGEST_QUOTE = 12 };

struct parser {
    const char *text, *cursor;
    const vf_plan *plan;
    int inputs;
    const vf_constants *constants;
    vf_expression *out;
    int depth;
    char *problem; /* the first one; parsing then runs out at once */
};

#define TRUTH(test) "(" test ") ? SPLAT(REAL, 1) : SPLAT(REAL, 0)"

/* NaN is false, as it is outside every mask. */
#define HOLDS(value) "(fabs(" value ") > 0)"

static const vf_operation comparisons[] = {
    { "<=", TRUTH("X <= Y"), 2, VF_TEST },
    { ">=", TRUTH("X >= Y"), 2, VF_TEST },
    { "==", TRUTH("X == Y"), 2, VF_TEST },
    { "!=", TRUTH("X != Y"), 2, VF_TEST },
    { "<", TRUTH("X < Y"), 2, VF_TEST },
    { ">", TRUTH("X > Y"), 2, VF_TEST },
    { 0 },
};
static const vf_operation ors[] = { { "or", TRUTH(HOLDS("X") " | " HOLDS("Y")), 2, VF_TEST },
                                    { 0 } };
static const vf_operation ands[] = { { "and", TRUTH(HOLDS("X") " & " HOLDS("Y")), 2, VF_TEST },
                                     { 0 } };
static const vf_operation sums[] = { { "+", "X + Y", 2, VF_SUM },
                                     { "-", "X - Y", 2, VF_DIFFERENCE },
                                     { 0 } };
static const vf_operation products[] = { { "*", "X * Y", 2, VF_PRODUCT },
                                         { "/", "X / Y", 2, VF_QUOTIENT },
                                         { 0 } };
static const vf_operation functions[] = {
    { "where", HOLDS("X") " ? Y : Z", 3, VF_CHOICE },
    { "min", "(Y < X) | (Y != Y) ? Y : X", 2, VF_LESSER },
    { "max", "(Y > X) | (Y != Y) ? Y : X", 2, VF_GREATER },
    { "abs", "fabs(X)", 1, VF_MAGNITUDE },
    { "sqrt", "sqrt(X)", 1, VF_OTHER_FUNCTION },
    { "exp", "exp(X)", 1, VF_OTHER_FUNCTION },
    { "log", "log(X)", 1, VF_OTHER_FUNCTION },
    { 0 },
};
static const vf_operation power = { "**", "pow(X, Y)", 2, VF_OTHER_FUNCTION };
static const vf_operation negation = { "-", "-X", 1, VF_NEGATION };
static const vf_operation denial = { "not", TRUTH("!" HOLDS("X")), 1, VF_TEST };

static int parse_or(struct parser *p);
static int parse_sign(struct parser *p);

G_GNUC_PRINTF(2, 3) static int fail(struct parser *p, const char *format, ...)
{
    if (!p->problem) {
        g_autofree char *problem = VF_FORMAT_VARARGS(format);
        p->problem =
            g_strdup_printf("at character %d: %s", (int)(p->cursor - p->text) + 1, problem);
    }
    p->cursor += strlen(p->cursor);
    return 0;
}

static int emit(struct parser *p, const vf_operation *operation, const int operands[3])
{
    return p->problem ? 0 : vf_emit_operation(p->out, operation, operands);
}

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static bool take(struct parser *p, const char *word)
{
    while (vf_blank_length(p->cursor))
        p->cursor += vf_blank_length(p->cursor);
    size_t length = strlen(word);
    if (strncmp(p->cursor, word, length) != 0 ||
        (is_name_character(*word) && is_name_character(p->cursor[length])))
        return false;
    p->cursor += length;
    return true;
}

static const vf_operation *take_any(struct parser *p, const vf_operation *operations)
{
    while (operations->word && !take(p, operations->word))
        operations++;
    return operations->word ? operations : NULL;
}

static int fail_unexpected(struct parser *p, const char *expected)
{
    take(p, "");
    char found = *p->cursor;
    if (!found)
        return fail(p, "the text ends where %s should be", expected);
    g_autofree char *start = g_strndup(p->cursor, LONGEST_QUOTE);
    const char *end = NULL;
    g_utf8_validate(start, -1, &end);
    g_autofree char *lookalike = vf_lookalike_hint(found & 0x80 ? p->cursor : "");
    const char *hint = found == '^'            ? "; write ** for a power"
                       : strchr("&|~!", found) ? "; write and, or, not"
                       : found == '='          ? "; write == to compare"
                       : found == ','          ? "; decimals take a point"
                                               : lookalike;
    return fail(p, "expected %s, not '%.*s'%s", expected, (int)(end - start), start, hint);
}

static int parse_call(struct parser *p, const vf_operation *function)
{
    int operands[3] = { 0 };
    for (int i = 0; i < function->operands; i++) {
        if (!take(p, i ? "," : "("))
            return fail(p, "%s takes %d value%s in brackets", function->word, function->operands,
                        function->operands > 1 ? "s" : "");
        operands[i] = parse_or(p);
    }
    if (take(p, ","))
        return fail(p, "%s takes only %d", function->word, function->operands);
    return take(p, ")") ? emit(p, function, operands) : fail_unexpected(p, "')'");
}

static char *name_at(const char *text)
{
    size_t length = 0;
    while (is_name_character(text[length]))
        length++;
    return g_strndup(text, length);
}

/* -1 if there is none of that name. */
static int find_constant(const struct parser *p, const char *name)
{
    int index = p->constants->count - 1;
    while (index >= 0 && !g_str_equal(p->constants->name[index], name))
        index--;
    return index;
}

static int parse_name(struct parser *p)
{
    g_autofree char *name = name_at(p->cursor);
    if (!name[1] && *name >= 'a' && *name < 'a' + p->inputs) {
        p->cursor++;
        int input = *name - 'a';
        return vf_emit_input(p->out, input, p->plan ? vf_plan_input(p->plan, input)->type : VF_F64);
    }
    /* A constant may be called min or max, as the columns of `stats` are. */
    int constant = find_constant(p, name);
    struct parser ahead = *p;
    take(&ahead, name);
    const vf_operation *function =
        constant < 0 || take(&ahead, "(") ? take_any(p, functions) : NULL;
    if (function)
        return parse_call(p, function);
    if (constant >= 0 && take(p, name)) {
        p->out->uses_constant[constant] = true;
        return vf_emit_number(p->out, p->constants->value[constant]);
    }
    if (take(p, "pi") || take(p, "inf") || take(p, "nan"))
        return vf_emit_number(p->out, *name == 'p' ? G_PI : *name == 'i' ? INFINITY : NAN);
    return fail(
        p,
        "unknown name '%s'; there %s a%s%.*s, constants given as %s=NUMBER, and the functions "
        "where, min, max, abs, sqrt, exp and log",
        name, p->inputs > 1 ? "are the inputs" : "is the input", p->inputs > 1 ? " to " : "",
        p->inputs > 1, (char[]){ (char)('a' + p->inputs - 1) }, name);
}

static int parse_atom(struct parser *p)
{
    if (take(p, "(")) {
        int inner = parse_or(p);
        return take(p, ")") ? inner : fail_unexpected(p, "')'");
    }
    if (g_ascii_isdigit(*p->cursor) || (*p->cursor == '.' && g_ascii_isdigit(p->cursor[1])))
        return vf_emit_number(p->out, g_ascii_strtod(p->cursor, (char **)&p->cursor));
    return is_name_character(*p->cursor) ? parse_name(p) : fail_unexpected(p, "a value");
}

/* Whether the exponent is just a 2, which needs no pow. */
static bool take_square(struct parser *p)
{
    struct parser ahead = *p;
    if (!take(&ahead, "2") || *ahead.cursor == '.' || take(&ahead, "**"))
        return false;
    p->cursor = ahead.cursor;
    return true;
}

static int parse_power(struct parser *p)
{
    int base = parse_atom(p);
    if (!take(p, "**"))
        return base;
    if (take_square(p))
        return emit(p, products, (int[3]){ base, base });
    return emit(p, &power, (int[3]){ base, parse_sign(p) });
}

static int nested(struct parser *p, int (*rule)(struct parser *))
{
    if (++p->depth > DEEPEST_NESTING)
        return fail(p, "an expression may nest at most %d deep", DEEPEST_NESTING);
    int result = rule(p);
    p->depth--;
    return result;
}

static int parse_sign(struct parser *p)
{
    if (take(p, "-"))
        return emit(p, &negation, (int[3]){ nested(p, parse_sign) });
    return nested(p, take(p, "+") ? parse_sign : parse_power);
}

static int parse_sequence(struct parser *p, const vf_operation *operations,
                          int (*operand)(struct parser *))
{
    int left = operand(p);
    for (const vf_operation *operation; (operation = take_any(p, operations));)
        left = emit(p, operation, (int[3]){ left, operand(p) });
    return left;
}

static int parse_product(struct parser *p)
{
    return parse_sequence(p, products, parse_sign);
}

static int parse_sum(struct parser *p)
{
    return parse_sequence(p, sums, parse_product);
}

/* a < b < c means a < b and b < c. */
static int parse_comparison(struct parser *p)
{
    int left = parse_sum(p), all = -1;
    for (const vf_operation *comparison; (comparison = take_any(p, comparisons));) {
        int right = parse_sum(p), holds = emit(p, comparison, (int[3]){ left, right });
        all = all < 0 ? holds : emit(p, ands, (int[3]){ all, holds });
        left = right;
    }
    return all < 0 ? left : all;
}

static int parse_not(struct parser *p)
{
    if (take(p, "not"))
        return emit(p, &denial, (int[3]){ nested(p, parse_not) });
    return parse_comparison(p);
}

static int parse_and(struct parser *p)
{
    return parse_sequence(p, ands, parse_not);
}

static int parse_or(struct parser *p)
{
    return parse_sequence(p, ors, parse_and);
}

vf_status vf_expression_compile(const char *text, int inputs, const vf_plan *plan,
                                const vf_constants *constants, vf_expression *out, vf_error **err)
{
    *out = (vf_expression){ g_string_new(""), g_array_new(FALSE, FALSE, sizeof(double)),
                            g_array_new(FALSE, FALSE, sizeof(vf_variable)) };
    if (strlen(text) > LONGEST_TEXT)
        return vf_fail(err, VF_EUSAGE, "expr may have at most %d characters", LONGEST_TEXT);
    struct parser p = { text, text, plan, inputs, constants, out };
    int result = parse_or(&p);
    if (!p.problem)
        vf_emit_result(out, result);
    if (take(&p, "") && *p.cursor)
        fail_unexpected(&p, "an operator");
    g_autofree char *problem = p.problem;
    return problem ? vf_fail(err, VF_EUSAGE, "expr, %s", problem) : VF_OK;
}

void vf_expression_clear(vf_expression *expression)
{
    if (expression->code)
        g_string_free(expression->code, TRUE);
    if (expression->numbers)
        g_array_unref(expression->numbers);
    if (expression->variables)
        g_array_unref(expression->variables);
}
