#include "io/formats/dicom/objects/pet.h"

#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/metadata_number.h"
#include "io/formats/dicom/objects/pet_units.h"

#include <string.h>

/* A dynamic scan starts a little before the injection. */
static const double EARLIEST_START_SECONDS = -600;
static const double MOST_HALF_LIVES = 12;

/* With a longer half-life a scan may be days after the injection, which times of day cannot tell.
 */
static const double SAME_DAY_SECONDS = 11 * 3600;

/* A series that is dated later than this after its scan has met an anonymizer. */
static const double LATEST_SERIES_SECONDS = 365.0 * SECONDS_PER_DAY;

static const double CLOCK_SLACK_SECONDS = 60;

/* Anonymizers and empty forms leave the time 000000, so it counts only with a usual wait. */
static const double USUAL_WAIT_SECONDS = 2 * 3600;

/* Beyond these a number was typed in another unit, such as MBq, kBq or grams. */
static const double LEAST_DOSE_BQ = 1e4, LEAST_BQ_PER_KG = 1e4, MOST_DOSE_BQ = 1e11;
static const double MOST_WEIGHT_KG = 700;

/* Seconds after the midnight of a day, which is in seconds too. Either may be NaN. */
struct moment {
    double day, time;
};

/* The day of `time`, from a stated moment near it. A midnight may lie between the two. */
static double day_near(dicom_item *dataset, dicom_tag date_tag, dicom_tag time_tag, double time)
{
    double midnights = rint((dicom_time(dataset, time_tag) - time) / SECONDS_PER_DAY);
    return dicom_date(dataset, date_tag) + (isnan(midnights) ? 0 : midnights * SECONDS_PER_DAY);
}

/* A series that was reconstructed later, maybe by days, bears that time and not the scan's. */
static bool has_later_time(dicom_item *dataset, double first_acquisition)
{
    double on_the_clock = dicom_time(dataset, TAG_SERIES_TIME) - first_acquisition;
    double dated = on_the_clock + dicom_date(dataset, TAG_SERIES_DATE) -
                   day_near(dataset, TAG_ACQUISITION_DATE, TAG_ACQUISITION_TIME, first_acquisition);
    return (dated > 0 && dated < LATEST_SERIES_SECONDS) ||
           remainder(on_the_clock, SECONDS_PER_DAY) > 0;
}

/* The time that the voxels are corrected to, by QIBA's rules. NaN if no header states it. */
static double stated_start(dicom_item *dataset, double first_acquisition)
{
    double series = dicom_time(dataset, TAG_SERIES_TIME);
    if (!isnan(series) && !has_later_time(dataset, first_acquisition))
        return series;
    return dicom_ge_scan_start(dataset);
}

/* On the scanner's clock, if both state their zone (PS3.3 C.12.1.1.8). */
static struct moment injection_moment(dicom_item *dataset, dicom_item *tracer)
{
    double day = dicom_date(tracer, TAG_INJECTION_DATE_TIME);
    double time = dicom_date_time_of_day(tracer, TAG_INJECTION_DATE_TIME);
    if (isnan(time))
        return (struct moment){ day, dicom_time(tracer, TAG_INJECTION_TIME) };
    double shift = dicom_utc_offset(dataset, TAG_TIMEZONE_OFFSET) -
                   dicom_utc_offset(tracer, TAG_INJECTION_DATE_TIME);
    time += isnan(shift) ? 0 : shift;
    double carry = floor(time / SECONDS_PER_DAY) * SECONDS_PER_DAY;
    return (struct moment){ day + carry, time - carry };
}

/* Dates count if they are plausible: anonymizers often shift only some of them. NaN if in doubt. */
static double seconds_since(struct moment injection, dicom_item *dataset, double start,
                            double half_life)
{
    double day = day_near(dataset, TAG_ACQUISITION_DATE, TAG_ACQUISITION_TIME, start);
    day = isnan(day) ? day_near(dataset, TAG_SERIES_DATE, TAG_SERIES_TIME, start) : day;
    double on_the_clock = start - injection.time, dated = on_the_clock + day - injection.day;
    if (dated >= EARLIEST_START_SECONDS && dated < MOST_HALF_LIVES * half_life)
        return dated;
    on_the_clock += on_the_clock < EARLIEST_START_SECONDS ? SECONDS_PER_DAY : 0;
    bool in_doubt = half_life > SAME_DAY_SECONDS ||
                    on_the_clock > fmin(SAME_DAY_SECONDS, MOST_HALF_LIVES * half_life);
    return in_doubt ? NAN : on_the_clock;
}

static bool is_apart(double time, double other)
{
    return fabs(remainder(time - other, SECONDS_PER_DAY)) > CLOCK_SLACK_SECONDS;
}

