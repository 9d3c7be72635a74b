#include "io/formats/dicom/write/derived.h"

#include "core/base/text.h"
#include "io/formats/dicom/objects/acquisition.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"

#include <math.h>
#include <string.h>

enum { LONGEST_DESCRIPTION = 64, DERIVED_SERIES_OFFSET = 1000 };

enum kind { SECONDARY_CAPTURE, CT, MR };

struct dicom_derived {
    enum kind kind;
    bool placed;
    vf_frames frames;
    vf_image *like; /* may be NULL */
    char *series_uid;
    char *study_uid, *frame_of_reference_uid; /* for a source that has none */
    char *date, *time;
};

/* In the source's time zone. NULL if its dates were shifted or removed, which ours would belie. */
static GDateTime *creation_time(const vf_image *image)
{
    VF_AUTO(dicom_file) file = dicom_file_new();
    dicom_item *dataset = dicom_file_dataset(file);
    dicom_inherited_restore(image, dataset);
    bool hidden = dicom_has(dataset, TAG_TEMPORAL_INFORMATION_MODIFIED)
                      ? !dicom_has_value(dataset, TAG_TEMPORAL_INFORMATION_MODIFIED, "UNMODIFIED")
                      : dicom_has_value(dataset, TAG_PATIENT_IDENTITY_REMOVED, "YES");
    if (hidden)
        return NULL;
    double offset = dicom_utc_offset(dataset, TAG_TIMEZONE_OFFSET);
    g_autoptr(GTimeZone) zone =
        isnan(offset) ? g_time_zone_new_local() : g_time_zone_new_offset((gint32)offset);
    return g_date_time_new_now(zone);
}

/*
 * The axes that stand in for none would label a radiograph as an axial slice, perhaps mirrored.
 * But a place that the pipeline has given since must not be lost.
 */
static bool is_placed(const vf_image *image)
{
    const vf_grid *grid = &vf_image_shape(image)->grid;
    const double *d = grid->direction, *origin = grid->origin;
    if (!vf_image_meta(image, DICOM_UNPLACED_KEY) || origin[2] != 0)
        return true;
    if (grid->size[2] == 1) /* crop, flip and permute keep a picture's axes on x and y */
        return MAX(fabs(d[0] * d[4]), fabs(d[1] * d[3])) != 1;
    return origin[0] != 0 || origin[1] != 0 || d[0] != 1 || d[4] != 1 || d[8] != 1;
}

dicom_derived *dicom_derived_new(const vf_image *first_frame, vf_image *like, vf_frames frames)
{
    const vf_image *scan = like ? like : first_frame;
    g_autofree char *modality = dicom_inherited_value(first_frame, TAG_MODALITY);
    bool grey = vf_image_shape(first_frame)->components == 1;
    g_autoptr(GDateTime) now = creation_time(scan);
    dicom_derived *series = g_new(dicom_derived, 1);
    *series = (dicom_derived){
        .placed = is_placed(first_frame),
        .frames = frames,
        .like = like ? vf_image_ref(like) : NULL,
        .series_uid = dicom_new_series_uid(dicom_origin_of_image(scan)),
        .study_uid = dicom_new_uid(),
        .frame_of_reference_uid = dicom_new_uid(),
        .date = now ? g_date_time_format(now, "%Y%m%d") : NULL,
        .time = now ? g_date_time_format(now, "%H%M%S") : NULL,
    };
    if (grey && series->placed && g_strcmp0(modality, "CT") == 0)
        series->kind = CT;
    if (grey && series->placed && g_strcmp0(modality, "MR") == 0)
        series->kind = MR;
    return series;
}

void dicom_derived_free(dicom_derived *series)
{
    vf_image_unref(series->like);
    g_free(series->series_uid);
    g_free(series->study_uid);
    g_free(series->frame_of_reference_uid);
    g_free(series->date);
    g_free(series->time);
    g_free(series);
}

bool dicom_derived_needs_words(const dicom_derived *series)
{
    return series->kind != SECONDARY_CAPTURE;
}

static double meta_number(const vf_image *image, const char *key, double fallback)
{
    const char *text = vf_image_meta(image, key);
    double value = 0;
    return text && vf_parse_number(text, &value) && isfinite(value) ? value : fallback;
}

/* One that is unknown is left out, or set empty if it is required. */
static void set_quantity(const vf_image *image, dicom_quantity quantity, bool required,
                         dicom_item *dataset)
{
    double value = meta_number(image, dicom_quantity_key(quantity), NAN);
    if (!isnan(value))
        dicom_set_number(dataset, dicom_quantity_tag(quantity), value);
    else if (required)
        dicom_set_text(dataset, dicom_quantity_tag(quantity), NULL);
}

