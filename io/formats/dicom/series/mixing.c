#include "io/formats/dicom/series/mixing.h"

/* Neighbouring CT slices that are further apart in time come from two passes. */
static const double PASS_SECONDS = 5;

static double seconds_between(const dicom_slice *a, const dicom_slice *b)
{
    return fabs(dicom_seconds_between(&a->acquisition, &b->acquisition));
}

/* An MR scan may take its odd and even slices in two acquisitions, but then they do not overlap. */
static bool interrupts(const dicom_slice *before, const dicom_slice *slice,
                       const dicom_slice *after)
{
    const double number = before->acquisition.number, own = slice->acquisition.number;
    const bool numbered_apart = number == after->acquisition.number && fabs(own - number) > 0;
    if (g_str_equal(slice->instance->label.modality, "CT"))
        return numbered_apart || seconds_between(before, slice) >
                                     MAX(PASS_SECONDS, 4 * seconds_between(before, after));
    const double step = vec3_dot(vec3_minus(after->position, before->position), slice->axes[2]) / 2;
    return numbered_apart && (!slice->states_step || step < 0.75 * slice->spacing[2]);
}

static const char *mixture(const dicom_stack *stack, size_t volume)
{
    const dicom_slice *first = dicom_stack_slice(stack, volume, 0);
    for (size_t i = 1; i < stack->depth; i++) {
        const dicom_slice *slice = dicom_stack_slice(stack, volume, i);
        const char *difference =
            dicom_contrast_difference(&first->acquisition, &slice->acquisition);
        if (difference)
            return difference;
        if (i + 1 < stack->depth && interrupts(dicom_stack_slice(stack, volume, i - 1), slice,
                                               dicom_stack_slice(stack, volume, i + 1)))
            return "acquisition, in turns";
    }
    return NULL;
}

vf_status dicom_check_unmixed(const vf_read_request *request, const dicom_stack *stack,
                              vf_error **err)
{
    for (size_t volume = 0; volume < stack->volumes; volume++) {
        const char *difference = mixture(stack, volume);
        if (difference)
            return VF_DOUBT(request, ORDER, err,
                            "%s: the slices of one volume differ in their %s, so it would mix two "
                            "images; put the files of each in a folder of their own",
                            request->path, difference);
    }
    return VF_OK;
}