/* Frame Reference Time leads from the start to a moment of the slice's own acquisition. */
static double seconds_into_acquisition(dicom_item *dataset, double start)
{
    double moment = start + dicom_number(dataset, TAG_FRAME_REFERENCE_TIME, NAN) / 1000;
    return remainder(moment - dicom_time(dataset, TAG_ACQUISITION_TIME), SECONDS_PER_DAY);
}

/* Gives NULL, or else why the files do not settle it. */
static char *find_decay_time(dicom_item *dataset, dicom_item *tracer, double first_acquisition,
                             double *seconds)
{
    *seconds = 0;
    if (dicom_has_value(dataset, TAG_DECAY_CORRECTION, "ADMIN"))
        return NULL;
    if (!dicom_has_value(dataset, TAG_DECAY_CORRECTION, "START"))
        return g_strdup("it is not corrected for decay");
    const struct moment injection = injection_moment(dataset, tracer);
    const double stated = stated_start(dataset, first_acquisition);
    const double start = isnan(stated) ? first_acquisition : stated;
    *seconds = seconds_since(injection, dataset, start, dicom_number(tracer, TAG_HALF_LIFE, NAN));
    if (isnan(*seconds) || is_apart(injection.time, dicom_time(tracer, TAG_INJECTION_TIME)))
        return g_strdup(
            "its dates and times do not settle how long before the scan the injection was");
    const bool at_midnight = start == 0 || dicom_time(tracer, TAG_INJECTION_TIME) == 0 ||
                             dicom_date_time_of_day(tracer, TAG_INJECTION_DATE_TIME) == 0;
    if (at_midnight && !(*seconds > 0 && *seconds <= USUAL_WAIT_SECONDS))
        return g_strdup("the time of its injection or scan is 000000, which looks like a blank");

    const double into = seconds_into_acquisition(dataset, start);
    const double after = into - dicom_number(dataset, TAG_ACTUAL_FRAME_DURATION, NAN) / 1000;
    if (is_apart(start, first_acquisition) && -into > CLOCK_SLACK_SECONDS)
        return vf_format(
            "by its Frame Reference Time the scan began at least %.0f s later than it states",
            -into);
    if (isnan(stated) && after > CLOCK_SLACK_SECONDS)
        return vf_format("by its Frame Reference Time the scan began at least %.0f s before the "
                         "first of these slices",
                         after);
    return NULL;
}

static bool lacks_correction(dicom_item *dataset, const char *word)
{
    g_autofree char *stated = dicom_text(dataset, TAG_CORRECTED_IMAGE);
    return stated && !strstr(stated, word);
}

/* NULL if there is nothing against an SUV, its times aside. The scanner's own needs no amounts. */
static char *objection_to_suv(dicom_item *dataset, dicom_item *tracer, double dose, double weight,
                              bool by_scanner)
{
    if (lacks_correction(dataset, "ATTN"))
        return g_strdup("it is not corrected for attenuation");
    /* It is DECY, which some spell out. */
    if (lacks_correction(dataset, "DEC") || dicom_has_value(dataset, TAG_DECAY_CORRECTION, "NONE"))
        return g_strdup("it is not corrected for decay");
    if (!by_scanner && !(dose > 0 && weight > 0 && dicom_number(tracer, TAG_HALF_LIFE, 0) > 0))
        return g_strdup("it lacks the dose, the half-life or the patient's weight");
    if (dicom_next_item(dataset, TAG_RADIOPHARMACEUTICAL_SEQUENCE, tracer))
        return g_strdup("it names more than one injection");
    if (weight > MOST_WEIGHT_KG)
        return vf_format("a weight of %g kg must be in another unit", weight);
    if ((dose > 0 && dose < fmax(LEAST_DOSE_BQ, LEAST_BQ_PER_KG * weight)) || dose > MOST_DOSE_BQ)
        return vf_format("a dose of %g Bq for %g kg must be in another unit", dose, weight);
    return NULL;
}

/* A pipeline that asks for the key fails with this cause. */
static void explain_absence(json_t *metadata, const char *key, const char *cause)
{
    g_autofree char *note = g_strconcat(VF_PRIVATE_KEY_PREFIX "why_no_", key, NULL);
    json_object_set_new(metadata, note, json_string(cause));
}

/* In the order of dicom_pet_facts, with the metadata that each would make untrue. */
static const struct {
    const char *name;
    const char *const *keys;
} facts[DICOM_PET_FACTS] = {
    { "the factor to SUV or activity", VF_WORDS("suv_factor") },
    { "Units", VF_WORDS("units") },
    { "Corrected Image", VF_WORDS("suv_factor") },
    { "Decay Correction", VF_WORDS("decay_correction", "decay_time") },
    { "the patient's weight", VF_WORDS("patient_weight") },
    { "the dose", VF_WORDS("injected_dose") },
    { "the half-life", VF_WORDS("half_life") },
    { "the time of injection", VF_WORDS("injection_time", "decay_time") },
};

