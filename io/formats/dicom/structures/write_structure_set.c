/* A structure set, whose contours run along the edges of the scan's pixels. */
#include "core/base/file_limits.h"
#include "io/formats/dicom/dataset/dose_tags.h"
#include "io/formats/dicom/structures/naming.h"
#include "io/formats/dicom/structures/outlines.h"
#include "io/formats/dicom/structures/writers.h"

#include <inttypes.h>

/* The class by which planning systems expect a study to be named. */
#define STUDY_CLASS "1.2.840.10008.3.1.2.3.1"

enum { DECIMALS = 5, PARTS_OF_A_MM = 100000 };

typedef struct tracing {
    const dicom_object *object;
    const dicom_stroke *first;
    dicom_item *roi;
} tracing;

/* There are millions, for which printf is too slow. */
static void append_mm(GString *text, double mm)
{
    const long long parts = llrint(mm * PARTS_OF_A_MM);
    char digits[32], *at = digits + sizeof digits;
    *--at = '\\';
    const char *last = at;
    unsigned long long rest = parts < 0 ? -(unsigned long long)parts : (unsigned long long)parts;
    for (int place = -DECIMALS; rest > 0 || place <= 0; place++, rest /= 10) {
        if (place == 0 && at < last)
            *--at = '.';
        if (place >= 0 || at < last || rest % 10)
            *--at = (char)('0' + rest % 10);
    }
    if (parts < 0)
        *--at = '-';
    g_string_append_len(text, at, digits + sizeof digits - at);
}

static vf_status add_contour(void *user, const dicom_corner *corners, size_t count, vf_error **err)
{
    const tracing *self = user;
    const dicom_planes *planes = self->object->planes;
    const dicom_plane *plane = &planes->at[self->first->plane];
    g_autoptr(GString) text = g_string_new(NULL);
    for (const dicom_corner *corner = corners; corner < corners + count; corner++) {
        vec3 point = vec3_move(plane->position, planes->axes[0],
                               (corner->column - 0.5) * planes->spacing[0]);
        point = vec3_move(point, planes->axes[1], (corner->row - 0.5) * planes->spacing[1]);
        append_mm(text, point.x);
        append_mm(text, point.y);
        append_mm(text, point.z);
    }
    if (text->len > VF_MOST_HEADER_BYTES)
        return vf_fail(
            err, VF_EDATA,
            "%s: label %" PRId32
            " has a contour of %zu points, which is past the limit of %d MiB; write .seg.dcm",
            self->object->path, self->first->label, count, VF_MOST_HEADER_BYTES >> 20);
    dicom_item *contour = dicom_add_item(self->roi, TAG_CONTOUR_SEQUENCE);
    if (planes->has_uids)
        dicom_add_reference(contour, TAG_CONTOUR_IMAGE_SEQUENCE, planes, plane);
    dicom_set_text(contour, TAG_CONTOUR_TYPE, "CLOSED_PLANAR");
    dicom_set_number(contour, TAG_CONTOUR_POINT_COUNT, (double)count);
    dicom_set_text(contour, TAG_CONTOUR_DATA, g_string_truncate(text, text->len - 1)->str);
    return VF_OK;
}

static void copy_text(dicom_item *from, dicom_tag tag, dicom_item *to, dicom_tag new_tag)
{
    g_autofree char *text = dicom_text(from, tag);
    dicom_set_text(to, new_tag, text);
}