static void set_inherited(const vf_image *image, dicom_tag tag, const char *fallback,
                          dicom_item *dataset)
{
    g_autofree char *value = dicom_inherited_value(image, tag);
    dicom_set_text(dataset, tag, value ? value : fallback);
}

void dicom_derived_describe_series(const dicom_derived *series, const vf_image *image,
                                   dicom_item *dataset)
{
    dicom_inherited_restore(image, dataset);
    set_inherited(image, TAG_STUDY_INSTANCE_UID, series->study_uid, dataset);
    set_inherited(image, TAG_FRAME_OF_REFERENCE_UID, series->frame_of_reference_uid, dataset);
    g_autofree char *side = dicom_inherited_value(image, TAG_IMAGE_LATERALITY);
    set_inherited(image, TAG_LATERALITY, side, dataset);
    dicom_set_text(dataset, TAG_SERIES_INSTANCE_UID, series->series_uid);
    dicom_set_number(dataset, TAG_SERIES_NUMBER,
                     DERIVED_SERIES_OFFSET +
                         trunc(fmod(meta_number(image, "series_number", 0), 1e9)));

    g_autofree char *source = dicom_inherited_value(image, TAG_SERIES_DESCRIPTION);
    g_autofree char *both = g_strconcat("voxflow", source ? " " : NULL, source, NULL);
    dicom_set_text(dataset, TAG_SERIES_DESCRIPTION,
                   strlen(both) <= LONGEST_DESCRIPTION ? both : "voxflow");
    dicom_set_text(dataset, TAG_SERIES_DATE, series->date);
    dicom_set_text(dataset, TAG_SERIES_TIME, series->time);
    dicom_set_text(dataset, TAG_CONTENT_DATE, series->date);
    dicom_set_text(dataset, TAG_CONTENT_TIME, series->time);
    dicom_set_text(dataset, TAG_MANUFACTURER, DICOM_OWN_MANUFACTURER);
    dicom_set_text(dataset, TAG_SOFTWARE_VERSIONS, vf_version());
}

static void describe_ct(const vf_image *image, dicom_item *dataset)
{
    dicom_set_text(dataset, TAG_SOP_CLASS_UID, "1.2.840.10008.5.1.4.1.1.2");
    dicom_set_text(dataset, TAG_IMAGE_TYPE, "DERIVED\\SECONDARY\\AXIAL");
    dicom_set_text(dataset, TAG_ACQUISITION_NUMBER, NULL);
    set_quantity(image, DICOM_KVP, true, dataset);
}

static void describe_rescale(const dicom_derived *series, const vf_image *image,
                             const dicom_storage *storage, dicom_item *dataset)
{
    if (series->kind != CT && !dicom_storage_is_rescaled(storage))
        return;
    g_autofree char *slope = dicom_decimal_text(storage->lattice.slope);
    g_autofree char *intercept = dicom_decimal_text(storage->lattice.intercept);
    dicom_set_text(dataset, TAG_RESCALE_SLOPE, slope);
    dicom_set_text(dataset, TAG_RESCALE_INTERCEPT, intercept);
    if (series->kind == CT && !vf_image_shape(image)->labels)
        set_inherited(image, TAG_RESCALE_TYPE, "HU", dataset);
    else
        dicom_set_text(dataset, TAG_RESCALE_TYPE, "US"); /* unspecified */
}

static void describe_mr(const vf_image *image, dicom_item *dataset)
{
    dicom_set_text(dataset, TAG_SOP_CLASS_UID, "1.2.840.10008.5.1.4.1.1.4");
    dicom_set_text(dataset, TAG_IMAGE_TYPE, "DERIVED\\SECONDARY\\OTHER");
    set_inherited(image, TAG_SCANNING_SEQUENCE, "RM", dataset);
    set_inherited(image, TAG_SEQUENCE_VARIANT, "NONE", dataset);
    set_inherited(image, TAG_MR_ACQUISITION_TYPE, NULL, dataset);
    dicom_set_text(dataset, TAG_SCAN_OPTIONS, NULL);
    dicom_set_text(dataset, TAG_ECHO_TRAIN_LENGTH, NULL);
    set_quantity(image, DICOM_ECHO_TIME, true, dataset);
    set_quantity(image, DICOM_REPETITION_TIME, true, dataset);
    set_quantity(image, DICOM_FLIP_ANGLE, false, dataset);
    if (dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "IR"))
        set_quantity(image, DICOM_INVERSION_TIME, true, dataset);
}

static void describe_secondary_capture(dicom_item *dataset)
{
    dicom_set_text(dataset, TAG_SOP_CLASS_UID, "1.2.840.10008.5.1.4.1.1.7");
    dicom_set_text(dataset, TAG_IMAGE_TYPE, "DERIVED\\SECONDARY");
    dicom_set_text(dataset, TAG_CONVERSION_TYPE, "WSD");
    dicom_set_text(dataset, TAG_PATIENT_ORIENTATION, NULL);
}

