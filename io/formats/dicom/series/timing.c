#include "io/formats/dicom/series/timing.h"

#include "io/formats/dicom/dataset/metadata_number.h"
#include "io/formats/dicom/series/keys.h"

/* Volumes within this part of a step of an even beat are evenly spaced in time. */
static const double BEAT_SLACK = 0.1;

/* A clock confirms the repetition time if their steps differ by less than this part. */
static const double REPETITION_SLACK = 0.01;

/* Stated steps within so many seconds of each other are one. */
static const double STATED_SLACK = 0.005;

double dicom_volume_value(const dicom_stack *stack, size_t volume, dicom_quantity quantity)
{
    double result = dicom_stack_slice(stack, volume, 0)->acquisition.values[quantity];
    for (size_t i = 1; i < stack->depth; i++) {
        double value = dicom_stack_slice(stack, volume, i)->acquisition.values[quantity];
        if (quantity == DICOM_ACQUISITION_TIME)
            result = remainder(value - result, SECONDS_PER_DAY) < 0 ? value : result;
        else if (quantity == DICOM_TRIGGER_TIME || quantity == DICOM_FRAME_REFERENCE_TIME)
            result = fmin(result, value);
        else if (!(fabs(value - result) <= 1e-4 * fabs(result)))
            return NAN;
    }
    return result;
}

/* Whether any of the keys from `first` to `last` differs between the volumes. */
static bool varies(const dicom_stack *stack, dicom_key first, dicom_key last)
{
    double start[DICOM_KEYS], keys[DICOM_KEYS];
    dicom_keys_of(dicom_stack_slice(stack, 0, 0), start);
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        dicom_keys_of(dicom_stack_slice(stack, volume, 0), keys);
        for (dicom_key key = first; key <= last; key++)
            if (fabs(keys[key] - start[key]) > dicom_key_slack(key, start[key]))
                return true;
    }
    return false;
}

typedef enum clock_kind { CINE, REFERENCE, TRIGGER, ACQUISITION, CLOCKS } clock_kind;

static double seconds_by(const dicom_stack *stack, size_t volume, clock_kind clock)
{
    if (clock == CINE)
        return dicom_stack_slice(stack, volume, 0)->cine_time;
    if (clock == REFERENCE)
        return dicom_volume_value(stack, volume, DICOM_FRAME_REFERENCE_TIME) / 1000;
    if (clock == TRIGGER)
        return dicom_volume_value(stack, volume, DICOM_TRIGGER_TIME) / 1000;
    const dicom_acquisition *start = &dicom_stack_slice(stack, 0, 0)->acquisition;
    double earliest = NAN;
    for (size_t i = 0; i < stack->depth; i++)
        earliest =
            fmin(earliest,
                 dicom_seconds_between(start, &dicom_stack_slice(stack, volume, i)->acquisition));
    return earliest;
}

static double to_microseconds(double seconds)
{
    return rint(seconds * 1e6) / 1e6;
}

/* Seconds since the first volume, by the first clock that advances and never goes back; or NULL. */
static double *read_times(const dicom_stack *stack)
{
    g_autofree double *times = g_new0(double, stack->volumes);
    for (clock_kind clock = 0; clock < CLOCKS; clock++) {
        const double start = seconds_by(stack, 0, clock);
        bool rises = true;
        for (size_t volume = 1; volume < stack->volumes && rises; volume++) {
            times[volume] = to_microseconds(seconds_by(stack, volume, clock) - start);
            rises = isfinite(times[volume]) && times[volume] >= times[volume - 1];
        }
        if (rises && times[stack->volumes - 1] > 0)
            return g_steal_pointer(&times);
    }
    return NULL;
}

/* Whether every `stride`-th volume is within `slack` seconds of where `step` puts it. */
static bool keeps_beat(const double *times, size_t count, size_t stride, double step, double slack)
{
    for (size_t volume = 0; volume < count; volume += stride)
        if (fabs(times[volume] - step * (double)volume) > slack)
            return false;
    return true;
}

static bool counts_whole_seconds(const double *times, size_t count)
{
    for (size_t volume = 0; volume < count; volume++)
        if (times[volume] != rint(times[volume]))
            return false;
    return true;
}

/* Where the user sets a delay for each volume, GE states the step that each one had. */
static bool states_uneven_steps(const dicom_stack *stack)
{
    const double last = dicom_stack_slice(stack, stack->volumes - 1, 0)->instance->pace.stated;
    for (size_t volume = 1; volume < stack->volumes; volume++)
        if (fabs(dicom_stack_slice(stack, volume, 0)->instance->pace.stated - last) > STATED_SLACK)
            return true;
    return false;
}

static double step_by_clock(const dicom_stack *stack, const double *times, double repetition)
{
    const size_t count = stack->volumes;
    if (dicom_stack_slice(stack, 0, 0)->instance->pace.is_echo_planar && repetition > 0 &&
        counts_whole_seconds(times, count) && keeps_beat(times, count, 1, repetition, 0.999))
        return repetition;
    /* Philips gives a control and its label one time, and they share the wait for the next pair. */
    size_t stride = 1;
    while (times[stride] == 0)
        stride++;
    if (stride > 1 && !varies(stack, DICOM_BY_LABEL, DICOM_BY_LABEL))
        return 0;
    const size_t last = (count - 1) / stride * stride;
    const double step = times[last] / (double)last;
    if (!keeps_beat(times, count, stride, step, BEAT_SLACK * step))
        return 0;
    /* Clocks jitter; the repetition time that they confirm does not. */
    if (fabs(step - repetition) < REPETITION_SLACK * step)
        return repetition;
    return states_uneven_steps(stack) ? 0 : to_microseconds(step);
}

static double time_step(const dicom_stack *stack, const double *times)
{
    const dicom_instance *first = dicom_stack_slice(stack, 0, 0)->instance;
    const double stated = dicom_volume_value(stack, 0, DICOM_REPETITION_TIME) / 1000;
    const double repetition = stated > 0 ? to_microseconds(stated + first->pace.pause) : 0;
    /* Tools for diffusion expect the repetition time there, however many averages were taken. */
    if (repetition > 0 && varies(stack, DICOM_BY_B_VALUE, DICOM_KEYS - 1))
        return repetition;
    if (times)
        return step_by_clock(stack, times, repetition);
    /* An echo-planar scan takes one volume in each repetition. */
    if (first->pace.is_echo_planar && repetition > 0 && !first->is_own)
        return repetition;
    return MAX(first->pace.stated, 0);
}

void dicom_timing_fill(const dicom_stack *stack, vf_source *source)
{
    if (stack->volumes == 1)
        return;
    source->frames = (vf_frames){ .count = (int64_t)stack->volumes };
    /* Components and echoes are no time series, whatever their clocks say. */
    if (varies(stack, DICOM_BY_COMPONENT, DICOM_BY_ECHO))
        return;
    g_autofree double *times = read_times(stack);
    source->frames.seconds = time_step(stack, times);
    json_auto_t *listed = json_array();
    for (size_t volume = 0; times && volume < stack->volumes; volume++) {
        dicom_metadata_set_number(json_array_get(source->frame_metadata, volume), "time",
                                  times[volume]);
        json_array_append_new(listed, json_real(times[volume]));
    }
    if (times && source->frames.seconds == 0)
        json_object_set(source->details, "frame_times", listed);
}
