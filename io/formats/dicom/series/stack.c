#include "io/formats/dicom/series/stack.h"

#include "io/formats/dicom/series/interrupted.h"
#include "io/formats/dicom/series/positions.h"
#include "io/formats/dicom/series/repeats.h"

const dicom_slice *dicom_stack_slice(const dicom_stack *stack, size_t volume, size_t index)
{
    return stack->slices->pdata[volume * stack->depth + index];
}

vec3 dicom_stack_offset(const dicom_stack *stack, size_t index)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    vec3 offset = vec3_minus(dicom_stack_slice(stack, 0, index)->position, first->position);
    return (vec3){ vec3_dot(offset, first->axes[0]), vec3_dot(offset, first->axes[1]),
                   vec3_dot(offset, first->axes[2]) };
}

static vf_status check_alike(const char *path, const GPtrArray *slices, vf_error **err)
{
    const dicom_slice *first = slices->pdata[0];
    for (guint i = 1; i < slices->len; i++) {
        const dicom_slice *slice = slices->pdata[i];
        const char *difference = dicom_grid_difference(first, slice);
        if (difference)
            return vf_fail(
                err, VF_EDATA, "%s: the images %s, so they form no volume%s", path, difference,
                slice->instance != first->instance ? "; name one file to read it alone" : "");
    }
    return VF_OK;
}

static vf_status check_repeats(const char *path, const GPtrArray *slices, size_t volumes,
                               vf_error **err)
{
    for (size_t start = 0; start < slices->len; start += volumes) {
        const dicom_slice *first = slices->pdata[start];
        size_t repeats = dicom_count_repeats(slices, start);
        if (repeats != volumes)
            return vf_fail(err, VF_EDATA,
                           "%s: slices are missing or doubled: the first position has %zu images "
                           "but (%.6g, %.6g, %.6g) has %zu; regrid=never gives them all as stored",
                           path, volumes, first->position.x, first->position.y, first->position.z,
                           repeats);
        for (size_t i = 1; i < repeats; i++) {
            const dicom_slice *slice = slices->pdata[start + i];
            double shift = vec3_length(vec3_minus(slice->position, first->position));
            if (shift > 0.25 * MIN(first->spacing[0], first->spacing[1]))
                return vf_fail(err, VF_EDATA,
                               "%s: images in one plane are %.4g mm apart, so they form no volume; "
                               "regrid=never gives them all as stored",
                               path, shift);
        }
    }
    return VF_OK;
}

/* Slices without positions are frames in a cine, and otherwise go by their time points. */
static size_t count_unplaced_volumes(const GPtrArray *slices)
{
    const dicom_slice *first = slices->pdata[0], *last = slices->pdata[slices->len - 1];
    if (first->instance->pace.is_cine)
        return slices->len;
    const double volumes = last->time_point - first->time_point + 1;
    if (!(volumes >= 1 && volumes <= slices->len) || slices->len % (size_t)volumes != 0)
        return 1;
    const size_t depth = slices->len / (size_t)volumes;
    for (size_t i = 0; i < slices->len; i++) {
        const size_t volume = i / depth;
        if (((dicom_slice *)slices->pdata[i])->time_point != first->time_point + (double)volume)
            return 1;
    }
    return (size_t)volumes;
}

vf_status dicom_stack_build(const vf_read_request *request, const GPtrArray *image,
                            dicom_stack *stack, vf_error **err)
{
    const char *path = request->path;
    const bool as_stored = request->regrid == VF_REGRID_NEVER;
    *stack = (dicom_stack){ .slices = g_ptr_array_copy((GPtrArray *)image, NULL, NULL) };
    GPtrArray *slices = stack->slices;
    VF_TRY(check_alike(path, slices, err));
    dicom_sort_by_number(slices);
    stack->placed = ((dicom_slice *)slices->pdata[0])->placed;
    stack->volumes = stack->placed ? 1 : count_unplaced_volumes(slices);
    stack->depth = slices->len / stack->volumes;
    if (!stack->placed)
        return VF_OK;

    dicom_sort_by_position(slices);
    const size_t dropped = as_stored ? 0 : dicom_drop_interrupted_volume(slices);
    if (dropped > 0)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s: slices are missing: the last volume has only %zu, as if the scan was "
                        "stopped, so only the volumes before it can be read",
                        path, dropped));
    const size_t repeats = dicom_count_repeats(slices, 0);
    vf_status status = check_repeats(path, slices, repeats, as_stored ? NULL : err);
    if (status != VF_OK)
        return as_stored ? VF_OK : status;
    stack->volumes = repeats;
    stack->depth = slices->len / repeats;
    return dicom_order_repeats(request, slices, &stack->volumes, err);
}

void dicom_stack_clear(dicom_stack *stack)
{
    if (stack->slices)
        g_ptr_array_unref(stack->slices);
}
