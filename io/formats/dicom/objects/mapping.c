#include "io/formats/dicom/objects/mapping.h"

#include "io/formats/dicom/objects/philips_scale.h"

enum { MOST_ENTRIES = 1 << 16 };
enum {
    TAG_REAL_WORLD_LAST_MAPPED = 0x00409211,
    TAG_REAL_WORLD_LUT_DATA = 0x00409212,
    TAG_REAL_WORLD_FIRST_MAPPED = 0x00409216,
};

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

static vf_status read_modality_table(dicom_item *dataset, dicom_instance *instance, vf_error **err)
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

/*
 * What holds the frame's real-world mappings. NULL also if its values have a unit already: beside
 * PET's Units or a CT's, a mapping is a second one.
 */
static dicom_item *find_mappings(const dicom_frame_scope *scope, const dicom_instance *instance)
{
    dicom_item *rescale =
        dicom_frame_item(scope, TAG_VALUE_TRANSFORMATION_SEQUENCE, TAG_RESCALE_SLOPE);
    if (instance->holds_labels || dicom_has(scope->dataset, TAG_UNITS) ||
        (dicom_has_value(scope->dataset, TAG_MODALITY, "CT") &&
         dicom_has(rescale, TAG_RESCALE_SLOPE)))
        return NULL;
    dicom_item *holders[] = { scope->own_groups, scope->shared_groups, scope->dataset };
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++)
        if (dicom_next_item(holders[i], TAG_REAL_WORLD_MAPPING_SEQUENCE, NULL))
            return holders[i];
    return NULL;
}

/* Only the one table of a whole file. Any other leaves its slices unmapped. */
static void read_real_table(dicom_item *dataset, dicom_instance *instance)
{
    const dicom_layout *layout = &instance->layout;
    const dicom_frame_scope scope = dicom_first_frame(dataset);
    dicom_item *holder = find_mappings(&scope, instance);
    dicom_item *item = dicom_next_item(holder, TAG_REAL_WORLD_MAPPING_SEQUENCE, NULL);
    dicom_slice rescaled = { .slope = 1 };
    double first = 0, last = 0;
    if (!dicom_has(item, TAG_REAL_WORLD_LUT_DATA) || !is_grey(layout) || layout->is_float ||
        layout->bits_stored > 16 || (holder == scope.own_groups && layout->frames > 1) ||
        dicom_next_item(holder, TAG_REAL_WORLD_MAPPING_SEQUENCE, item) ||
        read_rescale(&scope, &rescaled, NULL) != VF_OK || rescaled.slope != 1 ||
        rescaled.intercept != 0 || !dicom_numbers(item, TAG_REAL_WORLD_FIRST_MAPPED, &first, 1) ||
        !dicom_numbers(item, TAG_REAL_WORLD_LAST_MAPPED, &last, 1))
        return;
    const int32_t count = as_sample(layout, last) - as_sample(layout, first) + 1;
    if (count < 1)
        return;
    g_autofree dicom_real_table *table = g_malloc(sizeof *table + count * sizeof(double));
    table->first = as_sample(layout, first);
    table->count = count;
    if (dicom_numbers(item, TAG_REAL_WORLD_LUT_DATA, table->entries, count))
        instance->real_table = g_steal_pointer(&table);
}

vf_status dicom_table_read(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    VF_TRY(read_modality_table(dataset, instance, err));
    if (!instance->table)
        read_real_table(dataset, instance);
    return VF_OK;
}

static void read_real_world(const dicom_frame_scope *scope, dicom_slice *slice)
{
    dicom_item *holder = find_mappings(scope, slice->instance);
    dicom_item *item = dicom_next_item(holder, TAG_REAL_WORLD_MAPPING_SEQUENCE, NULL);
    if (!item)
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
        if (instance->real_table)
            ends[i] = dicom_real_table_look_up(instance->real_table, stored);
        else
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
    if (!instance->table && !instance->real_table) {
        VF_TRY(read_rescale(scope, slice, err));
        if (slice->slope == 1 && slice->intercept == 0)
            read_real_world(scope, slice);
        slice->unmapped |= dicom_next_item(scope->dataset, TAG_MODALITY_LUT_SEQUENCE, NULL) != NULL;
    }
    slice->scale_slope = dicom_philips_scale_slope(scope);
    read_padding(scope->dataset, slice);
    return VF_OK;
}
