#include "io/formats/dicom/objects/instance.h"

#include "io/codecs/gzip_start.h"
#include "io/files/input_file.h"
#include "io/formats/dicom/dataset/dose_tags.h"
#include "io/formats/dicom/dataset/structure_tags.h"
#include "io/formats/dicom/mr/vendor.h"
#include "io/formats/dicom/objects/layout.h"
#include "io/formats/dicom/objects/mapping.h"
#include "io/formats/dicom/objects/pace.h"
#include "io/formats/dicom/objects/slices.h"

#include <string.h>

enum { PREAMBLE_BYTES = 128, MARK_BYTES = 4 };

/* Without the DICM mark, a file starts with the meta group or group 8, in either byte order. */
static vf_status look_at_start(dicom_instance *instance, bool *marked, vf_error **err)
{
    uint8_t start[PREAMBLE_BYTES + MARK_BYTES] = { 0 };
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(instance->path, &file, err));
    size_t size = vf_gzip_start(file, start, sizeof start);
    if (size == 0) {
        size = MIN(file->size, sizeof start);
        VF_TRY(vf_input_file_read(file, 0, start, size, err));
    }
    static const uint8_t zeros[PREAMBLE_BYTES];
    instance->is_blank = memcmp(start, zeros, PREAMBLE_BYTES) == 0;
    *marked = memcmp(start + PREAMBLE_BYTES, "DICM", MARK_BYTES) == 0;
    unsigned group = start[0] | start[1] << 8;
    if (*marked || (size == sizeof start && (group == 2 || group == 8 || group == 0x0800)))
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "not a DICOM file");
}

