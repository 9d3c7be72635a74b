#include "io/formats/dicom/series/metadata.h"

#include "io/formats/dicom/dataset/metadata_number.h"
#include "io/formats/dicom/objects/dose.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/objects/pet.h"
#include "io/formats/dicom/objects/planes.h"
#include "io/formats/dicom/series/mr_metadata.h"
#include "io/formats/dicom/series/timing.h"

/* `time` as seconds from `start`, both after midnight, also if a midnight lies between them. */
static double seconds_from(double start, double time)
{
    return remainder(time - start, SECONDS_PER_DAY);
}

static double first_acquisition(const dicom_stack *stack)
{
    double first = dicom_volume_value(stack, 0, DICOM_ACQUISITION_TIME);
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        double time = dicom_volume_value(stack, volume, DICOM_ACQUISITION_TIME);
        first = seconds_from(first, time) < 0 ? time : first;
    }
    return first;
}

static void add_quantity(const dicom_stack *stack, dicom_quantity quantity, vf_source *source)
{
    const char *key = dicom_quantity_key(quantity);
    double first = dicom_volume_value(stack, 0, quantity);
    bool constant = true;
    for (size_t volume = 0; volume < stack->volumes; volume++)
        constant &= dicom_volume_value(stack, volume, quantity) == first;
    if (constant)
        dicom_metadata_set_number(source->metadata, key, first);
    for (size_t volume = 0; volume < stack->volumes && !constant; volume++)
        dicom_metadata_set_number(json_array_get(source->frame_metadata, volume), key,
                                  dicom_volume_value(stack, volume, quantity));
}

/* Of an image that has several, or one other than the magnitude. */
static void add_components(const dicom_stack *stack, vf_source *source)
{
    if (dicom_stack_slice(stack, stack->volumes - 1, 0)->coordinates.component == 0)
        return;
    for (size_t volume = 0; volume < stack->volumes; volume++) {
        const int component = dicom_stack_slice(stack, volume, 0)->coordinates.component;
        json_object_set_new(json_array_get(source->frame_metadata, volume), "component",
                            json_string(dicom_component_name(component)));
    }
}

void dicom_metadata_of_series(dicom_item *dataset, json_t *metadata)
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

static void add_planes(const dicom_stack *stack, dicom_fit fit, dicom_item *dataset,
                       vf_source *source)
{
    dicom_slice *const *slices = (dicom_slice *const *)stack->slices->pdata;
    dicom_planes_store(dataset, slices, &source->shape.grid, stack->depth, fit, source->metadata);
    for (size_t volume = 1; volume < stack->volumes; volume++)
        dicom_planes_store_images(slices + volume * stack->depth, stack->depth,
                                  json_array_get(source->frame_metadata, volume));
}

vf_status dicom_metadata_fill(const vf_read_request *request, const dicom_stack *stack,
                              dicom_fit fit, vf_source *source, vf_error **err)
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
    dicom_metadata_of_series(dataset, source->metadata);
    for (dicom_quantity quantity = 0; quantity < DICOM_QUANTITIES; quantity++)
        add_quantity(stack, quantity, source);
    add_components(stack, source);
    dicom_pet_describe(request, dataset, first_acquisition(stack), pet_differences(stack),
                       source->metadata);
    if (first->layout.colour == DICOM_GREY_INVERTED)
        json_object_set_new(source->metadata, "display_inverted", json_string("true"));
    if (!stack->placed)
        json_object_set_new(source->metadata, DICOM_UNPLACED_KEY, json_string("true"));
    if (!dicom_stack_slice(stack, 0, 0)->states_scale && request->given_spacings == 0)
        json_object_set_new(source->metadata, DICOM_UNSCALED_KEY, json_string("true"));
    dicom_mr_describe(stack, dataset, source);
    dicom_dose_store(dataset, source->metadata);
    dicom_inherited_store(dataset, source->metadata);
    add_identifying_pixels(stack, source->metadata);
    dicom_origin_store(dataset, source->metadata);
    add_planes(stack, fit, dataset, source);
    return VF_OK;
}
