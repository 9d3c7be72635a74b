#include "io/formats/dicom/objects/acquisition.h"

#include "io/formats/dicom/mr/diffusion.h"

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

static int read_component(dicom_item *dataset)
{
    static const char *const words[] = { "M",        "P",        "R",         "I",     "W",
                                         "F",        "IP",       "OP",        "ADC",   "MAGNITUDE",
                                         "PHASE",    "REAL",     "IMAGINARY", "WATER", "FAT",
                                         "IN_PHASE", "OUT_PHASE" };
    g_auto(GStrv) stated = dicom_values(dataset, TAG_IMAGE_TYPE);
    for (size_t i = G_N_ELEMENTS(words); i > 0; i--)
        if (g_strv_contains((const char *const *)stated, words[i - 1]))
            return (int)i;
    return 0;
}

/* Philips numbers its images in any order, and tells their volumes apart only by these. */
static void read_philips(dicom_item *dataset, double indices[DICOM_PHILIPS_INDICES])
{
    static const struct {
        unsigned group, element;
        const char *creator;
    } places[DICOM_PHILIPS_INDICES] = {
        { 0x2005, 0x12, "Philips MR Imaging DD 005" },
        { 0x2005, 0x13, "Philips MR Imaging DD 005" },
        { 0x2001, 0x08, "Philips Imaging DD 001" },
        { 0x2005, 0x29, "Philips MR Imaging DD 005" },
    };
    for (size_t i = 0; i < DICOM_PHILIPS_INDICES; i++) {
        g_autofree char *text =
            dicom_private_text(dataset, places[i].group, places[i].creator, places[i].element);
        if (text) /* a label is written LABEL or LBL, and a control counts as 0 */
            indices[i] = text[0] == 'L' ? 1 : (double)g_ascii_strtoll(text, NULL, 10);
    }
}

dicom_acquisition dicom_acquisition_read(const dicom_frame_scope *scope)
{
    dicom_acquisition acquisition = { .component = read_component(scope->dataset) };
    acquisition.number = dicom_number(scope->dataset, TAG_ACQUISITION_NUMBER, NAN);
    acquisition.day = dicom_date(scope->dataset, TAG_ACQUISITION_DATE);
    if (!scope->own_groups)
        read_philips(scope->dataset, acquisition.philips);
    for (dicom_quantity quantity = 0; quantity < DICOM_QUANTITIES; quantity++)
        acquisition.values[quantity] = read_quantity(scope, quantity);
    const dicom_diffusion diffusion = dicom_diffusion_read(scope);
    acquisition.values[DICOM_B_VALUE] = diffusion.b_value;
    acquisition.gradient[0] = diffusion.gradient.x;
    acquisition.gradient[1] = diffusion.gradient.y;
    acquisition.gradient[2] = diffusion.gradient.z;
    acquisition.is_derived = diffusion.is_derived;
    return acquisition;
}

double dicom_seconds_between(const dicom_acquisition *from, const dicom_acquisition *to)
{
    const double days = to->day - from->day;
    const double clock = to->values[DICOM_ACQUISITION_TIME] - from->values[DICOM_ACQUISITION_TIME];
    return fabs(days) > 0 ? days + clock : remainder(clock, SECONDS_PER_DAY);
}

const char *dicom_contrast_difference(const dicom_acquisition *a, const dicom_acquisition *b)
{
    /* The imaging gradients add a little to a b-value, and not the same to each slice. */
    static const struct {
        dicom_quantity quantity;
        double part, least;
    } slacks[] = { { DICOM_ECHO_TIME, 0.01, 0 }, { DICOM_B_VALUE, 0.05, 5 } };
    for (size_t i = 0; i < G_N_ELEMENTS(slacks); i++) {
        const double left = a->values[slacks[i].quantity], right = b->values[slacks[i].quantity];
        if (fabs(left - right) > MAX(slacks[i].part * fabs(left), slacks[i].least))
            return quantities[slacks[i].quantity].key;
    }
    return a->component && b->component && a->component != b->component
               ? "kind, such as magnitude and phase"
               : NULL;
}

const char *dicom_quantity_key(dicom_quantity quantity)
{
    return quantities[quantity].key;
}

dicom_tag dicom_quantity_tag(dicom_quantity quantity)
{
    return quantities[quantity].tag;
}
