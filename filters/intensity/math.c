#include "filters/intensity/expression.h"
#include "filters/intensity/math_losses.h"
#include "filters/intensity/precision.h"

#include <string.h>

enum { TO_EVEN, AWAY_FROM_ZERO, TOWARDS_ZERO };

struct math {
    const char *expr;
    vf_type type;
    bool keep_type;
    int rounding;
    vf_constants constants;
};

static const vf_param params[] = {
    { VF_PARAM(TEXT, struct math, expr), .required = true,
      .help = "An expression over the inputs a, b, ..." },
    { VF_PARAM(CHOICE, struct math, type), .def = "float32", .choices = vf_type_names,
      .help = "The output's pixel type" },
    { VF_PARAM(BOOL, struct math, keep_type), .def = "false",
      .help = "Give the first input's pixel type instead" },
    { VF_PARAM(CHOICE, struct math, rounding), .def = "even",
      .choices = VF_WORDS("even", "away", "truncate"),
      .help =
          "For an integer type: halves go to even or away from zero, or fractions are dropped" },
    { VF_PARAM(CONSTANTS, struct math, constants),
      .help = "Any other key names a number for the expression" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct math *m = args;
    int inputs = vf_plan_input_count(plan);
    for (int i = 0; i < m->constants.count; i++) {
        const char *name = m->constants.name[i];
        if (strlen(name) == 1 && *name >= 'a' && *name < 'a' + inputs)
            return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                           "'%s' is an input, and cannot be a constant too", name);
    }
    g_auto(vf_expression) expression = { 0 };
    VF_TRY(vf_expression_compile(m->expr, inputs, NULL, &m->constants, &expression,
                                 vf_plan_error(plan)));
    /* Otherwise a mistyped key would pass as a constant. */
    for (int i = 0; i < m->constants.count; i++) {
        if (!expression.uses_constant[i])
            return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                           "unknown key '%s': expr has no constant of that name",
                           m->constants.name[i]);
    }
    return VF_OK;
}

static vf_type output_type(const vf_plan *plan, const struct math *m)
{
    return m->keep_type ? vf_plan_input(plan, 0)->type : m->type;
}

/*
 * Labels stay labels, unless the expression brings in fractions or the values of a scan. `unmarked`
 * gets a bit for each input that gives values, and of which only its voxels tell what it is.
 */
static bool may_keep_labels(const vf_plan *plan, const struct math *m, unsigned *unmarked)
{
    const vf_shape *first = vf_plan_input(plan, 0);
    *unmarked = 0;
    if (!m->keep_type || !first->labels)
        return false;
    g_auto(vf_expression) expression = { 0 };
    vf_expression_compile(m->expr, vf_plan_input_count(plan), plan, &m->constants, &expression,
                          NULL);
    for (int input = 1; input < vf_plan_input_count(plan); input++) {
        if (expression.result.carried >> input & 1 && !vf_plan_input(plan, input)->labels)
            *unmarked |= 1U << input;
    }
    return expression.result.stays_whole || !vf_type_is_float(first->type);
}

static vf_status mark_unless_scans_give_values(vf_job *job, const void *args)
{
    vf_plan *plan = vf_job_plan(job);
    unsigned unmarked = 0;
    bool labels = may_keep_labels(plan, args, &unmarked);
    for (int input = 1; labels && input < vf_plan_input_count(plan); input++) {
        if (unmarked >> input & 1)
            VF_TRY(vf_image_holds_labels(vf_job_input(job, input), &labels, vf_job_error(job)));
    }
    return vf_plan_output_like_input(plan, 0, output_type(plan, args), labels);
}

static bool has_one_component(const vf_plan *plan)
{
    for (int input = 0; input < vf_plan_input_count(plan); input++) {
        if (vf_plan_input(plan, input)->components > 1)
            return false;
    }
    return true;
}

/* As a comparison does, or several that are joined. */
static bool gives_0_or_1(const vf_plan *plan, const struct math *m)
{
    g_auto(vf_expression) expression = { 0 };
    vf_expression_compile(m->expr, vf_plan_input_count(plan), plan, &m->constants, &expression,
                          NULL);
    vf_bounds result = expression.result;
    return !result.carried && result.stays_whole && result.low >= 0 && result.high <= 1;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_plan_binary(plan, gives_0_or_1(plan, args));
    unsigned unmarked = 0;
    bool labels = may_keep_labels(plan, args, &unmarked);
    /* Frames must all have one shape. */
    if (labels && unmarked && has_one_component(plan) && !vf_plan_frames(plan).count)
        vf_plan_inspection(plan, mark_unless_scans_give_values);
    return vf_plan_output_like_input(plan, 0, output_type(plan, args), labels && !unmarked);
}

static void voxel(vf_voxel *voxel, const void *args)
{
    const struct math *m = args;
    const vf_plan *plan = vf_voxel_plan(voxel);
    bool is_narrowed = false;
    vf_type out = output_type(plan, m), real = vf_voxel_real_type(voxel, out, &is_narrowed);
    vf_voxel_type(voxel, "REAL", real);

    g_auto(vf_expression) expression = { 0 };
    vf_expression_compile(m->expr, vf_plan_input_count(plan), plan, &m->constants, &expression,
                          NULL);
    for (guint i = 0; i < expression.numbers->len; i++) {
        g_autofree char *name = g_strdup_printf("k%u", i);
        vf_voxel_constant(voxel, name, real, g_array_index(expression.numbers, double, i));
    }
    vf_voxel_code(voxel, expression.code->str);
    if (m->rounding != TO_EVEN && !vf_type_is_float(out))
        vf_voxel_code(voxel, m->rounding == TOWARDS_ZERO ? "result = trunc(result);"
                                                         : "result = round(result);");
    if (is_narrowed)
        vf_refuse_what_needs_fp64(voxel, &expression, out);
    vf_count_expression_losses(voxel, &expression, real, out);
    vf_voxel_code(voxel, "return ROUND_TO(OUT, REAL, result);");
}

const vf_filter vf_filter_math = {
    VF_FILTER_ABI,
    .name = "math",
    .summary = "Compute an expression at each voxel",
    .details =
        "There are + - * / **, comparisons (true is 1), and, or, not, where(test, yes, no), "
        "min, max, abs, sqrt, exp, log, and the numbers pi, inf and nan. It computes in "
        "float32, or in float64 if an input or the output is float64 or an integer of 32 bits "
        "or more. An input with one component serves for all of another's. NaN is false, unlike in "
        "NumPy. "
        "A warning counts the values that the output's type clips. If they come from labels, "
        "that is refused, and so is rounding labels that the floating type cannot hold. With "
        "keep-type, labels stay labels.",
    .reference = "NumPy in that floating-point type",
    .example = "math scan mask expr=\"where(b, (a - offset) / 2, 0)\" offset=10",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The images a, b, ...", .repeats = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The expression's value" }),
    .params = params,
    .args_size = sizeof(struct math),
    .check = check,
    .plan = plan,
    .voxel = voxel,
};
