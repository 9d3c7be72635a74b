#include "filters/intensity/math_losses.h"

#include "filters/intensity/precision.h"

static bool reaches(vf_bounds bounds, double limit)
{
    return fmax(-bounds.low, bounds.high) >= limit;
}

/* A bit for each input that is of an integer type. */
static unsigned integer_inputs(const vf_plan *plan)
{
    unsigned inputs = 0;
    for (int input = 0; input < vf_plan_input_count(plan); input++)
        inputs |= (unsigned)!vf_type_is_float(vf_plan_input(plan, input)->type) << input;
    return inputs;
}

static void add_large_variable(GString *lanes, guint index, double limit)
{
    g_autofree char *name = g_strdup_printf("t%u", index);
    vf_add_large_lanes(lanes, name, limit);
}

/* The lanes in which one of these inputs is `limit` or more from 0. */
static GString *large_inputs(const vf_expression *expression, unsigned inputs, double limit)
{
    GString *lanes = g_string_new("");
    for (guint i = 0; i < expression->variables->len; i++) {
        const vf_variable *v = &g_array_index(expression->variables, vf_variable, i);
        if (v->is_input && v->bounds.carried & inputs && reaches(v->bounds, limit))
            add_large_variable(lanes, i, limit);
    }
    return lanes;
}

void vf_refuse_what_needs_fp64(vf_voxel *voxel, const vf_expression *expression, vf_type out)
{
    double limit = vf_whole_limit(VF_F32);
    unsigned integers = integer_inputs(vf_voxel_plan(voxel));
    g_autoptr(GString) lanes = large_inputs(expression, integers, limit);
    if (vf_is_wide_integer(out)) {
        for (guint i = 0; i < expression->variables->len; i++) {
            const vf_variable *v = &g_array_index(expression->variables, vf_variable, i);
            if (v->in_arithmetic && !v->is_input && reaches(v->bounds, limit))
                add_large_variable(lanes, i, limit);
        }
        bool is_whole = expression->result.stays_whole && !(expression->result.carried & ~integers);
        vf_add_large_lanes(lanes, "result", is_whole ? limit : VF_FRACTION_LIMIT);
    }
    if (lanes->len)
        vf_voxel_refuse_without_fp64(voxel, lanes->str);
}

/* The lanes in which one of these inputs has a value that no mask has. */
static GString *beyond_masks(const vf_expression *expression, unsigned inputs)
{
    GString *lanes = g_string_new("");
    for (guint i = 0; i < expression->variables->len; i++) {
        const vf_variable *v = &g_array_index(expression->variables, vf_variable, i);
        if (v->is_input && v->bounds.carried & inputs)
            g_string_append_printf(lanes, "%s((fabs(t%u) >= 2) & (t%u != 255))",
                                   lanes->len ? " | " : "", i, i);
    }
    return lanes;
}

static void count_clipped(vf_voxel *voxel, const vf_expression *expression, vf_type out)
{
    vf_bounds result = expression->result;
    if (result.low >= vf_type_min(out) && result.high <= vf_type_max(out))
        return;
    g_autofree char *clipped = vf_clipped_lanes("result", "REAL");
    bool has_several = result.carried & (result.carried - 1);
    if (has_several) {
        /* Masks have no labels to merge, and a + b or a - b is a common way to combine two. */
        g_autoptr(GString) labels = beyond_masks(expression, result.carried);
        g_autofree char *both = g_strdup_printf("%s & (%s)", clipped, labels->str);
        vf_voxel_count_clipped(voxel, both, out, false, result.carried);
    }
    vf_voxel_count_clipped(voxel, clipped, out, true, has_several ? 0 : result.carried);
}

/* Undeclared labels in float32 are left out: they are exact, and scans must cost no count. */
static bool may_carry_labels(const vf_plan *plan, vf_bounds result)
{
    for (int input = 0; input < vf_plan_input_count(plan); input++) {
        const vf_shape *shape = vf_plan_input(plan, input);
        if (result.carried >> input & 1 && shape->type == VF_F32 && !shape->labels)
            return false;
    }
    return result.carried && result.stays_whole;
}

static void count_rounded(vf_voxel *voxel, const vf_expression *expression, vf_type real,
                          vf_type out)
{
    const vf_plan *plan = vf_voxel_plan(voxel);
    vf_bounds result = expression->result;
    vf_type narrowest = out == VF_F32 ? VF_F32 : real;
    double limit = vf_whole_limit(narrowest);
    if (!may_carry_labels(plan, result) || !reaches(result, limit) || vf_type_max(out) < limit)
        return;
    g_autoptr(GString) lanes = g_string_new("");
    vf_add_large_lanes(lanes, "result", limit);
    if (narrowest != real)
        g_string_append(lanes, " & (CONVERT(REAL, CONVERT(OUT, result)) != result)");
    vf_voxel_count_rounded(voxel, lanes->str, narrowest, false, result.carried);

    /* That a large product is rounded is no news, but that a large input is may well be. */
    g_autoptr(GString) large =
        large_inputs(expression, result.carried & integer_inputs(plan), limit);
    if (large->len) {
        g_string_append_printf(lanes, " & (%s)", large->str);
        vf_voxel_count_rounded(voxel, lanes->str, narrowest, true, 0);
    }
}

void vf_count_expression_losses(vf_voxel *voxel, const vf_expression *expression, vf_type real,
                                vf_type out)
{
    count_clipped(voxel, expression, out);
    count_rounded(voxel, expression, real, out);
}
