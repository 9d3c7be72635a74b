/* A binary segmentation, which every viewer opens: a frame for each segment on each of its slices.
 */
#include "core/base/file_limits.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/structures/naming.h"
#include "io/formats/dicom/structures/writers.h"

#include <inttypes.h>
#include <string.h>

enum { FEW_FILLERS = 100 };

static const vf_code SEGMENTATION = { "DCM", "113076", "Segmentation" };

static void describe_segment(dicom_item *dataset, const vf_label *label)
{
    dicom_item *segment = dicom_add_item(dataset, TAG_SEGMENT_SEQUENCE);
    dicom_set_number(segment, TAG_SEGMENT_NUMBER, (double)label->value);
    dicom_set_name(segment, TAG_SEGMENT_LABEL, TAG_SEGMENT_DESCRIPTION, label);
    dicom_set_text(segment, TAG_SEGMENT_ALGORITHM_TYPE, "SEMIAUTOMATIC");
    dicom_set_text(segment, TAG_SEGMENT_ALGORITHM_NAME, DICOM_OWN_MANUFACTURER);
    dicom_set_codes(segment, label, false);
    double lab[3];
    dicom_colour_to_lab(label->colour, lab);
    if (label->has_colour)
        dicom_set_numbers(segment, TAG_SEGMENT_COLOUR, lab, 3);
}

/* The numbers must count up from 1, so empty segments fill the gaps between the labels. */
static vf_status describe_segments(const dicom_object *object, const dicom_strokes *strokes,
                                   vf_error **err)
{
    const vf_label *label = strokes->labels;
    const int64_t highest = label[strokes->label_count - 1].value;
    if (label->value < 1 || highest > VF_MOST_FILE_LABELS)
        return vf_fail(err, VF_EDATA,
                       "%s: segments are numbered from 1 to %d, and there is a label %" PRId64
                       "; `relabel` numbers them from 1",
                       object->path, VF_MOST_FILE_LABELS,
                       label->value < 1 ? label->value : highest);
    for (int64_t number = 1; number <= highest; number++)
        describe_segment(object->dataset,
                         number == label->value ? label++ : &(vf_label){ number, "" });
    const int64_t fillers = highest - (int64_t)strokes->label_count;
    if (fillers > FEW_FILLERS)
        vf_warn(object->warnings,
                "%s has %" PRId64
                " empty segments so that each label keeps its number; `relabel` closes the gaps",
                object->path, fillers);
    return VF_OK;
}