static const char *kind_in_words(const char *sop_class)
{
    static const struct {
        const char *uid_start, *words;
    } kinds[] = {
        { "1.2.840.10008.1.3.10", "a DICOMDIR, the index of a folder (name the folder instead)" },
        { "1.2.840.10008.5.1.4.1.1.4.2", "an MR spectrum" },
        { "1.2.840.10008.5.1.4.1.1.9.", "a waveform, such as an ECG" },
        { "1.2.840.10008.5.1.4.1.1.11.", "a presentation state" },
        { "1.2.840.10008.5.1.4.1.1.88.", "a structured report" },
        { "1.2.840.10008.5.1.4.1.1.104.", "an encapsulated document" },
        { "1.2.840.10008.5.1.4.1.1.481.5", "an RT plan" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(sop_class, kinds[i].uid_start))
            return kinds[i].words;
    return *sop_class ? dicom_uid_name(sop_class) : "an object of no stated kind";
}

static char *sop_class_of(dicom_file *file)
{
    dicom_item *dataset = dicom_file_dataset(file);
    g_autofree char *stated =
        dicom_printable(dicom_file_meta(file), TAG_MEDIA_STORAGE_SOP_CLASS_UID);
    return *stated ? g_steal_pointer(&stated) : dicom_printable(dataset, TAG_SOP_CLASS_UID);
}

/*
 * Canon's MR scanners may give each slice a Series Instance UID of its own. Where an anonymizer
 * has removed the UID, the number still tells series apart.
 */
static char *series_key(const dicom_instance *instance, dicom_item *dataset)
{
    const dicom_label *label = &instance->label;
    /* Each structure set stands alone, also where several share a series. */
    if (instance->is_structure_set)
        return g_strconcat("ROIs ", instance->uid ? instance->uid : instance->path, NULL);
    g_autofree char *study = dicom_printable(dataset, TAG_STUDY_INSTANCE_UID);
    g_autofree char *time = dicom_printable(dataset, TAG_SERIES_TIME);
    if (g_str_equal(label->modality, "MR") && dicom_vendor_of(dataset) == DICOM_CANON && *study &&
        !isnan(label->number))
        return g_strdup_printf("%s %s %s %.0f", study, time, label->description, label->number);
    return *instance->series_uid ? g_strdup(instance->series_uid)
                                 : g_strdup_printf("number %.0f", label->number);
}

static void identify(dicom_instance *instance, dicom_item *dataset)
{
    instance->uid = dicom_text(dataset, TAG_SOP_INSTANCE_UID);
    /* Rows comes later in the file, so the UID before it is whole. */
    if (dicom_has(dataset, TAG_ROWS) || instance->is_structure_set) {
        instance->series_uid = dicom_printable(dataset, TAG_SERIES_INSTANCE_UID);
        instance->label = (dicom_label){
            .number = dicom_number(dataset, TAG_SERIES_NUMBER, NAN),
            .description = dicom_printable(dataset, TAG_SERIES_DESCRIPTION),
            .modality = dicom_printable(dataset, TAG_MODALITY),
        };
        instance->series_key = series_key(instance, dataset);
    }
    instance->number = dicom_number(dataset, TAG_INSTANCE_NUMBER, 0);
    instance->part = dicom_number(dataset, TAG_IN_CONCATENATION_NUMBER, 0);
    instance->parts = dicom_number(dataset, TAG_IN_CONCATENATION_TOTAL_NUMBER, 0);
    if (dicom_has_value(dataset, TAG_MODALITY, "PT"))
        instance->slices_in_scan = dicom_number(dataset, TAG_NUMBER_OF_SLICES, 0);
    instance->pet = dicom_pet_facts_of(dataset);
    instance->lacks_dose_scaling = dicom_has(dataset, TAG_DOSE_UNITS) &&
                                   dicom_has_value(dataset, TAG_MODALITY, "RTDOSE") &&
                                   isnan(dicom_number(dataset, TAG_DOSE_GRID_SCALING, NAN));
    instance->is_own = dicom_has_value(dataset, TAG_MANUFACTURER, DICOM_OWN_MANUFACTURER);
    instance->shows_text = dicom_has_value(dataset, TAG_BURNED_IN_ANNOTATION, "YES");
    instance->shows_face = dicom_has_value(dataset, TAG_RECOGNIZABLE_VISUAL_FEATURES, "YES");
    instance->is_localizer = dicom_has_value(dataset, TAG_IMAGE_TYPE, "LOCALIZER");
    instance->is_tomogram = dicom_has_value(dataset, TAG_IMAGE_TYPE, "RECON TOMO") ||
                            dicom_has_value(dataset, TAG_IMAGE_TYPE, "RECON GATED TOMO");
    instance->is_segmentation = dicom_has(dataset, TAG_SEGMENTATION_TYPE);
    instance->holds_labels =
        dicom_has_value(dataset, TAG_DERIVATION_DESCRIPTION, DICOM_LABELS_MARK);
}

static vf_status read_header(dicom_instance *instance, vf_error **err)
{
    bool marked = false;
    vf_status status = look_at_start(instance, &marked, err);
    instance->is_image = status == VF_EIO; /* it may be a slice, so it must not go unnoticed */
    instance->is_unknown = status == VF_EFORMAT;
    VF_TRY(status);

    VF_AUTO(dicom_file) file = dicom_file_new();
    status = dicom_file_load(file, instance->path, err);
    dicom_item *dataset = dicom_file_dataset(file);
    g_autofree char *sop_class = sop_class_of(file);
    dicom_tag pixels = dicom_pixels_tag(dataset);
    /* The transfer syntax follows the class, so a file that ends before it could be anything. */
    bool of_unknown_kind = marked && !dicom_has(dicom_file_meta(file), TAG_TRANSFER_SYNTAX_UID) &&
                           !dicom_has(dataset, TAG_SOP_INSTANCE_UID);
    instance->is_image = pixels || dicom_is_image_class(sop_class) || of_unknown_kind ||
                         (status != VF_OK && dicom_has(dataset, TAG_ROWS));
    instance->is_unknown = !instance->is_image && (!*sop_class || (status != VF_OK && !marked));
    instance->is_structure_set = !pixels && g_str_equal(sop_class, DICOM_STRUCTURE_SET_CLASS);
    if (instance->is_image || instance->is_structure_set)
        identify(instance, dataset);
    VF_TRY(status);

    if (instance->is_structure_set)
        return dicom_has(dataset, TAG_ROI_CONTOUR_SEQUENCE)
                   ? VF_OK
                   : vf_fail(err, VF_EFORMAT, "the structure set is truncated, or has no contours");
    if (!instance->is_image)
        return vf_fail(err, VF_EFORMAT, "not an image but %s", kind_in_words(sop_class));
    if (!pixels)
        return vf_fail(err, VF_EFORMAT, "the file is truncated, or its pixel data were removed");
    VF_TRY(dicom_layout_read(file, instance->path, &instance->layout, err));
    VF_TRY(dicom_table_read(dataset, instance, err));
    VF_TRY(dicom_slices_read(dataset, instance, err));
    dicom_pace_read(dataset, instance);
    return VF_OK;
}

dicom_instance *dicom_instance_read(const char *path)
{
    dicom_instance *instance = g_new0(dicom_instance, 1);
    instance->path = g_strdup(path);
    instance->slices = g_array_new(FALSE, FALSE, sizeof(dicom_slice));
    instance->status = read_header(instance, &instance->problem);
    return instance;
}

void dicom_instance_free(dicom_instance *instance)
{
    dicom_layout_clear(&instance->layout);
    g_array_unref(instance->slices);
    vf_error_free(instance->problem);
    g_free(instance->series_uid);
    g_free(instance->series_key);
    g_free(instance->label.description);
    g_free(instance->label.modality);
    g_free(instance->table);
    g_free(instance->real_table);
    g_free(instance->uid);
    g_free(instance->path);
    g_free(instance);
}

vf_status dicom_instance_check(const dicom_instance *instance, vf_error **err)
{
    if (instance->status == VF_OK)
        return VF_OK;
    return vf_fail(err, instance->status, "%s: %s", instance->path,
                   vf_error_message(instance->problem));
}
