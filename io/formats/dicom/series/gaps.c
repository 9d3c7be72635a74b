#include "io/formats/dicom/series/gaps.h"

static bool is_multiple(double gap, double step)
{
    const double ratio = gap / step;
    return ratio > 1.5 && fabs(ratio - rint(ratio)) < 2 * DICOM_STEP_SLACK;
}

/*
 * The usual step around gap `at` if that gap plainly lacks slices, else 0. A wide step that goes
 * on is a part scanned with thicker slices; a lone one is a loss if it is a whole number of usual
 * steps, or far wider than its neighbours.
 */
static double step_by_neighbours(const dicom_steps *steps, size_t at)
{
    const double *all = steps->in_order, gap = all[at];
    if (at > 0 && dicom_steps_equal(all[at - 1], gap))
        return 0;
    size_t end = at + 1;
    while (end < steps->count && dicom_steps_equal(all[end], gap))
        end++;
    double before = at > 0 ? all[at - 1] : 0, after = end < steps->count ? all[end] : 0;
    if (end - at > (before > 0 && after > 0 ? 2 : 1))
        return 0;
    double usual =
        dicom_steps_equal(before, after) && before > 0 ? before : dicom_steps_median(steps);
    return is_multiple(gap, usual) || gap > 3 * MAX(usual, MAX(before, after)) ? usual : 0;
}

/* The same by the headers: both slices state the finest step, and lie several of them apart. */
static double step_by_headers(const dicom_stack *stack, const dicom_steps *steps, size_t at)
{
    const double finest = steps->sorted[0];
    for (size_t i = at; i <= at + 1; i++) {
        const dicom_slice *slice = dicom_stack_slice(stack, 0, i);
        if (!slice->states_step || !dicom_steps_equal(slice->spacing[2], finest))
            return 0;
    }
    return is_multiple(steps->in_order[at], finest) ? finest : 0;
}

static double number_step(const dicom_stack *stack, size_t at)
{
    return dicom_stack_slice(stack, 0, at + 1)->instance->number -
           dicom_stack_slice(stack, 0, at)->instance->number;
}

/* The least step of the Instance Numbers, or 0 unless they run one way along the stack. */
static double numbering_step(const dicom_stack *stack)
{
    double least = number_step(stack, 0);
    for (size_t at = 1; at + 1 < stack->depth && least != 0; at++) {
        const double step = number_step(stack, at);
        least = step * least <= 0 ? 0 : fabs(step) < fabs(least) ? step : least;
    }
    return least;
}

/* The same by the numbers: they skip some, and the gap is wide enough to have held those. */
static double step_by_numbers(const dicom_stack *stack, const dicom_steps *steps, size_t at,
                              double numbering)
{
    const double *all = steps->in_order, gap = all[at];
    const double parts = numbering != 0 ? number_step(stack, at) / numbering : 0;
    const double beside =
        MIN(at > 0 ? all[at - 1] : INFINITY, at + 1 < steps->count ? all[at + 1] : INFINITY);
    const bool widened = gap > beside && !dicom_steps_equal(gap, beside);
    return parts >= 2 && widened && parts - 1 < gap / steps->sorted[0] ? beside : 0;
}

vf_status dicom_check_steps(const vf_read_request *request, const dicom_stack *stack,
                            const dicom_steps *steps, vf_error **err)
{
    const double numbering = numbering_step(stack);
    for (size_t i = 0; i < steps->count; i++) {
        double usual = step_by_neighbours(steps, i);
        usual = usual > 0 ? usual : step_by_headers(stack, steps, i);
        usual = usual > 0 ? usual : step_by_numbers(stack, steps, i, numbering);
        if (usual == 0)
            continue;
        const dicom_slice *before = dicom_stack_slice(stack, 0, i);
        double height = vec3_dot(before->position, before->axes[2]), gap = steps->in_order[i];
        return VF_DOUBT(request, GAPS, err,
                        "%s: slices are missing: a gap of %.4g mm follows slice %zu of %zu (from "
                        "%.6g to %.6g mm along the normal), where the usual step is %.4g mm; "
                        "regrid=always interpolates across it, regrid=never gives the slices as "
                        "stored",
                        request->path, gap, i + 1, stack->depth, height, height + gap, usual);
    }
    return VF_OK;
}

static double volume_number(const dicom_stack *stack, size_t volume, bool by_time_point)
{
    const dicom_slice *first = dicom_stack_slice(stack, volume, 0);
    return by_time_point ? first->time_point : first->instance->number;
}

/* The volume after which a count that otherwise rises by `unit` skips whole units, or 0. */
static size_t volume_before_skip(const dicom_stack *stack, bool by_time_point, double unit)
{
    size_t found = 0, skips = 0, regular = 0;
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        const double units = (volume_number(stack, volume, by_time_point) -
                              volume_number(stack, volume - 1, by_time_point)) /
                             unit;
        if (units < 1 || units != rint(units))
            return 0;
        *(units == 1 ? &regular : &skips) += 1;
        found = found == 0 && units > 1 ? volume : found;
    }
    return regular >= skips ? found : 0;
}

/* Each echo or kind of image may have a range of Instance Numbers to itself. */
static size_t volume_before_gap(const dicom_stack *stack)
{
    const size_t by_time_point = volume_before_skip(stack, true, 1);
    if (by_time_point > 0)
        return by_time_point;
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    const dicom_slice *last = dicom_stack_slice(stack, stack->volumes - 1, 0);
    const double steps = (double)stack->volumes - 1;
    if (last->time_point - first->time_point == steps ||
        last->acquisition.number - first->acquisition.number == steps)
        return 0;
    const size_t files = MAX(stack->depth / first->instance->slices->len, 1);
    const size_t at = volume_before_skip(stack, false, (double)files);
    if (at == 0)
        return 0;
    const dicom_slice *before = dicom_stack_slice(stack, at - 1, 0);
    const dicom_slice *after = dicom_stack_slice(stack, at, 0);
    const bool other_echo = fabs(before->acquisition.values[DICOM_ECHO_TIME] -
                                 after->acquisition.values[DICOM_ECHO_TIME]) > 0;
    return other_echo || before->coordinates.component != after->coordinates.component ? 0 : at;
}

vf_status dicom_check_complete(const vf_read_request *request, const dicom_series *series,
                               const dicom_stack *stack, vf_error **err)
{
    const char *path = request->path;
    const dicom_instance *first = series->instances->pdata[0];
    if (series->lost)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s is empty or holds no DICOM, and may have been a slice; copy it again, "
                        "or move it away",
                        series->lost->path));
    if (first->parts > series->instances->len)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s: the image was split into %.0f files, and has only %u here", path,
                        first->parts, series->instances->len));
    if (stack->depth > 1 && first->slices_in_scan > (double)stack->depth &&
        request->regrid == VF_REGRID_AUTO)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s: slices are missing: the scan states %.0f, and has only %zu here", path,
                        first->slices_in_scan, stack->depth));
    const size_t volume = volume_before_gap(stack);
    if (volume > 0)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s: by their numbers, volumes are missing after volume %zu of %zu", path,
                        volume, stack->volumes));
    return VF_OK;
}
