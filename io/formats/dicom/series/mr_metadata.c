#include "io/formats/dicom/series/mr_metadata.h"

#include "core/data/directions.h"
#include "io/formats/dicom/mr/encoding.h"
#include "io/mr/sidecar_keys.h"

/* The slices of a volume have one gradient if theirs agree within 2 degrees. */
static const double LEAST_COSINE = 0.9994;

/* Slices count as evenly spaced up to this part of a step. */
static const double STEP_SLACK = 0.02;

static void set_vector(json_t *metadata, const char *key, vec3 vector)
{
    vf_metadata_set_numbers(metadata, key, (double[]){ vector.x, vector.y, vector.z }, 3);
}

static vec3 gradient_of(const dicom_slice *slice)
{
    const double *gradient = slice->acquisition.gradient;
    return (vec3){ gradient[0], gradient[1], gradient[2] };
}

static bool has_one_gradient(const dicom_stack *stack, size_t volume)
{
    const dicom_slice *first = dicom_stack_slice(stack, volume, 0);
    if (!(first->acquisition.values[DICOM_B_VALUE] > VF_MOST_UNWEIGHTED_B))
        return true;
    for (size_t i = 1; i < stack->depth; i++) {
        const vec3 a = gradient_of(first), b = gradient_of(dicom_stack_slice(stack, volume, i));
        if (vec3_length(a) + vec3_length(b) > 0 && fabs(vec3_dot(a, b)) < LEAST_COSINE)
            return false;
    }
    return true;
}

/* The imaging gradients add a little to each slice's b-value, so the first stands for all. */
static void add_weightings(const dicom_stack *stack, vf_source *source)
{
    bool is_weighted = false;
    for (size_t volume = 0; volume < stack->volumes; volume++) {
        if (!has_one_gradient(stack, volume))
            return; /* the user has accepted a doubt of the order */
        is_weighted |= dicom_stack_slice(stack, volume, 0)->acquisition.values[DICOM_B_VALUE] > 0;
    }
    for (size_t volume = 0; is_weighted && volume < stack->volumes; volume++) {
        const dicom_slice *slice = dicom_stack_slice(stack, volume, 0);
        json_t *metadata = json_array_get(source->frame_metadata, volume);
        const double b_value = fmax(slice->acquisition.values[DICOM_B_VALUE], 0);
        vf_metadata_set_numbers(metadata, VF_B_VALUE_KEY, &b_value, 1);
        set_vector(metadata, VF_GRADIENT_KEY, gradient_of(slice));
    }
}

static void add_phase_encoding(const dicom_slice *slice, dicom_item *dataset, json_t *metadata)
{
    dicom_frame_scope scope = dicom_first_frame(dataset);
    for (int frame = 0; frame < slice->frame && scope.own_groups; frame++)
        scope.own_groups =
            dicom_next_item(dataset, TAG_PER_FRAME_GROUPS_SEQUENCE, scope.own_groups);
    const dicom_phase_encoding found = dicom_phase_encoding_read(&scope);
    if (found.axis < 0)
        return;
    set_vector(metadata, found.sign ? VF_PHASE_DIRECTION_KEY : VF_PHASE_AXIS_KEY,
               vec3_move((vec3){ 0 }, slice->axes[found.axis], found.sign < 0 ? -1 : 1));
    const double distortion = found.pixels_hertz * slice->spacing[found.axis];
    if (distortion > 0 && isfinite(distortion))
        vf_metadata_set_numbers(metadata, VF_DISTORTION_KEY, &distortion, 1);
}

static bool read_tile_times(const dicom_stack *stack, size_t volume, double *times)
{
    const dicom_instance *instance = dicom_stack_slice(stack, volume, 0)->instance;
    const size_t tiles = instance->slices->len;
    g_autofree double *stated = g_new(double, tiles);
    VF_AUTO(dicom_file) file = dicom_file_new();
    if (dicom_file_load(file, instance->path, NULL) != VF_OK ||
        !dicom_tile_times_read(dicom_file_dataset(file), stated, tiles))
        return false;
    for (size_t i = 0; i < stack->depth; i++) {
        const dicom_slice *tile = dicom_stack_slice(stack, volume, i);
        const size_t across = (size_t)(instance->layout.columns / tile->columns);
        const size_t index =
            (size_t)(tile->top / tile->rows) * across + (size_t)(tile->left / tile->columns);
        if (tile->instance != instance || index >= tiles)
            return false;
        times[i] = stated[index];
    }
    return true;
}

