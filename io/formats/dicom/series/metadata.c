#include "io/formats/dicom/series/metadata.h"

#include "io/formats/dicom/dataset/metadata_number.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/objects/pet.h"

/* Volumes whose clock steps differ by less than this part are evenly spaced in time. */
static const double CLOCK_SLACK = 0.1;

/* `time` as seconds from `start`, both after midnight, also if a midnight lies between them. */
static double seconds_from(double start, double time)
{
    return remainder(time - start, SECONDS_PER_DAY);
}

static bool is_clock(dicom_quantity quantity)
{
    return quantity == DICOM_ACQUISITION_TIME || quantity == DICOM_TRIGGER_TIME ||
           quantity == DICOM_FRAME_REFERENCE_TIME;
}

/* The earliest reading of a clock. Any other value is NaN unless all slices agree on it. */
static double volume_value(const dicom_stack *stack, size_t volume, dicom_quantity quantity)
{
    double result = dicom_stack_slice(stack, volume, 0)->acquisition.values[quantity];
    for (size_t i = 1; i < stack->depth; i++) {
        double value = dicom_stack_slice(stack, volume, i)->acquisition.values[quantity];
        if (quantity == DICOM_ACQUISITION_TIME)
            result = seconds_from(result, value) < 0 ? value : result;
        else if (is_clock(quantity))
            result = fmin(result, value);
        else if (!(fabs(value - result) <= 1e-4 * fabs(result)))
            return NAN;
    }
    return result;
}

static double first_acquisition(const dicom_stack *stack)
{
    double first = volume_value(stack, 0, DICOM_ACQUISITION_TIME);
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        double time = volume_value(stack, volume, DICOM_ACQUISITION_TIME);
        first = seconds_from(first, time) < 0 ? time : first;
    }
    return first;
}

/* Seconds between volumes by one clock: 0 if it does not advance, NaN if it does so unevenly. */
static double clock_step(const dicom_stack *stack, dicom_quantity clock)
{
    double least = INFINITY, most = 0, total = 0;
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        double start = volume_value(stack, volume - 1, clock);
        double end = volume_value(stack, volume, clock);
        double step =
            clock == DICOM_ACQUISITION_TIME ? seconds_from(start, end) : (end - start) / 1000;
        if (!(step > 0))
            return 0;
        least = MIN(least, step);
        most = MAX(most, step);
        total += step;
    }
    double mean = total / (double)(stack->volumes - 1);
    return most - least <= 2 * CLOCK_SLACK * mean ? rint(mean * 1e6) / 1e6 : NAN;
}

static double time_step(const dicom_stack *stack, dicom_item *dataset)
{
    static const dicom_quantity clocks[] = { DICOM_FRAME_REFERENCE_TIME, DICOM_TRIGGER_TIME,
                                             DICOM_ACQUISITION_TIME };
    /* Volumes that differ in their echo are no time series, whatever their clocks say. */
    double first_echo = volume_value(stack, 0, DICOM_ECHO_TIME);
    for (size_t volume = 1; volume < stack->volumes; volume++)
        if (fabs(volume_value(stack, volume, DICOM_ECHO_TIME) - first_echo) > 0)
            return 0;

    double repetition = volume_value(stack, 0, DICOM_REPETITION_TIME) / 1000;
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++) {
        double step = clock_step(stack, clocks[i]);
        /* Clocks jitter; the repetition time that they confirm does not. */
        if (step != 0)
            return fabs(step - repetition) < 0.01 * step ? repetition : isnan(step) ? 0 : step;
    }
    double stated = dicom_number(dataset, TAG_TEMPORAL_RESOLUTION, 0) / 1000;
    if (stated > 0)
        return stated;
    /* An echo-planar scan takes one volume in each repetition. */
    return dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "EP") && repetition > 0 ? repetition : 0;
}

static void add_quantity(const dicom_stack *stack, dicom_quantity quantity, vf_source *source)
{
    const char *key = dicom_quantity_key(quantity);
    double first = volume_value(stack, 0, quantity);
    bool constant = true;
    for (size_t volume = 0; volume < stack->volumes; volume++)
        constant &= volume_value(stack, volume, quantity) == first;
    if (constant)
        dicom_metadata_set_number(source->metadata, key, first);
    for (size_t volume = 0; volume < stack->volumes && !constant; volume++)
        dicom_metadata_set_number(json_array_get(source->frame_metadata, volume), key,
                                  volume_value(stack, volume, quantity));
}

