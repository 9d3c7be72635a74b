#include "io/formats/dicom/structures/contents.h"

#include "io/formats/dicom/dataset/character_sets.h"
#include "io/labels/label_list.h"
#include "io/labels/segment_choice.h"

#include <inttypes.h>
#include <string.h>

typedef struct listing {
    dicom_contents *contents;
    dicom_item *dataset;
    vf_label_list list;
    GHashTable *places; /* from a number to its place in the list, plus 1 */
} listing;

static void clear_listing(listing *self)
{
    vf_label_list_clear(&self->list);
    g_hash_table_unref(self->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(listing, clear_listing)

/* Planning systems often write Latin-1 without saying so. */
static const char *text_of(listing *self, dicom_item *item, dicom_tag tag)
{
    g_autofree char *stated = dicom_text(self->dataset, TAG_SPECIFIC_CHARACTER_SET);
    g_autofree char *text = stated && !g_str_equal(stated, "ISO_IR 6")
                                ? dicom_nested_utf8(self->dataset, item, tag)
                                : dicom_text(item, tag);
    char *kept = (char *)vf_label_list_keep(&self->list, text ? text : "");
    const char *end = NULL;
    g_utf8_validate(kept, (gssize)MIN(strlen(kept), VF_MAX_LABEL_TEXT), &end);
    kept[end - kept] = '\0';
    return kept;
}

/* The label whose number the item has. It is added if it is new, and lasts until the next is. */
static vf_status find_label(listing *self, dicom_item *item, dicom_tag tag, vf_label **out,
                            vf_error **err)
{
    const double number = dicom_number(item, tag, NAN);
    if (!(fabs(number) < INT32_MAX) || number != trunc(number))
        return vf_fail(err, VF_EFORMAT, "one of its segments has no usable number");
    void *key = GINT_TO_POINTER((int)number);
    if (!g_hash_table_contains(self->places, key)) {
        VF_TRY(vf_label_list_add(&self->list, &(vf_label){ (int64_t)number }, err));
        g_hash_table_insert(self->places, key, GUINT_TO_POINTER(self->list.labels->len));
    }
    *out = &g_array_index(self->list.labels, vf_label,
                          GPOINTER_TO_UINT(g_hash_table_lookup(self->places, key)) - 1);
    return VF_OK;
}

/* A name that is too long for its attribute is whole in the description, if we wrote it. */
static vf_status name_label(listing *self, dicom_item *item, dicom_tag tag, dicom_tag description,
                            vf_label *label, vf_error **err)
{
    const char *name = text_of(self, item, tag), *whole = text_of(self, item, description);
    if (*whole && (!*name || self->contents->first->is_own))
        name = whole;
    if (label->name && !g_str_equal(label->name, name))
        return vf_fail(err, VF_EFORMAT, "two of its segments have the number %" PRId64 "%s",
                       label->value,
                       self->contents->series->instances->len > 1 ? "; name one file" : "");
    label->name = name;
    return VF_OK;
}

static void read_codes(listing *self, dicom_item *segment, bool of_roi, vf_label *label)
{
    dicom_item *code = NULL;
    for (vf_code_role role = 0; role < VF_CODE_ROLES; role++) {
        const dicom_tag sequence = dicom_code_sequence(role, of_roi);
        /* Early writers put a modifier beside the code that it modifies. */
        code = dicom_next_item(
            dicom_is_modifier(role) && dicom_has(code, sequence) ? code : segment, sequence, NULL);
        const dicom_tag value = dicom_has(code, TAG_CODE_VALUE)        ? TAG_CODE_VALUE
                                : dicom_has(code, TAG_LONG_CODE_VALUE) ? TAG_LONG_CODE_VALUE
                                                                       : TAG_URN_CODE_VALUE;
        if (code)
            label->codes[role] =
                (vf_code){ text_of(self, code, TAG_CODING_SCHEME), text_of(self, code, value),
                           text_of(self, code, TAG_CODE_MEANING) };
    }
}

static vf_status list_segments(listing *self, const dicom_palette *palette, vf_error **err)
{
    FOR_EACH_ITEM(segment, self->dataset, TAG_SEGMENT_SEQUENCE) {
        vf_label *label = NULL;
        VF_TRY(find_label(self, segment, TAG_SEGMENT_NUMBER, &label, err));
        VF_TRY(name_label(self, segment, TAG_SEGMENT_LABEL, TAG_SEGMENT_DESCRIPTION, label, err));
        read_codes(self, segment, false, label);
        double lab[3];
        const int64_t entry = palette ? label->value - palette->first : -1;
        label->has_colour = true;
        if (entry >= 0 && entry < palette->count)
            memcpy(label->colour, palette->rgb[entry], sizeof label->colour);
        else if (dicom_numbers(segment, TAG_SEGMENT_COLOUR, lab, 3))
            dicom_colour_from_lab(lab, label->colour);
        else
            label->has_colour = false;
    }
    return VF_OK;
}

static void note_uid(GHashTable *uids, dicom_item *item, dicom_tag tag)
{
    char *uid = dicom_text(item, tag);
    if (uid)
        g_hash_table_add(uids, uid);
}

static void note_images(dicom_contents *contents, dicom_item *item, dicom_tag sequence)
{
    FOR_EACH_ITEM(image, item, sequence) {
        note_uid(contents->images, image, TAG_REFERENCED_SOP_INSTANCE_UID);
    }
}

static void note_series(dicom_contents *contents, dicom_item *item, dicom_tag sequence,
                        dicom_tag images)
{
    FOR_EACH_ITEM(series, item, sequence) {
        note_uid(contents->scans, series, TAG_SERIES_INSTANCE_UID);
        note_images(contents, series, images);
    }
}

static vf_status list_rois(listing *self, vf_error **err)
{
    vf_label *label = NULL;
    FOR_EACH_ITEM(roi, self->dataset, TAG_ROI_SEQUENCE) {
        VF_TRY(find_label(self, roi, TAG_ROI_NUMBER, &label, err));
        VF_TRY(name_label(self, roi, TAG_ROI_NAME, TAG_ROI_DESCRIPTION, label, err));
    }
    FOR_EACH_ITEM(roi, self->dataset, TAG_ROI_CONTOUR_SEQUENCE) {
        VF_TRY(find_label(self, roi, TAG_REFERENCED_ROI_NUMBER, &label, err));
        double rgb[3];
        if (dicom_numbers(roi, TAG_ROI_COLOUR, rgb, 3)) {
            label->has_colour = true;
            for (int i = 0; i < 3; i++)
                label->colour[i] = vf_colour_channel(rgb[i], UINT8_MAX);
        }
        note_images(self->contents, dicom_next_item(roi, TAG_CONTOUR_SEQUENCE, NULL),
                    TAG_CONTOUR_IMAGE_SEQUENCE);
    }
    FOR_EACH_ITEM(seen, self->dataset, TAG_ROI_OBSERVATIONS_SEQUENCE) {
        /* An observation may have outlived its ROI. */
        const double number = dicom_number(seen, TAG_REFERENCED_ROI_NUMBER, NAN);
        if (!(fabs(number) < INT32_MAX) ||
            !g_hash_table_contains(self->places, GINT_TO_POINTER((int)number)))
            continue;
        VF_TRY(find_label(self, seen, TAG_REFERENCED_ROI_NUMBER, &label, err));
        read_codes(self, seen, true, label);
        g_autofree char *key = g_strconcat(DICOM_ROI_TYPE_KEY, label->name, NULL);
        if (dicom_is_valid(seen, TAG_ROI_INTERPRETED_TYPE))
            json_object_set_new(self->contents->roi_types, key,
                                json_string(text_of(self, seen, TAG_ROI_INTERPRETED_TYPE)));
    }
    FOR_EACH_ITEM(space, self->dataset, TAG_REFERENCED_FRAME_OF_REFERENCE_SEQUENCE) {
        FOR_EACH_ITEM(study, space, TAG_RT_REFERENCED_STUDY_SEQUENCE) {
            note_series(self->contents, study, TAG_RT_REFERENCED_SERIES_SEQUENCE,
                        TAG_CONTOUR_IMAGE_SEQUENCE);
        }
    }
    return VF_OK;
}

static vf_status list_file(listing *self, const dicom_instance *instance, dicom_file *file,
                           vf_error **err)
{
    VF_TRY(dicom_file_load(file, instance->path, err));
    self->dataset = dicom_file_dataset(file);
    if (instance->is_structure_set)
        return list_rois(self, err);
    note_series(self->contents, self->dataset, TAG_REFERENCED_SERIES_SEQUENCE,
                TAG_REFERENCED_INSTANCE_SEQUENCE);
    note_images(self->contents, self->dataset, TAG_SOURCE_IMAGE_SEQUENCE);
    return list_segments(self, instance->layout.palette, err);
}

/* Label 0 is the background, so a segment with that number gets the one after the highest. */
static vf_status make_set(listing *self, vf_error **err)
{
    dicom_contents *contents = self->contents;
    GArray *labels = self->list.labels;
    int64_t highest = 0;
    for (guint i = 0; labels && i < labels->len; i++)
        highest = MAX(highest, g_array_index(labels, vf_label, i).value);
    for (guint i = 0; labels && i < labels->len; i++) {
        vf_label *label = &g_array_index(labels, vf_label, i);
        vf_label_drop_made_up_name(label);
        if (contents->is_label_map && label->value == contents->padding)
            label->value = 0;
        else if (label->value == 0)
            label->value = contents->zero_label = highest + 1;
    }
    return vf_label_list_finish(&self->list, &contents->labels, err);
}

vf_status dicom_contents_read(const dicom_series *series, dicom_contents *contents, vf_error **err)
{
    *contents = (dicom_contents){
        .series = series,
        .first = series->instances->pdata[0],
        .file = dicom_file_new(),
        .scans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .roi_types = json_object(),
    };
    g_auto(listing) self = { contents, .places = g_hash_table_new(NULL, NULL) };
    VF_TRY(list_file(&self, contents->first, contents->file, err));
    dicom_item *dataset = contents->dataset = self.dataset;
    /* The further files of a structure set are copies. */
    for (guint i = 1; i < series->instances->len && !contents->first->is_structure_set; i++) {
        VF_AUTO(dicom_file) file = dicom_file_new();
        VF_TRY(list_file(&self, series->instances->pdata[i], file, err));
    }
    contents->is_label_map = dicom_has_value(dataset, TAG_SEGMENTATION_TYPE, "LABELMAP");
    contents->padding =
        (int64_t)fmin(fabs(dicom_number(dataset, TAG_PIXEL_PADDING_VALUE, 0)), INT32_MAX);
    return make_set(&self, err);
}

void dicom_contents_clear(dicom_contents *contents)
{
    dicom_file_free(contents->file);
    vf_label_set_unref(contents->labels);
    g_clear_pointer(&contents->scans, g_hash_table_unref);
    g_clear_pointer(&contents->images, g_hash_table_unref);
    json_decref(contents->roi_types);
}

vf_status dicom_contents_choose(dicom_contents *contents, const char *wanted, vf_error **err)
{
    if (contents->zero_label && g_str_equal(wanted, "0")) {
        contents->chosen = contents->zero_label;
        return VF_OK;
    }
    vf_label label = { 0 };
    VF_TRY(vf_find_segment(contents->labels, contents->first->path, wanted, &label, err));
    contents->chosen = label.value;
    return VF_OK;
}

int64_t dicom_label_of(const dicom_contents *contents, double number)
{
    if (!(fabs(number) < INT32_MAX) ||
        (contents->is_label_map && number == (double)contents->padding))
        return 0;
    const int64_t label = number == 0 ? contents->zero_label : (int64_t)number;
    return !contents->chosen || label == contents->chosen ? label : 0;
}
