#include "io/formats/dicom/objects/inherited.h"

#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/character_sets.h"
#include "io/formats/dicom/dataset/encoded_group.h"

/* The group that records de-identification and clinical trials is passed on whole. */
enum { TRIAL_GROUP = 0x0012 };
#define TRIAL_KEY VF_PRIVATE_KEY_PREFIX "dicom_trial"

enum use {
    IDENTITY,   /* required, and kept even if it breaks the rules of its VR */
    REQUIRED,   /* present even if empty */
    OPTIONAL,   /* present if known */
    ON_REQUEST, /* the writer decides */
};

static const struct {
    dicom_tag tag;
    enum use use;
    const char *pattern; /* of the values that the standard allows; NULL for any single one */
    dicom_tag group;     /* where an enhanced file keeps it */
} attributes[] = {
    { TAG_SPECIFIC_CHARACTER_SET, OPTIONAL, ".*" },
    { TAG_PATIENT_NAME, IDENTITY },
    { TAG_PATIENT_ID, IDENTITY },
    { TAG_ISSUER_OF_PATIENT_ID, OPTIONAL },
    { TAG_PATIENT_BIRTH_DATE, REQUIRED },
    { TAG_PATIENT_SEX, REQUIRED, "M|F|O" },
    { TAG_PATIENT_AGE, OPTIONAL },
    { TAG_PATIENT_SIZE, OPTIONAL },
    { TAG_PATIENT_WEIGHT, OPTIONAL },
    { TAG_ANATOMICAL_ORIENTATION_TYPE, OPTIONAL, "BIPED|QUADRUPED" },
    { TAG_STUDY_INSTANCE_UID, IDENTITY },
    { TAG_STUDY_DATE, REQUIRED },
    { TAG_STUDY_TIME, REQUIRED },
    { TAG_STUDY_ID, REQUIRED },
    { TAG_STUDY_DESCRIPTION, OPTIONAL },
    { TAG_ACCESSION_NUMBER, REQUIRED },
    { TAG_REFERRING_PHYSICIAN_NAME, REQUIRED },
    { TAG_LATERALITY, REQUIRED, "R|L" },
    { TAG_PATIENT_POSITION, REQUIRED },
    { TAG_FRAME_OF_REFERENCE_UID, IDENTITY },
    { TAG_POSITION_REFERENCE_INDICATOR, REQUIRED },
    { TAG_BURNED_IN_ANNOTATION, OPTIONAL, "YES|NO" },
    { TAG_RECOGNIZABLE_VISUAL_FEATURES, OPTIONAL, "YES|NO" },
    { TAG_TEMPORAL_INFORMATION_MODIFIED, OPTIONAL, "UNMODIFIED|MODIFIED|REMOVED" },
    { TAG_TIMEZONE_OFFSET, OPTIONAL, "[+-][01][0-9][0-5][0-9]" },
    { TAG_LOSSY_IMAGE_COMPRESSION, OPTIONAL, "00|01" },
    { TAG_IMAGE_LATERALITY, ON_REQUEST, "R|L" },
    { TAG_MODALITY, ON_REQUEST },
    { TAG_SERIES_DESCRIPTION, ON_REQUEST },
    { TAG_RESCALE_TYPE, ON_REQUEST, .group = TAG_VALUE_TRANSFORMATION_SEQUENCE },
    { TAG_SCANNING_SEQUENCE, ON_REQUEST, "((SE|IR|GR|EP|RM)(\\\\|$))+" },
    { TAG_SEQUENCE_VARIANT, ON_REQUEST, ".*" },
    { TAG_MR_ACQUISITION_TYPE, ON_REQUEST, "2D|3D" },
};

static char *key_for(dicom_tag tag)
{
    return g_strdup_printf(VF_PRIVATE_KEY_PREFIX "dicom_%08x", tag);
}

/* A backslash separates values, unless it is a byte of a wider character. */
static bool is_allowed(dicom_item *dataset, dicom_tag tag, const char *pattern)
{
    g_autofree char *text = dicom_utf8(dataset, tag);
    g_autofree char *whole = g_strdup_printf("^(%s)$", pattern ? pattern : "[^\\\\]*");
    return dicom_is_valid(dataset, tag) && g_regex_match_simple(whole, text, 0, 0);
}

/* The bytes are escaped rather than converted, which is exact for every character set. */
void dicom_inherited_set(json_t *metadata, dicom_tag tag, const char *text)
{
    g_autofree char *key = key_for(tag);
    g_autofree char *escaped = g_uri_escape_string(text, NULL, FALSE);
    json_object_set_new(metadata, key, json_string(escaped));
}

void dicom_inherited_store(dicom_item *dataset, json_t *metadata)
{
    const dicom_frame_scope frame = dicom_first_frame(dataset);
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        dicom_tag tag = attributes[i].tag;
        dicom_item *item = dicom_frame_item(&frame, attributes[i].group, tag);
        g_autofree char *text = dicom_text(item, tag);
        if (text && (attributes[i].use == IDENTITY || is_allowed(item, tag, attributes[i].pattern)))
            dicom_inherited_set(metadata, tag, text);
    }
    g_autofree char *trial = dicom_encode_group(dataset, TRIAL_GROUP);
    if (trial)
        json_object_set_new(metadata, TRIAL_KEY, json_string(trial));
}

char *dicom_inherited_value(const vf_image *image, dicom_tag tag)
{
    g_autofree char *key = key_for(tag);
    return g_uri_unescape_string(vf_image_meta(image, key), NULL);
}

void dicom_inherited_restore(const vf_image *image, dicom_item *dataset)
{
    const char *trial = vf_image_meta(image, TRIAL_KEY);
    if (trial)
        dicom_add_encoded(dataset, trial);
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        enum use use = attributes[i].use;
        g_autofree char *value = dicom_inherited_value(image, attributes[i].tag);
        if (use != ON_REQUEST && (value || use != OPTIONAL))
            dicom_set_text(dataset, attributes[i].tag, value);
    }
}
