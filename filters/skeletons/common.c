#include "filters/skeletons/common.h"

#include "core/private/callee.h"
#include "filters/skeletons/shear.h"

vf_type vf_common_type(vf_type a, vf_type b)
{
    if (vf_type_is_float(a) || vf_type_is_float(b))
        return MAX(vf_real_type_for(a), vf_real_type_for(b));
    vf_type type = VF_U8;
    while (type < VF_F32 && (vf_type_min(type) > MIN(vf_type_min(a), vf_type_min(b)) ||
                             vf_type_max(type) < MAX(vf_type_max(a), vf_type_max(b))))
        type++;
    return type < VF_F32 ? type : VF_F64;
}

vf_status vf_zero_for_nan(vf_job *job, vf_image *labels, vf_image **out)
{
    *out = labels;
    if (!vf_type_is_float(vf_image_shape(labels)->type))
        return VF_OK;
    return vf_job_call_once(job, VF_BUILTIN(mask), VF_IMAGES(labels, labels), NULL, out);
}

int vf_compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

vf_buffer *vf_job_numbers(vf_job *job, vf_type type, const double *numbers, size_t count)
{
    g_autofree void *typed = g_malloc_n(count, vf_type_size(type));
    for (size_t i = 0; i < count; i++)
        vf_type_store(type, typed, i, numbers[i]);
    return vf_job_copy(job, typed, count * vf_type_size(type));
}

vf_status vf_part_of(vf_job *job, vf_job *part, vf_image *whole, vf_image **out)
{
    vf_shape shape = *vf_image_shape(whole);
    shape.grid = vf_image_shape(vf_job_input(part, 0))->grid;
    *out = whole;
    return vf_job_is_in_parts(job) ? vf_job_image(part, &shape, out) : VF_OK;
}

double vf_least_not_below(vf_type type, double bound)
{
    if (!vf_type_is_float(type))
        return ceil(bound);
    if (type == VF_F64)
        return bound;
    float nearest = (float)bound;
    return nearest < bound ? nextafterf(nearest, INFINITY) : nearest;
}

vf_status vf_check_bounds(vf_plan *plan, const char *low_key, double low, const char *high_key,
                          double high)
{
    if (isnan(low) && isnan(high))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give %s=, %s= or both", low_key, high_key);
    if (low > high)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "%s=%.10g is above %s=%.10g", low_key, low,
                       high_key, high);
    return VF_OK;
}

vf_status vf_plan_mask(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_binary(plan, true);
    return vf_plan_output_like_input(plan, 0, VF_U8, true);
}

vf_status vf_plan_same(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_output(plan, 0, vf_plan_input(plan, 0));
}

void vf_plan_warn_if_no_voxel(vf_plan *plan, const char *key, const vf_lengths *lengths,
                              const int64_t reach[3])
{
    static const char *const names[] = { NULL, "x",       "y",       "x and y",
                                         "z",  "x and z", "y and z", "x, y and z" };
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    int missed = 0;
    bool reaches = false;
    for (int axis = 0; axis < 3; axis++) {
        bool wanted = grid->size[axis] > 1 && lengths->value[MIN(axis, lengths->count - 1)] > 0;
        missed |= (wanted && reach[axis] == 0) << axis;
        reaches |= reach[axis] > 0;
    }
    if (missed)
        vf_plan_warn(plan,
                     "%s rounds to no voxel along %s at a spacing of %.4g,%.4g,%.4g mm, so it has "
                     "no effect%s; lengths are in mm unless they end in vox",
                     key, names[missed], grid->spacing[0], grid->spacing[1], grid->spacing[2],
                     reaches ? " there" : "");
}

static void round_to_voxels(vf_plan *plan, const char *key, const vf_lengths *lengths,
                            const double voxels[3], int64_t whole[3])
{
    for (int axis = 0; axis < 3; axis++)
        whole[axis] = (int64_t)MIN(voxels[axis] * (1 + VF_LENGTH_SLACK) + 0.5, VF_MAX_AXIS_SIZE);
    vf_plan_warn_if_no_voxel(plan, key, lengths, whole);
}

vf_status vf_plan_box_radius(vf_plan *plan, const char *key, const vf_lengths *lengths,
                             int64_t radius[3])
{
    double voxels[3];
    VF_TRY(vf_plan_voxels(plan, key, lengths, voxels));
    round_to_voxels(plan, key, lengths, voxels, radius);
    return VF_OK;
}

vf_status vf_plan_margin(vf_plan *plan, const char *key, const vf_lengths *lengths,
                         int64_t layers[3])
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    double voxels[3];
    VF_TRY(vf_plan_voxels(plan, key, lengths, voxels));
    for (int axis = 0; axis < 3; axis++) {
        if (voxels[axis] > 0 && !lengths->in_voxels[MIN(axis, lengths->count - 1)])
            voxels[axis] *= grid->spacing[axis] / vf_layer_distance(grid, axis);
    }
    round_to_voxels(plan, key, lengths, voxels, layers);
    return VF_OK;
}

vf_status vf_plan_box_halo(vf_plan *plan, const char *what, const int64_t radius[3],
                           int most_voxels)
{
    if (vf_box_voxels(radius) > most_voxels)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "%s makes a box of %.0f voxels; the limit is %d", what,
                       vf_box_voxels(radius), most_voxels);
    vf_plan_halo(plan, radius);
    return VF_OK;
}