/* Counts the times from the earliest. False unless they differ, and fit into one repetition. */
static bool settle_times(double *times, size_t count, double repetition)
{
    double earliest = INFINITY, latest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(times[i]))
            return false;
        earliest = fmin(earliest, times[i]);
    }
    for (size_t i = 0; i < count; i++) {
        times[i] = round((times[i] - earliest) * 1e6) / 1e6;
        latest = fmax(latest, times[i]);
    }
    return latest > 0 && latest < repetition;
}

/* GE and Siemens' multiband scans state wrong times in their first volume. */
static bool find_slice_times(const dicom_stack *stack, double *times)
{
    const size_t volume = stack->volumes > 1 ? 1 : 0;
    const dicom_slice *first = dicom_stack_slice(stack, volume, 0);
    const double repetition = first->acquisition.values[DICOM_REPETITION_TIME] / 1000;
    if (first->columns < first->instance->layout.columns)
        return read_tile_times(stack, volume, times) &&
               settle_times(times, stack->depth, repetition);

    for (size_t i = 0; i < stack->depth; i++) {
        const dicom_slice *slice = dicom_stack_slice(stack, volume, i);
        const double clock = slice->acquisition.slice_clock;
        times[i] = isnan(clock) ? slice->coordinates.timer : clock;
    }
    if (settle_times(times, stack->depth, repetition))
        return true;
    /* GE's multiphase scans have each slice's time as its Trigger Time. */
    for (size_t i = 0; i < stack->depth; i++)
        times[i] =
            dicom_stack_slice(stack, volume, i)->acquisition.values[DICOM_TRIGGER_TIME] / 1000;
    if (first->instance->pace.is_echo_planar && settle_times(times, stack->depth, repetition))
        return true;
    /* A clock that has only whole seconds says nothing of slices. */
    bool has_fractions = false;
    for (size_t i = 0; i < stack->depth; i++) {
        times[i] = dicom_seconds_between(&first->acquisition,
                                         &dicom_stack_slice(stack, volume, i)->acquisition);
        has_fractions |= fabs(times[i] - round(times[i])) > 1e-4;
    }
    return has_fractions && settle_times(times, stack->depth, repetition);
}

static void add_slice_times(const dicom_stack *stack, json_t *metadata)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    if (stack->depth < 2)
        return;
    const double step = dicom_stack_offset(stack, stack->depth - 1).z / (double)(stack->depth - 1);
    for (size_t i = 0; i < stack->depth; i++)
        if (!(fabs(dicom_stack_offset(stack, i).z / step - (double)i) < STEP_SLACK))
            return;
    g_autofree double *times = g_new(double, stack->depth);
    if (!find_slice_times(stack, times))
        return;
    const vec3 normal = vec3_move((vec3){ 0 }, first->axes[2], 1 / step);
    const double planes[] = { normal.x, normal.y, normal.z, -vec3_dot(normal, first->position) };
    vf_metadata_set_numbers(metadata, VF_SLICE_TIMES_KEY, times, stack->depth);
    vf_metadata_set_numbers(metadata, VF_SLICE_PLANES_KEY, planes, 4);
}

void dicom_mr_describe(const dicom_stack *stack, dicom_item *dataset, vf_source *source)
{
    add_weightings(stack, source);
    if (!stack->placed || !dicom_has_value(dataset, TAG_MODALITY, "MR"))
        return;
    add_phase_encoding(dicom_stack_slice(stack, 0, 0), dataset, source->metadata);
    if (!dicom_has_value(dataset, TAG_MR_ACQUISITION_TYPE, "3D"))
        add_slice_times(stack, source->metadata);
}