static void describe_plane(const vf_grid *grid, int64_t z, dicom_item *dataset)
{
    const double *d = grid->direction;
    const vf_affine to_world = vf_grid_index_to_world(grid);
    double position[3];
    vf_affine_apply(&to_world, (double[]){ 0, 0, (double)z }, position);
    dicom_set_numbers(dataset, TAG_POSITION, position, 3);
    dicom_set_numbers(dataset, TAG_ORIENTATION, (double[]){ d[0], d[3], d[6], d[1], d[4], d[7] },
                      6);
}

static void describe_spacing(const vf_grid *grid, dicom_item *dataset)
{
    dicom_set_numbers(dataset, TAG_PIXEL_SPACING, (double[]){ grid->spacing[1], grid->spacing[0] },
                      2);
    dicom_set_number(dataset, TAG_SLICE_THICKNESS, grid->spacing[2]);
    dicom_set_number(dataset, TAG_SLICE_SPACING, grid->spacing[2]);
}

static void describe_pixels(const vf_image *image, const dicom_storage *storage,
                            dicom_item *dataset)
{
    const vf_shape *shape = vf_image_shape(image);
    const double bits = 8 * (double)vf_type_size(storage->type);
    dicom_set_number(dataset, TAG_SAMPLES_PER_PIXEL, shape->components);
    dicom_set_number(dataset, TAG_ROWS, (double)shape->grid.size[1]);
    dicom_set_number(dataset, TAG_COLUMNS, (double)shape->grid.size[0]);
    dicom_set_number(dataset, TAG_BITS_ALLOCATED, bits);
    dicom_set_number(dataset, TAG_BITS_STORED, bits);
    dicom_set_number(dataset, TAG_HIGH_BIT, bits - 1);
    dicom_set_number(dataset, TAG_PIXEL_REPRESENTATION, storage->type == VF_I16);
    if (shape->components == 3) {
        dicom_set_text(dataset, TAG_PHOTOMETRIC_INTERPRETATION, "RGB");
        dicom_set_number(dataset, TAG_PLANAR_CONFIGURATION, 0);
        return;
    }
    bool inverted =
        !shape->labels && g_strcmp0(vf_image_meta(image, "display_inverted"), "true") == 0;
    dicom_set_text(dataset, TAG_PHOTOMETRIC_INTERPRETATION,
                   inverted ? "MONOCHROME1" : "MONOCHROME2");
    dicom_set_number(dataset, TAG_WINDOW_CENTER,
                     (storage->range.low + storage->range.high + 1) / 2);
    dicom_set_number(dataset, TAG_WINDOW_WIDTH, storage->range.high - storage->range.low + 1);
    if (shape->labels)
        dicom_set_text(dataset, TAG_DERIVATION_DESCRIPTION, DICOM_LABELS_MARK);
}

void dicom_derived_describe(const dicom_derived *series, const vf_image *image,
                            const dicom_storage *storage, int64_t frame, int64_t z,
                            int64_t instance, dicom_item *dataset)
{
    const vf_grid *grid = &vf_image_shape(image)->grid;
    dicom_derived_describe_series(series, series->like ? series->like : image, dataset);
    set_inherited(image, TAG_MODALITY, "OT", dataset);
    if (series->kind == CT)
        describe_ct(image, dataset);
    else if (series->kind == MR)
        describe_mr(image, dataset);
    else
        describe_secondary_capture(dataset);
    if (series->placed)
        describe_plane(grid, z, dataset);
    /* The 1 mm that stands in for no spacing would let a viewer measure false lengths. */
    if (series->placed || !vf_image_meta(image, DICOM_UNSCALED_KEY) || grid->spacing[0] != 1 ||
        grid->spacing[1] != 1 || grid->size[2] > 1)
        describe_spacing(grid, dataset);
    describe_rescale(series, image, storage, dataset);
    describe_pixels(image, storage, dataset);

    g_autofree char *uid = dicom_new_uid();
    dicom_set_text(dataset, TAG_SOP_INSTANCE_UID, uid);
    dicom_set_number(dataset, TAG_INSTANCE_NUMBER, (double)instance);
    if (series->frames.count > 0) {
        dicom_set_number(dataset, TAG_TEMPORAL_POSITION, (double)frame + 1);
        dicom_set_number(dataset, TAG_NUMBER_OF_TEMPORAL_POSITIONS, (double)series->frames.count);
    }
    if (series->frames.seconds > 0)
        dicom_set_number(dataset, TAG_TEMPORAL_RESOLUTION, 1000 * series->frames.seconds);
}