static void describe_set(const dicom_object *object)
{
    dicom_item *dataset = object->dataset;
    dicom_set_text(dataset, TAG_STRUCTURE_SET_LABEL, DICOM_OWN_MANUFACTURER);
    dicom_set_text(dataset, TAG_OPERATORS_NAME, NULL);
    copy_text(dataset, TAG_SERIES_DATE, dataset, TAG_STRUCTURE_SET_DATE);
    copy_text(dataset, TAG_SERIES_TIME, dataset, TAG_STRUCTURE_SET_TIME);
    static const dicom_tag of_images[] = {
        TAG_CONTENT_DATE,
        TAG_CONTENT_TIME,
        TAG_LATERALITY,
        TAG_BURNED_IN_ANNOTATION,
        TAG_RECOGNIZABLE_VISUAL_FEATURES,
        TAG_LOSSY_IMAGE_COMPRESSION,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(of_images); i++)
        dicom_remove(dataset, of_images[i]);

    dicom_item *space = dicom_add_item(dataset, TAG_REFERENCED_FRAME_OF_REFERENCE_SEQUENCE);
    copy_text(dataset, TAG_FRAME_OF_REFERENCE_UID, space, TAG_FRAME_OF_REFERENCE_UID);
    if (!object->planes->has_uids)
        return;
    dicom_item *study = dicom_add_item(space, TAG_RT_REFERENCED_STUDY_SEQUENCE);
    dicom_set_text(study, TAG_REFERENCED_SOP_CLASS_UID, STUDY_CLASS);
    copy_text(dataset, TAG_STUDY_INSTANCE_UID, study, TAG_REFERENCED_SOP_INSTANCE_UID);
    dicom_item *series = dicom_add_item(study, TAG_RT_REFERENCED_SERIES_SEQUENCE);
    const dicom_planes *planes = object->planes;
    dicom_set_text(series, TAG_SERIES_INSTANCE_UID, planes->series_uid);
    for (size_t i = 0; i < planes->count; i++)
        dicom_add_reference(series, TAG_CONTOUR_IMAGE_SEQUENCE, planes, &planes->at[i]);
}

/* Returns the item for its contours. */
static dicom_item *describe_roi(dicom_item *dataset, const vf_image *image, const vf_label *label)
{
    const double number = (double)label->value;
    dicom_item *roi = dicom_add_item(dataset, TAG_ROI_SEQUENCE);
    dicom_set_number(roi, TAG_ROI_NUMBER, number);
    copy_text(dataset, TAG_FRAME_OF_REFERENCE_UID, roi, TAG_ROI_FRAME_OF_REFERENCE_UID);
    dicom_set_name(roi, TAG_ROI_NAME, TAG_ROI_DESCRIPTION, label);
    dicom_set_text(roi, TAG_ROI_GENERATION_ALGORITHM, NULL);

    dicom_item *seen = dicom_add_item(dataset, TAG_ROI_OBSERVATIONS_SEQUENCE);
    g_autofree char *key = g_strconcat(DICOM_ROI_TYPE_KEY, label->name, NULL);
    dicom_set_number(seen, TAG_OBSERVATION_NUMBER, number);
    dicom_set_number(seen, TAG_REFERENCED_ROI_NUMBER, number);
    dicom_set_text(seen, TAG_ROI_INTERPRETED_TYPE, *label->name ? vf_image_meta(image, key) : NULL);
    dicom_set_text(seen, TAG_ROI_INTERPRETER, NULL);
    dicom_set_codes(seen, label, true);

    dicom_item *drawn = dicom_add_item(dataset, TAG_ROI_CONTOUR_SEQUENCE);
    const uint8_t *rgb = label->colour;
    dicom_set_number(drawn, TAG_REFERENCED_ROI_NUMBER, number);
    if (label->has_colour)
        dicom_set_numbers(drawn, TAG_ROI_COLOUR, (double[]){ rgb[0], rgb[1], rgb[2] }, 3);
    return drawn;
}

static vf_status fill(const dicom_object *object, vf_image *image, vf_error **err)
{
    const dicom_planes *planes = object->planes;
    if (planes && (!planes->placed || g_str_equal(planes->sop_class, DICOM_DOSE_CLASS)))
        return vf_fail(err, VF_EDATA,
                       "%s: contours are drawn on a scan with positions, and this %s", object->path,
                       planes->placed ? "is a dose; give its CT" : "has none; write .seg.dcm");
    g_auto(dicom_strokes) strokes = { 0 };
    VF_TRY(dicom_prepare_labels(object, image, false, &strokes, err));
    describe_set(object);
    size_t next = 0;
    for (const vf_label *label = strokes.labels; label < strokes.labels + strokes.label_count;
         label++) {
        tracing self = { object, .roi = describe_roi(object->dataset, image, label) };
        while (next < strokes.count && strokes.at[next].label == label->value) {
            const size_t end = dicom_strokes_slice_end(&strokes, next);
            self.first = &strokes.at[next];
            VF_TRY(dicom_trace_outlines(self.first, end - next, add_contour, &self, err));
            next = end;
        }
    }
    return VF_OK;
}

vf_status dicom_create_structure_set(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const dicom_object_kind kind = { DICOM_STRUCTURE_SET_CLASS, "RTSTRUCT", true, fill };
    return dicom_object_create(&kind, request, sink, err);
}
