#include "filters/measure/label_names.h"

struct clamp {
    double min, max;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct clamp, min), .min = -INFINITY, .max = INFINITY,
      .help = "The least value kept" },
    { VF_PARAM(REAL, struct clamp, max), .min = -INFINITY, .max = INFINITY,
      .help = "The greatest value kept" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct clamp *c = args;
    return vf_check_bounds(plan, "min", c->min, "max", c->max);
}

static void voxel(vf_voxel *voxel, const void *args)
{
    const struct clamp *c = args;
    vf_type type = vf_plan_input(vf_voxel_plan(voxel), 0)->type;
    vf_voxel_constant(voxel, "least", type, isnan(c->min) ? -INFINITY : c->min);
    vf_voxel_constant(voxel, "greatest", type, isnan(c->max) ? INFINITY : c->max);
    vf_voxel_code(voxel, "a = GREATER(a, SPLAT(A, least)); return LESSER(a, SPLAT(A, greatest));");
}

/* A value at a bound stands for all that lay beyond it. */
static vf_label_set *labels_within(const vf_plan *plan G_GNUC_UNUSED, const void *args,
                                   vf_label_set *const *inputs)
{
    const struct clamp *c = args;
    g_autoptr(GArray) labels = vf_label_array_new();
    for (size_t i = 0; i < vf_label_set_count(inputs[0]); i++) {
        const vf_label *label = vf_label_set_at(inputs[0], i);
        if (!((double)label->value <= ceil(c->min) || (double)label->value >= floor(c->max)))
            g_array_append_vals(labels, label, 1);
    }
    return inputs[0] ? vf_label_set_of_array(labels) : NULL;
}

const vf_filter vf_filter_clamp = {
    VF_FILTER_ABI,
    .name = "clamp",
    .summary = "Limit values to a range",
    .details = "Either bound may be left out. The type is kept, and so is NaN.",
    .reference = "numpy.clip",
    .example = "clamp scan min=0 max=100",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The limited values" }),
    .params = params,
    .args_size = sizeof(struct clamp),
    .check = check,
    .plan = vf_plan_same,
    .voxel = voxel,
    .label_set = labels_within,
};
