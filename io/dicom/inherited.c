#include "io/dicom/inherited.h"

#include "io/format.h"

enum use {
    IDENTITY,   /* required, and kept even if it breaks the rules of its VR */
    REQUIRED,   /* present even if empty */
    OPTIONAL,   /* present if known */
    ON_REQUEST, /* the writer decides */
};

static const struct {
    dicom_tag tag;
    enum use use;
} attributes[] = {
    { TAG_SPECIFIC_CHARACTER_SET, OPTIONAL },
    { TAG_PATIENT_NAME, IDENTITY },
    { TAG_PATIENT_ID, IDENTITY },
    { TAG_ISSUER_OF_PATIENT_ID, OPTIONAL },
    { TAG_PATIENT_BIRTH_DATE, REQUIRED },
    { TAG_PATIENT_SEX, REQUIRED },
    { TAG_PATIENT_AGE, OPTIONAL },
    { TAG_PATIENT_SIZE, OPTIONAL },
    { TAG_PATIENT_WEIGHT, OPTIONAL },
    { TAG_STUDY_INSTANCE_UID, IDENTITY },
    { TAG_STUDY_DATE, REQUIRED },
    { TAG_STUDY_TIME, REQUIRED },
    { TAG_STUDY_ID, REQUIRED },
    { TAG_STUDY_DESCRIPTION, OPTIONAL },
    { TAG_ACCESSION_NUMBER, REQUIRED },
    { TAG_REFERRING_PHYSICIAN_NAME, REQUIRED },
    { TAG_LATERALITY, REQUIRED },
    { TAG_PATIENT_POSITION, REQUIRED },
    { TAG_FRAME_OF_REFERENCE_UID, IDENTITY },
    { TAG_POSITION_REFERENCE_INDICATOR, REQUIRED },
    { TAG_BURNED_IN_ANNOTATION, OPTIONAL },
    { TAG_LOSSY_IMAGE_COMPRESSION, OPTIONAL },
    { TAG_MODALITY, ON_REQUEST },
    { TAG_SERIES_DESCRIPTION, ON_REQUEST },
    { TAG_SCANNING_SEQUENCE, ON_REQUEST },
    { TAG_SEQUENCE_VARIANT, ON_REQUEST },
    { TAG_MR_ACQUISITION_TYPE, ON_REQUEST },
};

static char *key_for(dicom_tag tag)
{
    return g_strdup_printf(VF_PRIVATE_KEY_PREFIX "dicom_%08x", tag);
}

/* The bytes are escaped rather than converted, which is exact for every character set. */
void dicom_inherited_store(dicom_item *dataset, json_t *metadata)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        dicom_tag tag = attributes[i].tag;
        g_autofree char *text = dicom_text(dataset, tag);
        if (!text || (attributes[i].use != IDENTITY && !dicom_is_valid(dataset, tag)))
            continue;
        g_autofree char *key = key_for(tag);
        g_autofree char *escaped = g_uri_escape_string(text, NULL, FALSE);
        json_object_set_new(metadata, key, json_string(escaped));
    }
}

char *dicom_inherited_value(const vf_image *image, dicom_tag tag)
{
    g_autofree char *key = key_for(tag);
    return g_uri_unescape_string(vf_image_meta(image, key), NULL);
}

void dicom_inherited_restore(const vf_image *image, dicom_item *dataset)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        enum use use = attributes[i].use;
        g_autofree char *value = dicom_inherited_value(image, attributes[i].tag);
        if (use != ON_REQUEST && (value || use != OPTIONAL))
            dicom_set_text(dataset, attributes[i].tag, value);
    }
}