static void describe_image(dicom_item *dataset, const dicom_planes *planes, bool has_layers)
{
    static const struct {
        dicom_tag tag;
        const char *text;
    } constants[] = {
        { TAG_IMAGE_TYPE, "DERIVED\\PRIMARY" },
        { TAG_SEGMENTATION_TYPE, "BINARY" },
        { TAG_CONTENT_LABEL, "SEGMENTATION" },
        { TAG_CONTENT_DESCRIPTION },
        { TAG_CONTENT_CREATOR_NAME },
        { TAG_PHOTOMETRIC_INTERPRETATION, "MONOCHROME2" },
        { TAG_SAMPLES_PER_PIXEL, "1" },
        { TAG_PIXEL_REPRESENTATION, "0" },
        { TAG_BITS_ALLOCATED, "1" },
        { TAG_BITS_STORED, "1" },
        { TAG_HIGH_BIT, "0" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        dicom_set_text(dataset, constants[i].tag, constants[i].text);
    dicom_remove(dataset, TAG_LATERALITY); /* each segment's codes say that */
    if (!dicom_has(dataset, TAG_LOSSY_IMAGE_COMPRESSION))
        dicom_set_text(dataset, TAG_LOSSY_IMAGE_COMPRESSION, "00");
    dicom_set_text(dataset, TAG_SEGMENTS_OVERLAP, has_layers ? "UNDEFINED" : "NO");
    dicom_set_number(dataset, TAG_ROWS, planes->rows);
    dicom_set_number(dataset, TAG_COLUMNS, planes->columns);

    g_autofree char *uid = dicom_new_uid();
    dicom_set_text(dicom_add_item(dataset, TAG_DIMENSION_ORGANIZATION_SEQUENCE),
                   TAG_DIMENSION_ORGANIZATION_UID, uid);
    dicom_add_dimension(dataset, uid, TAG_SEGMENT_IDENTIFICATION_SEQUENCE,
                        TAG_REFERENCED_SEGMENT_NUMBER);
    if (planes->placed)
        dicom_add_dimension(dataset, uid, TAG_PLANE_POSITION_SEQUENCE, TAG_POSITION);
}

static void describe_shared(const dicom_object *object, const dicom_strokes *strokes)
{
    const dicom_planes *planes = strokes->planes, *scan = object->planes;
    dicom_item *shared = dicom_add_item(object->dataset, TAG_SHARED_GROUPS_SEQUENCE);
    if (!planes->placed) {
        dicom_remove(object->dataset, TAG_FRAME_OF_REFERENCE_UID);
        dicom_remove(object->dataset, TAG_POSITION_REFERENCE_INDICATOR);
        dicom_set_text(object->dataset, TAG_PATIENT_ORIENTATION, NULL);
        return;
    }
    const vec3 *axes = planes->axes;
    dicom_set_numbers(
        dicom_add_item(shared, TAG_PLANE_ORIENTATION_SEQUENCE), TAG_ORIENTATION,
        (double[]){ axes[0].x, axes[0].y, axes[0].z, axes[1].x, axes[1].y, axes[1].z }, 6);
    dicom_item *measures = dicom_add_item(shared, TAG_PIXEL_MEASURES_SEQUENCE);
    dicom_set_numbers(measures, TAG_PIXEL_SPACING,
                      (double[]){ planes->spacing[1], planes->spacing[0] }, 2);
    dicom_set_number(measures, TAG_SLICE_THICKNESS, planes->spacing[2]);
    if (planes->fit == DICOM_IN_PLACE)
        dicom_set_number(measures, TAG_SLICE_SPACING, planes->spacing[2]);
    /* On a grid of its own, each frame comes from the whole scan. */
    for (size_t i = 0; strokes->own && scan->has_uids && i < scan->count; i++)
        dicom_set_text(dicom_add_derivation(shared, scan, &scan->at[i], SEGMENTATION),
                       TAG_SPATIAL_LOCATIONS_PRESERVED, "NO");
}

static void describe_frame(dicom_item *dataset, const dicom_strokes *strokes,
                           const dicom_stroke *first, const double indices[2])
{
    const dicom_planes *planes = strokes->planes;
    const dicom_plane *plane = &planes->at[first->plane];
    dicom_item *groups = dicom_add_item(dataset, TAG_PER_FRAME_GROUPS_SEQUENCE);
    if (planes->has_uids)
        dicom_set_text(dicom_add_derivation(groups, planes, plane, SEGMENTATION),
                       TAG_SPATIAL_LOCATIONS_PRESERVED, "YES");
    dicom_set_numbers(dicom_add_item(groups, TAG_FRAME_CONTENT_SEQUENCE),
                      TAG_DIMENSION_INDEX_VALUES, indices, planes->placed ? 2 : 1);
    if (planes->placed)
        dicom_set_numbers(dicom_add_item(groups, TAG_PLANE_POSITION_SEQUENCE), TAG_POSITION,
                          (double[]){ plane->position.x, plane->position.y, plane->position.z }, 3);
    dicom_set_number(dicom_add_item(groups, TAG_SEGMENT_IDENTIFICATION_SEQUENCE),
                     TAG_REFERENCED_SEGMENT_NUMBER, first->label);
}

static void set_bits(uint8_t *bytes, size_t first, size_t end)
{
    for (; first < end && first % 8; first++)
        bytes[first / 8] |= 1 << first % 8;
    for (; first < end && end % 8; end--)
        bytes[(end - 1) / 8] |= 1 << (end - 1) % 8;
    memset(bytes + first / 8, UINT8_MAX, (end - first) / 8);
}

static vf_status add_frames(const dicom_object *object, const dicom_strokes *strokes,
                            vf_error **err)
{
    const dicom_planes *planes = strokes->planes;
    /* A dimension's index counts only the values that occur. */
    g_autofree double *ranks = g_new0(double, planes->count);
    size_t frames = 0;
    for (size_t i = 0; i < strokes->count; i = dicom_strokes_slice_end(strokes, i), frames++)
        ranks[strokes->at[i].plane] = 1;
    for (size_t plane = 1; plane < planes->count; plane++)
        ranks[plane] += ranks[plane - 1];

    const size_t frame_bits = (size_t)planes->columns * planes->rows,
                 bytes = (frames * frame_bits + 15) / 16 * 2;
    if (frames > VF_MOST_DICOM_FRAMES || bytes >= UINT32_MAX)
        return vf_fail(err, VF_EDATA,
                       "%s would have %zu frames, one for each label on each slice, and the limits "
                       "are %d frames and 4 GiB; write fewer labels, or .seg.nrrd",
                       object->path, frames, VF_MOST_DICOM_FRAMES);
    uint8_t *pixels = dicom_new_pixels(object->dataset, bytes, 1);
    if (!pixels)
        return vf_fail(err, VF_ENOMEM, "%s: out of memory for its frames", object->path);
    memset(pixels, 0, bytes);
    dicom_set_number(object->dataset, TAG_NUMBER_OF_FRAMES, (double)frames);

    double segment = 0;
    for (size_t i = 0, frame = 0; i < strokes->count; frame++) {
        const dicom_stroke *first = &strokes->at[i];
        segment += i == 0 || first->label != first[-1].label;
        describe_frame(object->dataset, strokes, first, (double[]){ segment, ranks[first->plane] });
        for (const size_t end = dicom_strokes_slice_end(strokes, i); i < end; i++) {
            const size_t row = frame * frame_bits + (size_t)strokes->at[i].row * planes->columns;
            set_bits(pixels, row + strokes->at[i].first, row + strokes->at[i].end);
        }
    }
    return VF_OK;
}

static vf_status fill(const dicom_object *object, vf_image *image, vf_error **err)
{
    g_auto(dicom_strokes) strokes = { 0 };
    VF_TRY(dicom_prepare_labels(object, image, true, &strokes, err));
    VF_TRY(describe_segments(object, &strokes, err));
    /* It must have a frame, even if that is empty. */
    if (strokes.count == 0)
        strokes.at[strokes.count++] = (dicom_stroke){ (int32_t)strokes.labels->value };
    describe_image(object->dataset, strokes.planes, vf_image_shape(image)->components > 1);
    describe_shared(object, &strokes);
    dicom_object_list_instances(object);
    return add_frames(object, &strokes, err);
}

vf_status dicom_create_segmentation(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const dicom_object_kind kind = { DICOM_SEGMENTATION_CLASS, "SEG", .fill = fill };
    return dicom_object_create(&kind, request, sink, err);
}
