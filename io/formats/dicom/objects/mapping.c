#include "io/formats/dicom/objects/mapping.h"

enum { MOST_ENTRIES = 1 << 16 };

static bool is_grey(const dicom_layout *layout)
{
    return layout->colour == DICOM_GREY || layout->colour == DICOM_GREY_INVERTED;
}

/* For an attribute that is read as US or SS, whichever the samples are. */
static int32_t as_sample(const dicom_layout *layout, double value)
{
    const uint16_t bits = lrint(value);
    return layout->is_signed ? (int16_t)bits : bits;
}

vf_status dicom_table_read(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    dicom_item *item = dicom_next_item(dataset, TAG_MODALITY_LUT_SEQUENCE, NULL);
    const dicom_layout *layout = &instance->layout;
    if (!item || !is_grey(layout) || layout->is_float)
        return VF_OK;
    double descriptor[3];
    size_t size = 0;
    const uint8_t *bytes = dicom_bytes(item, TAG_LUT_DATA, &size);
    if (!dicom_numbers(item, TAG_LUT_DESCRIPTOR, descriptor, 3))
        return VF_OK;
    const uint16_t stated_count = lrint(descriptor[0]);
    const size_t count = stated_count ? stated_count : MOST_ENTRIES;
    /* Entries of 8 bits are found both packed and one to a word. */
    const size_t unit = descriptor[2] == 8 && size < 2 * count ? 1 : 2;
    if (size < count * unit)
        return vf_fail(err, VF_EFORMAT, "its modality lookup table is damaged");

    dicom_table *table = instance->table = g_malloc(sizeof *table + count * sizeof(uint16_t));
    table->first = as_sample(layout, descriptor[1]);
    table->count = (int32_t)count;
    for (size_t i = 0; i < count; i++)
        table->entries[i] = unit == 1 ? bytes[i] : bytes[2 * i] | bytes[2 * i + 1] << 8;
    return VF_OK;
}

static vf_status read_coefficient(const dicom_frame_scope *scope, dicom_tag tag, double *value,
                                  vf_error **err)
{
    dicom_item *item = dicom_frame_item(scope, TAG_VALUE_TRANSFORMATION_SEQUENCE, tag);
    g_autofree char *stated = dicom_text(item, tag);
    if (stated && !dicom_numbers(item, tag, value, 1))
        return vf_fail(err, VF_EFORMAT, "its rescale slope or intercept is not a number");
    return VF_OK;
}

static vf_status read_rescale(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    /* Dose Grid Scaling alone gives a dose (PS3.3 C.8.8.3). Some files repeat it as a slope. */
    g_autofree char *dose_scaling = dicom_text(scope->dataset, TAG_DOSE_GRID_SCALING);
    if (dose_scaling)
        return read_coefficient(scope, TAG_DOSE_GRID_SCALING, &slice->slope, err);
    VF_TRY(read_coefficient(scope, TAG_RESCALE_SLOPE, &slice->slope, err));
    return read_coefficient(scope, TAG_RESCALE_INTERCEPT, &slice->intercept, err);
}

/* Only for values that have no unit yet. Beside PET's Units or a CT's, a mapping is a second one.
 */
static void read_real_world(const dicom_frame_scope *scope, dicom_slice *slice)
{
    dicom_item *holders[] = { scope->own_groups, scope->shared_groups, scope->dataset };
    dicom_item *holder = NULL, *item = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(holders) && !item; i++)
        item = dicom_next_item(holder = holders[i], TAG_REAL_WORLD_MAPPING_SEQUENCE, NULL);
    dicom_item *rescale =
        dicom_frame_item(scope, TAG_VALUE_TRANSFORMATION_SEQUENCE, TAG_RESCALE_SLOPE);
    if (!item || slice->instance->holds_labels || dicom_has(scope->dataset, TAG_UNITS) ||
        (dicom_has_value(scope->dataset, TAG_MODALITY, "CT") &&
         dicom_has(rescale, TAG_RESCALE_SLOPE)))
        return;
    const double slope = dicom_number(item, TAG_REAL_WORLD_SLOPE, NAN);
    const double intercept = dicom_number(item, TAG_REAL_WORLD_INTERCEPT, 0);
    for (; item; item = dicom_next_item(holder, TAG_REAL_WORLD_MAPPING_SEQUENCE, item))
        slice->unmapped |= dicom_number(item, TAG_REAL_WORLD_SLOPE, NAN) != slope ||
                           dicom_number(item, TAG_REAL_WORLD_INTERCEPT, 0) != intercept;
    if (!slice->unmapped) {
        slice->slope = slope;
        slice->intercept = intercept;
    }
}

static void read_padding(dicom_item *dataset, dicom_slice *slice)
{
    const dicom_instance *instance = slice->instance;
    const double value = dicom_number(dataset, TAG_PIXEL_PADDING_VALUE, NAN);
    if (isnan(value) || instance->layout.is_float)
        return;
    double ends[2] = { value, dicom_number(dataset, TAG_PIXEL_PADDING_RANGE_LIMIT, value) };
    for (int i = 0; i < 2; i++) {
        const int32_t stored = as_sample(&instance->layout, ends[i]);
        ends[i] = instance->table ? dicom_table_look_up(instance->table, stored)
                                  : stored * slice->slope + slice->intercept;
    }
    slice->padding = (dicom_range){ MIN(ends[0], ends[1]), MAX(ends[0], ends[1]) };
}

vf_status dicom_mapping_read(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    const dicom_instance *instance = slice->instance;
    slice->slope = 1;
    slice->intercept = 0;
    slice->unmapped = false;
    slice->padding = (dicom_range){ NAN, NAN };
    if (!is_grey(&instance->layout))
        return VF_OK;

    /* A table takes the place of a rescale (PS3.3 C.11.1). */
    if (!instance->table) {
        VF_TRY(read_rescale(scope, slice, err));
        if (slice->slope == 1 && slice->intercept == 0)
            read_real_world(scope, slice);
        slice->unmapped |= dicom_next_item(scope->dataset, TAG_MODALITY_LUT_SEQUENCE, NULL) != NULL;
    }
    read_padding(scope->dataset, slice);
    return VF_OK;
}