static void add_series_values(dicom_item *dataset, json_t *metadata)
{
    static const struct {
        const char *key;
        dicom_tag tag;
        bool is_number;
    } fields[] = {
        { "modality", TAG_MODALITY },
        { "series_description", TAG_SERIES_DESCRIPTION },
        { "series_number", TAG_SERIES_NUMBER, true },
        { "manufacturer", TAG_MANUFACTURER },
        { "field_strength", TAG_MAGNETIC_FIELD_STRENGTH, true },
        { "frame_time", TAG_FRAME_TIME, true },
        { "patient_weight", TAG_PATIENT_WEIGHT, true },
        { "patient_height", TAG_PATIENT_SIZE, true },
        { "units", TAG_UNITS },
        { "decay_correction", TAG_DECAY_CORRECTION },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *text = dicom_printable(dataset, fields[i].tag);
        if (fields[i].is_number)
            dicom_metadata_set_number(metadata, fields[i].key,
                                      dicom_number(dataset, fields[i].tag, NAN));
        else if (*text)
            json_object_set_new(metadata, fields[i].key, json_string(text));
    }
}

/* One slice that gives the patient away is enough. */
static void add_identifying_pixels(const dicom_stack *stack, json_t *metadata)
{
    bool text = false, face = false;
    for (guint i = 0; i < stack->slices->len; i++) {
        const dicom_instance *instance = ((dicom_slice *)stack->slices->pdata[i])->instance;
        text |= instance->shows_text;
        face |= instance->shows_face;
    }
    if (text)
        dicom_inherited_set(metadata, TAG_BURNED_IN_ANNOTATION, "YES");
    if (face)
        dicom_inherited_set(metadata, TAG_RECOGNIZABLE_VISUAL_FEATURES, "YES");
}

static unsigned pet_differences(const dicom_stack *stack)
{
    const dicom_pet_facts *first = &dicom_stack_slice(stack, 0, 0)->instance->pet;
    unsigned differences = 0;
    for (guint i = 1; i < stack->slices->len; i++) {
        const dicom_slice *slice = stack->slices->pdata[i];
        differences |= dicom_pet_differences(first, &slice->instance->pet);
    }
    return differences;
}

vf_status dicom_metadata_fill(const vf_read_request *request, const dicom_stack *stack,
                              vf_source *source, vf_error **err)
{
    /* What holds for the whole series is read from one file now, not from every file earlier. */
    const dicom_instance *first = dicom_stack_slice(stack, 0, 0)->instance;
    VF_AUTO(dicom_file) file = dicom_file_new();
    vf_status status = dicom_file_load(file, first->path, err);
    if (status != VF_OK) {
        vf_error_prefix(err, "%s: ", first->path);
        return status;
    }
    dicom_item *dataset = dicom_file_dataset(file);

    source->metadata = json_object();
    source->frame_metadata = json_array();
    for (size_t volume = 0; volume < stack->volumes; volume++)
        json_array_append_new(source->frame_metadata, json_object());
    add_series_values(dataset, source->metadata);
    for (dicom_quantity quantity = 0; quantity < DICOM_QUANTITIES; quantity++)
        add_quantity(stack, quantity, source);
    dicom_pet_describe(request, dataset, first_acquisition(stack), pet_differences(stack),
                       source->metadata);
    if (first->layout.colour == DICOM_GREY_INVERTED)
        json_object_set_new(source->metadata, "display_inverted", json_string("true"));
    if (!stack->placed)
        json_object_set_new(source->metadata, DICOM_UNPLACED_KEY, json_string("true"));
    if (!dicom_stack_slice(stack, 0, 0)->states_scale && request->given_spacings == 0)
        json_object_set_new(source->metadata, DICOM_UNSCALED_KEY, json_string("true"));
    dicom_inherited_store(dataset, source->metadata);
    add_identifying_pixels(stack, source->metadata);
    dicom_origin_store(dataset, source->metadata);

    if (stack->volumes > 1)
        source->frames = (vf_frames){ (int64_t)stack->volumes, time_step(stack, dataset) };
    return VF_OK;
}
