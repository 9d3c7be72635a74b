#include "filters/intensity/precision.h"

vf_type vf_voxel_real_type(const vf_voxel *voxel, vf_type out, bool *is_narrowed)
{
    const vf_plan *plan = vf_voxel_plan(voxel);
    vf_type real = vf_real_type_for(out);
    bool has_doubles = out == VF_F64;
    for (int input = 0; input < vf_plan_input_count(plan); input++) {
        real = MAX(real, vf_real_type_for(vf_plan_input(plan, input)->type));
        has_doubles |= vf_plan_input(plan, input)->type == VF_F64;
    }
    *is_narrowed = real == VF_F64 && !has_doubles && !vf_voxel_has_fp64(voxel);
    return *is_narrowed ? VF_F32 : real;
}

void vf_voxel_refuse_without_fp64(vf_voxel *voxel, const char *lanes)
{
    vf_voxel_count_loss(voxel, lanes,
                        (vf_loss){ .refusal = "integers this large need float64, which the device "
                                              "lacks; add device=fp64 to this node" });
}

void vf_add_large_lanes(GString *lanes, const char *value, double limit)
{
    g_string_append_printf(lanes, "%s((fabs(%s) >= 0x1p%df) & (fabs(%s) < INFINITY))",
                           lanes->len ? " | " : "", value, ilogb(limit), value);
}

/* Halves round to even, and an integer type's least value is even and its greatest is odd. */
char *vf_clipped_lanes(const char *value, const char *real)
{
    return g_strdup_printf("((%s < (%s)LEAST(OUT) - 0.5f) | (%s >= (%s)GREATEST(OUT) + 0.5f))",
                           value, real, value, real);
}

void vf_voxel_count_clipped(vf_voxel *voxel, const char *lanes, vf_type out, bool warns,
                            unsigned if_labels)
{
    const char *name = vf_type_names[out];
    double least = vf_type_min(out), greatest = vf_type_max(out);
    g_autofree char *range = vf_type_size(out) < 8
                                 ? g_strdup_printf("%s (%.0f to %.0f)", name, least, greatest)
                                 : g_strdup(name);
    g_autofree char *warning =
        g_strdup_printf("clipped to the range of %s; a wider type= keeps them", range);
    g_autofree char *refusal = g_strdup_printf(
        "labels would be clipped to the range of %s, and so merge; give a wider type=. If that is "
        "meant, spell it out with `clamp`, or with min and max in an expression",
        range);
    vf_voxel_count_loss(voxel, lanes,
                        (vf_loss){ warns ? warning : NULL, if_labels ? refusal : NULL, if_labels });
}

void vf_voxel_count_rounded(vf_voxel *voxel, const char *lanes, vf_type real, bool warns,
                            unsigned if_labels)
{
    g_autofree char *cause = g_strdup_printf("%s holds whole numbers only up to 2^%d",
                                             vf_type_names[real], ilogb(vf_whole_limit(real)));
    const char *remedy = real == VF_F32 ? "give a wide integer type, such as type=int64"
                                        : "`mask`, `threshold` and `clamp` keep the type";
    g_autofree char *warning = g_strdup_printf("rounded, since %s; %s", cause, remedy);
    g_autofree char *refusal =
        g_strdup_printf("labels would be rounded, and so merge, since %s; %s", cause, remedy);
    vf_voxel_count_loss(voxel, lanes,
                        (vf_loss){ warns ? warning : NULL, if_labels ? refusal : NULL, if_labels });
}
