#include "io/formats/dicom/objects/pace.h"

#include "io/formats/dicom/mr/mr_tags.h"
#include "io/formats/dicom/mr/vendor.h"

/* Philips' older files call echo-planar scans gradient echo. No other one repeats so slowly. */
static const double SLOWEST_GRADIENT_ECHO_MS = 300;

static bool is_echo_planar(dicom_item *dataset, dicom_vendor vendor)
{
    return dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "EP") ||
           dicom_has_value(dataset, MR_TAG_ECHO_PLANAR, "YES") ||
           (vendor == DICOM_PHILIPS && dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "GR") &&
            dicom_number(dataset, TAG_REPETITION_TIME, 0) > SLOWEST_GRADIENT_ECHO_MS);
}

static double frame_seconds(dicom_item *dataset)
{
    const double stated = dicom_number(dataset, TAG_FRAME_TIME, 0);
    const double rate = dicom_number(dataset, TAG_CINE_RATE, 0);
    return stated > 0 ? stated / 1000 : rate > 0 ? 1 / rate : 0;
}

/* Tomograms of the eye or by ultrasound may state how fast to play their slices. */
static bool is_cine(dicom_item *dataset, const dicom_instance *instance)
{
    const dicom_slice *first = &g_array_index(instance->slices, dicom_slice, 0);
    const char *modality = instance->label.modality;
    if (instance->layout.frames == 1 || first->placed || instance->is_tomogram ||
        g_strcmp0(modality, "OPT") == 0 || dicom_has(dataset, TAG_VOLUME_TO_TRANSDUCER_MATRIX))
        return false;
    if (frame_seconds(dataset) > 0 || dicom_has(dataset, TAG_FRAME_TIME_VECTOR) ||
        dicom_has(dataset, TAG_TIME_SLICE_VECTOR) || dicom_has(dataset, TAG_TIME_SLOT_VECTOR))
        return true;
    static const char *const filmed[] = { "US", "IVUS", "XA", "RF", "ES", NULL };
    return modality && g_strv_contains(filmed, modality) && !first->states_step;
}

/* The vector has the milliseconds since the frame before, so its first value is 0. */
static void time_frames(dicom_item *dataset, GArray *slices)
{
    g_autofree double *steps = g_new(double, slices->len);
    const bool listed = dicom_numbers(dataset, TAG_FRAME_TIME_VECTOR, steps, slices->len);
    const double usual = frame_seconds(dataset);
    double time = 0;
    for (guint i = 1; i < slices->len; i++) {
        time += listed ? steps[i] / 1000 : usual;
        g_array_index(slices, dicom_slice, i).cine_time = time;
    }
}

void dicom_pace_read(dicom_item *dataset, dicom_instance *instance)
{
    const dicom_vendor vendor = dicom_vendor_of(dataset);
    dicom_pace *pace = &instance->pace;
    pace->stated = dicom_number(dataset, TAG_TEMPORAL_RESOLUTION, 0) / 1000;
    pace->is_echo_planar = is_echo_planar(dataset, vendor);
    /* GE leaves the delay after each volume out of the repetition time. */
    const dicom_private delay = { 0x0043, "GEMS_PARM_01", 0x7C, DICOM_AS_FLOAT };
    if (vendor == DICOM_GE && pace->is_echo_planar)
        pace->pause = fmax(dicom_vendor_number(dataset, delay), 0);
    pace->is_cine = is_cine(dataset, instance);
    if (pace->is_cine)
        time_frames(dataset, instance->slices);
}
