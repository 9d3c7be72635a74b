#include "io/formats/dicom/objects/acquisition.h"

#include "io/formats/dicom/mr/diffusion.h"
#include "io/formats/dicom/mr/encoding.h"

#include <math.h>

/* Enhanced files keep a value in a functional group, often under another tag. */
static const struct {
    const char *key;
    dicom_tag tag, group, enhanced_tag;
} quantities[DICOM_QUANTITIES] = {
    [DICOM_ECHO_TIME] = { "echo_time", TAG_ECHO_TIME, TAG_MR_ECHO_SEQUENCE,
                          TAG_EFFECTIVE_ECHO_TIME },
    [DICOM_REPETITION_TIME] = { "repetition_time", TAG_REPETITION_TIME, TAG_MR_TIMING_SEQUENCE,
                                TAG_REPETITION_TIME },
    [DICOM_INVERSION_TIME] = { "inversion_time", TAG_INVERSION_TIME, TAG_MR_MODIFIER_SEQUENCE,
                               TAG_INVERSION_TIMES },
    [DICOM_FLIP_ANGLE] = { "flip_angle", TAG_FLIP_ANGLE, TAG_MR_TIMING_SEQUENCE, TAG_FLIP_ANGLE },
    [DICOM_B_VALUE] = { "b_value", TAG_B_VALUE, TAG_MR_DIFFUSION_SEQUENCE, TAG_B_VALUE },
    [DICOM_TRIGGER_TIME] = { "trigger_time", TAG_TRIGGER_TIME, TAG_CARDIAC_SYNCHRONIZATION_SEQUENCE,
                             TAG_NOMINAL_CARDIAC_TRIGGER_DELAY },
    [DICOM_KVP] = { "kvp", TAG_KVP, TAG_CT_X_RAY_DETAILS_SEQUENCE, TAG_KVP },
    [DICOM_FRAME_DURATION] = { "frame_duration", TAG_ACTUAL_FRAME_DURATION,
                               TAG_FRAME_CONTENT_SEQUENCE, TAG_FRAME_ACQUISITION_DURATION },
    [DICOM_FRAME_REFERENCE_TIME] = { "frame_reference_time", TAG_FRAME_REFERENCE_TIME },
    [DICOM_DECAY_FACTOR] = { "decay_factor", TAG_DECAY_FACTOR, TAG_PET_CORRECTION_FACTORS_SEQUENCE,
                             TAG_DECAY_FACTOR },
    [DICOM_ACQUISITION_TIME] = { "acquisition_time", TAG_ACQUISITION_TIME,
                                 TAG_FRAME_CONTENT_SEQUENCE, TAG_FRAME_ACQUISITION_DATE_TIME },
};

static double read_quantity(const dicom_frame_scope *scope, dicom_quantity quantity)
{
    dicom_tag tag = quantities[quantity].tag, enhanced_tag = quantities[quantity].enhanced_tag;
    dicom_item *item = dicom_frame_item(scope, quantities[quantity].group, enhanced_tag);
    if (quantity == DICOM_ACQUISITION_TIME) {
        double moment = dicom_date_time_of_day(item, enhanced_tag);
        return isnan(moment) ? dicom_time(scope->dataset, tag) : moment;
    }
    double value = dicom_number(item, enhanced_tag, NAN);
    return isnan(value) ? dicom_number(scope->dataset, tag, NAN) : value;
}

dicom_acquisition dicom_acquisition_read(const dicom_frame_scope *scope)
{
    dicom_acquisition acquisition = { 0 };
    acquisition.number = dicom_number(scope->dataset, TAG_ACQUISITION_NUMBER, NAN);
    acquisition.day = dicom_date(scope->dataset, TAG_ACQUISITION_DATE);
    for (dicom_quantity quantity = 0; quantity < DICOM_QUANTITIES; quantity++)
        acquisition.values[quantity] = read_quantity(scope, quantity);
    const dicom_diffusion diffusion = dicom_diffusion_read(scope);
    acquisition.values[DICOM_B_VALUE] = diffusion.b_value;
    acquisition.gradient[0] = diffusion.gradient.x;
    acquisition.gradient[1] = diffusion.gradient.y;
    acquisition.gradient[2] = diffusion.gradient.z;
    acquisition.slice_clock = dicom_slice_clock_read(scope);
    acquisition.is_derived = diffusion.is_derived;
    return acquisition;
}

double dicom_seconds_between(const dicom_acquisition *from, const dicom_acquisition *to)
{
    const double days = to->day - from->day;
    const double clock = to->values[DICOM_ACQUISITION_TIME] - from->values[DICOM_ACQUISITION_TIME];
    return fabs(days) > 0 ? days + clock : remainder(clock, SECONDS_PER_DAY);
}

const char *dicom_quantity_key(dicom_quantity quantity)
{
    return quantities[quantity].key;
}

dicom_tag dicom_quantity_tag(dicom_quantity quantity)
{
    return quantities[quantity].tag;
}
