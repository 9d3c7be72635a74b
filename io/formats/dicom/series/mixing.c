#include "io/formats/dicom/series/mixing.h"

#include "io/formats/dicom/series/keys.h"

/* Neighbouring CT slices that are further apart in time come from two passes. */
static const double PASS_SECONDS = 5;

/* How far to look for the next slice of an acquisition. */
enum { MOST_TURNS = 64 };

static double seconds_between(const dicom_slice *a, const dicom_slice *b)
{
    return fabs(dicom_seconds_between(&a->acquisition, &b->acquisition));
}

static bool is_ct(const dicom_slice *slice)
{
    return g_str_equal(slice->instance->label.modality, "CT");
}

static bool are_of_two_passes(const dicom_slice *a, const dicom_slice *b)
{
    return fabs(a->acquisition.number - b->acquisition.number) > 0 ||
           (is_ct(a) && seconds_between(a, b) > PASS_SECONDS);
}

/*
 * Whether the acquisition of `before`, which `slice` interrupts, goes on `turns` slices further, in
 * `after`. An MR scan may take its slices in turns, but then they do not overlap.
 */
static bool resumes(const dicom_slice *before, const dicom_slice *slice, const dicom_slice *after,
                    size_t turns)
{
    const double number = before->acquisition.number, own = slice->acquisition.number;
    const bool numbered_apart = number == after->acquisition.number && fabs(own - number) > 0;
    const double length = vec3_dot(vec3_minus(after->position, before->position), slice->axes[2]);
    const bool overlap = !slice->states_step || length < 0.75 * slice->spacing[2] * (double)turns;
    if (!is_ct(slice))
        return numbered_apart && overlap;
    const bool timed_apart =
        seconds_between(before, slice) > MAX(PASS_SECONDS, 4 * seconds_between(before, after));
    return (numbered_apart || timed_apart) && (turns == 2 || overlap);
}

bool dicom_take_turns(void *const *slices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t turns = 2; turns <= MOST_TURNS && i + turns < count; turns++) {
            if (!are_of_two_passes(slices[i + turns - 2], slices[i + turns - 1]))
                break;
            if (resumes(slices[i], slices[i + 1], slices[i + turns], turns))
                return true;
        }
    return false;
}

/* The name of what makes two slices parts of different volumes, or NULL. */
static const char *difference_between(const dicom_slice *a, const dicom_slice *b)
{
    static const char *const names[DICOM_KEYS] = {
        [DICOM_BY_COMPONENT] = "kind, such as magnitude and phase",
        [DICOM_BY_ECHO_TIME] = "echo_time",
        [DICOM_BY_LABEL] = "labelling",
        [DICOM_BY_B_VALUE] = "b_value",
        [DICOM_BY_GRADIENT] = "gradient",
        [DICOM_BY_GRADIENT + 1] = "gradient",
        [DICOM_BY_GRADIENT + 2] = "gradient",
    };
    double left[DICOM_KEYS], right[DICOM_KEYS];
    dicom_keys_of(a, left);
    dicom_keys_of(b, right);
    for (dicom_key key = 0; key < DICOM_KEYS; key++) {
        /* A scanner that corrects for motion turns the gradient a little from slice to slice. */
        const double slack = key >= DICOM_BY_GRADIENT ? 0.1 : dicom_key_slack(key, left[key]);
        if (names[key] && fabs(left[key] - right[key]) > slack)
            return names[key];
    }
    return NULL;
}

static const char *mixture(const dicom_stack *stack, size_t volume)
{
    const dicom_slice *first = dicom_stack_slice(stack, volume, 0);
    for (size_t i = 1; i < stack->depth; i++) {
        const dicom_slice *slice = dicom_stack_slice(stack, volume, i);
        const char *difference = difference_between(first, slice);
        if (difference)
            return difference;
    }
    const bool in_turns =
        dicom_take_turns(stack->slices->pdata + volume * stack->depth, stack->depth);
    return in_turns ? "acquisition, in turns" : NULL;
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