static double text_hash(dicom_item *dataset, dicom_tag tag)
{
    g_autofree char *text = dicom_text(dataset, tag);
    return text ? (double)g_str_hash(text) : NAN;
}

dicom_pet_facts dicom_pet_facts_of(dicom_item *dataset)
{
    dicom_item *tracer = dicom_next_item(dataset, TAG_RADIOPHARMACEUTICAL_SEQUENCE, NULL);
    if (!tracer && !dicom_has_value(dataset, TAG_MODALITY, "PT"))
        return (dicom_pet_facts){ 0 };
    const dicom_pet_scale scale = dicom_pet_scale_of(dataset);
    return (dicom_pet_facts){ {
        fmax(fmax(scale.to_suv, scale.to_activity), 0),
        text_hash(dataset, TAG_UNITS),
        lacks_correction(dataset, "ATTN") + 2 * lacks_correction(dataset, "DEC"),
        text_hash(dataset, TAG_DECAY_CORRECTION),
        dicom_number(dataset, TAG_PATIENT_WEIGHT, NAN),
        dicom_number(tracer, TAG_TOTAL_DOSE, NAN),
        dicom_number(tracer, TAG_HALF_LIFE, NAN),
        injection_moment(dataset, tracer).time,
    } };
}

unsigned dicom_pet_differences(const dicom_pet_facts *a, const dicom_pet_facts *b)
{
    unsigned differences = 0;
    for (unsigned i = 0; i < DICOM_PET_FACTS; i++)
        differences |= (unsigned)islessgreater(a->values[i], b->values[i]) << i;
    return differences;
}

/* Takes out what only some slices say. Gives the cause, or NULL if all agree. */
static char *withdraw_differences(unsigned differences, json_t *metadata)
{
    char *cause = NULL;
    for (unsigned i = 0; i < DICOM_PET_FACTS; i++) {
        if (!(differences & 1U << i))
            continue;
        g_free(cause);
        cause = vf_format("its slices disagree in %s", facts[i].name);
        for (const char *const *key = facts[i].keys; *key; key++) {
            json_object_del(metadata, *key);
            explain_absence(metadata, *key, cause);
        }
    }
    return cause;
}

void dicom_pet_describe(const vf_read_request *request, dicom_item *dataset,
                        double first_acquisition, unsigned differences, json_t *metadata)
{
    dicom_item *tracer = dicom_next_item(dataset, TAG_RADIOPHARMACEUTICAL_SEQUENCE, NULL);
    if (!tracer && !dicom_has_value(dataset, TAG_MODALITY, "PT"))
        return;
    /* Only the classic PET image states its dose in Bq; NM and enhanced PET use MBq. */
    bool in_mbq = dicom_has_value(dataset, TAG_MODALITY, "NM") ||
                  dicom_has_value(dataset, TAG_SOP_CLASS_UID, "1.2.840.10008.5.1.4.1.1.130");
    double dose = dicom_number(tracer, TAG_TOTAL_DOSE, NAN) * (in_mbq ? 1e6 : 1);
    double half_life = dicom_number(tracer, TAG_HALF_LIFE, NAN), seconds = NAN;
    dicom_metadata_set_number(metadata, "injected_dose", dose);
    dicom_metadata_set_number(metadata, "half_life", half_life);
    dicom_metadata_set_number(metadata, "injection_time", injection_moment(dataset, tracer).time);
    g_autofree char *of_time = find_decay_time(dataset, tracer, first_acquisition, &seconds);
    if (of_time)
        explain_absence(metadata, "decay_time", of_time);
    else
        dicom_metadata_set_number(metadata, "decay_time", seconds);

    g_autofree char *of_slices = withdraw_differences(differences, metadata);
    const dicom_pet_scale scale = dicom_pet_scale_of(dataset);
    const bool by_scanner = !isnan(scale.to_suv);
    if (!of_slices && !by_scanner && isnan(scale.to_activity)) {
        explain_absence(metadata, "suv_factor",
                        "its Units are not BQML, GML by body weight, or CNTS with Philips' factor");
        return;
    }
    const double weight = dicom_number(dataset, TAG_PATIENT_WEIGHT, NAN);
    g_autofree char *objection = objection_to_suv(dataset, tracer, dose, weight, by_scanner);
    const char *cause = objection || by_scanner ? objection : of_time;
    cause = of_slices ? of_slices : cause;
    if (cause) {
        explain_absence(metadata, "suv_factor", cause);
        vf_warn(request->warnings, "%s has no suv_factor: %s", request->path, cause);
        return;
    }
    const double per_activity = 1000 * weight / (dose * exp2(-seconds / half_life));
    dicom_metadata_set_number(metadata, "suv_factor",
                              by_scanner ? scale.to_suv : scale.to_activity * per_activity);
}
