#include "io/formats/dicom/objects/dose.h"

#include "core/base/text.h"
#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/dose_tags.h"
#include "io/formats/dicom/dataset/encoded_group.h"

#include <math.h>

/* The group that names plans, their fractions and beams, and structure sets. */
enum { RELATIONS_GROUP = 0x300C };
#define RELATIONS_KEY VF_PRIVATE_KEY_PREFIX "dicom_dose_relations"
#define SCALING_KEY VF_PRIVATE_KEY_PREFIX "dicom_dose_scaling"

static const struct {
    const char *key;
    dicom_tag tag;
} words[] = {
    { "units", TAG_DOSE_UNITS },
    { "dose_type", TAG_DOSE_TYPE },
    { "dose_summation", TAG_DOSE_SUMMATION_TYPE },
};

void dicom_dose_store(dicom_item *dataset, json_t *metadata)
{
    if (!dicom_has_value(dataset, TAG_MODALITY, "RTDOSE"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *text = dicom_printable(dataset, words[i].tag);
        g_autofree char *upper = g_ascii_strup(text, -1);
        if (*text)
            json_object_set_new(metadata, words[i].key, json_string(upper));
    }
    const vf_short_text scaling = vf_number_text(dicom_number(dataset, TAG_DOSE_GRID_SCALING, NAN));
    json_object_set_new(metadata, SCALING_KEY, json_string(scaling.text));
    g_autofree char *relations = dicom_encode_group(dataset, RELATIONS_GROUP);
    if (relations)
        json_object_set_new(metadata, RELATIONS_KEY, json_string(relations));
}

bool dicom_was_dose(const vf_image *image)
{
    return vf_image_meta(image, SCALING_KEY) != NULL;
}

void dicom_dose_restore(const vf_image *image, dicom_item *dataset)
{
    for (size_t i = 0; i < G_N_ELEMENTS(words) && dicom_was_dose(image); i++) {
        const char *text = vf_image_meta(image, words[i].key);
        if (text)
            dicom_set_text(dataset, words[i].tag, text);
    }
    const char *relations = vf_image_meta(image, RELATIONS_KEY);
    if (relations)
        dicom_add_encoded(dataset, relations);
}

double dicom_dose_scaling(const vf_image *image)
{
    const char *text = vf_image_meta(image, SCALING_KEY);
    double scaling = NAN;
    return text && vf_parse_number(text, &scaling) ? scaling : NAN;
}
