#include "io/formats/dicom/write/parametric_map.h"

#include "io/formats/dicom/dataset/dose_tags.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/write/grey_frames.h"

#include <math.h>

#define FRAME_TYPE "DERIVED\\PRIMARY\\VOLUME\\QUANTITY"
#define NO_UNITS "1"

enum { LONGEST_UNITS = 64 };

static const vf_code PROCESSING = { "DCM", "110001", "Image Processing" };

static vf_type sample_type(vf_type type)
{
    return type == VF_F32 || vf_type_size(type) <= 2 ? VF_F32 : VF_F64;
}

/* Also finds the range of the finite values. */
static vf_status add_pixels(const dicom_object *object, vf_image *image, dicom_range *range,
                            vf_error **err)
{
    const vf_shape *shape = vf_image_shape(image);
    const vf_type type = sample_type(shape->type);
    const size_t area = shape->grid.size[0] * shape->grid.size[1];
    const void *voxels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    void *samples =
        dicom_new_float_pixels(object->dataset, vf_grid_voxels(&shape->grid), vf_type_size(type));
    if (!samples)
        return vf_fail(err, VF_ENOMEM, "%s: out of memory for the map", object->path);
    *range = (dicom_range){ INFINITY, -INFINITY };
    for (int64_t frame = 0; frame < shape->grid.size[2]; frame++) {
        const size_t first = dicom_slice_of_frame(&shape->grid, frame) * area;
        for (size_t i = 0; i < area; i++) {
            const double value = vf_type_load(shape->type, voxels, first + i);
            vf_type_store(type, samples, frame * area + i, value);
            if (isfinite(value))
                *range = (dicom_range){ MIN(range->low, value), MAX(range->high, value) };
        }
    }
    if (range->low > range->high)
        *range = (dicom_range){ 0, 0 };
    if (!vf_type_is_float(shape->type) && MAX(-range->low, range->high) >= 0x1p53)
        return vf_fail(err, VF_EDATA, "%s holds float64, which would round these whole numbers",
                       object->path);
    return VF_OK;
}

static void describe_image(const dicom_object *object, const vf_shape *shape)
{
    dicom_item *dataset = object->dataset;
    g_autofree char *modality = dicom_inherited_value(object->scan, TAG_MODALITY);
    if (modality && g_strv_contains(VF_WORDS("CT", "MR", "PT", "NM", "US"), modality))
        dicom_set_text(dataset, TAG_MODALITY, modality);
    dicom_set_text(dataset, TAG_IMAGE_TYPE, FRAME_TYPE);
    dicom_set_text(dataset, TAG_CONTENT_LABEL, "MAP");
    dicom_set_text(dataset, TAG_CONTENT_DESCRIPTION, NULL);
    dicom_set_text(dataset, TAG_CONTENT_CREATOR_NAME, NULL);
    dicom_set_text(dataset, TAG_CONTENT_QUALIFICATION, "RESEARCH");
    dicom_set_text(dataset, TAG_PRESENTATION_LUT_SHAPE, "IDENTITY");
    dicom_set_empty(dataset, TAG_ACQUISITION_CONTEXT_SEQUENCE);
    /* A map must say these. A face is taken to show, unless the scan says that it does not. */
    if (!dicom_has(dataset, TAG_LOSSY_IMAGE_COMPRESSION))
        dicom_set_text(dataset, TAG_LOSSY_IMAGE_COMPRESSION, "00");
    if (!dicom_has(dataset, TAG_BURNED_IN_ANNOTATION))
        dicom_set_text(dataset, TAG_BURNED_IN_ANNOTATION, "NO");
    if (!dicom_has(dataset, TAG_RECOGNIZABLE_VISUAL_FEATURES))
        dicom_set_text(dataset, TAG_RECOGNIZABLE_VISUAL_FEATURES, "YES");
    dicom_grey_frames_describe(&shape->grid, vf_type_size(sample_type(shape->type)), dataset);
    dicom_set_number(dataset, TAG_NUMBER_OF_FRAMES, (double)shape->grid.size[2]);

    g_autofree char *uid = dicom_new_uid();
    dicom_set_text(dicom_add_item(dataset, TAG_DIMENSION_ORGANIZATION_SEQUENCE),
                   TAG_DIMENSION_ORGANIZATION_UID, uid);
    dicom_add_dimension(dataset, uid, TAG_PLANE_POSITION_SEQUENCE, TAG_POSITION);
}

static void describe_values(const char *units, dicom_range range, dicom_item *shared)
{
    dicom_item *rescale = dicom_add_item(shared, TAG_VALUE_TRANSFORMATION_SEQUENCE);
    dicom_set_number(rescale, TAG_RESCALE_SLOPE, 1);
    dicom_set_number(rescale, TAG_RESCALE_INTERCEPT, 0);
    dicom_set_text(rescale, TAG_RESCALE_TYPE, "US"); /* unspecified */

    /* Some programs read the width as an int. */
    const double width = range.high > range.low ? MIN(range.high - range.low, INT32_MAX) : 1;
    dicom_item *window = dicom_add_item(shared, TAG_FRAME_VOI_LUT_SEQUENCE);
    dicom_set_number(window, TAG_WINDOW_CENTER, range.low / 2 + range.high / 2);
    dicom_set_number(window, TAG_WINDOW_WIDTH, width);
    dicom_set_text(window, TAG_VOI_LUT_FUNCTION, "LINEAR_EXACT"); /* else it is at least 1 wide */

    dicom_item *mapping = dicom_add_item(shared, TAG_REAL_WORLD_MAPPING_SEQUENCE);
    dicom_set_number(mapping, TAG_REAL_WORLD_SLOPE, 1);
    dicom_set_number(mapping, TAG_REAL_WORLD_INTERCEPT, 0);
    /* Widened, since the numbers are rounded on their way. */
    dicom_set_number(mapping, TAG_FLOAT_FIRST_MAPPED, floor(range.low - fabs(range.low) * 1e-8));
    dicom_set_number(mapping, TAG_FLOAT_LAST_MAPPED, ceil(range.high + fabs(range.high) * 1e-8));
    dicom_set_text(mapping, TAG_LUT_LABEL, "VALUE");
    dicom_set_text(mapping, TAG_LUT_EXPLANATION, "The stored values");
    dicom_add_code(mapping, TAG_MEASUREMENT_UNITS_SEQUENCE,
                   units ? (vf_code){ "UCUM", units, units }
                         : (vf_code){ "UCUM", NO_UNITS, "no units" });
}

/* The scan's image that a frame lies in, or NULL. */
static const dicom_plane *source_of(const dicom_planes *planes, const vf_grid *grid, int64_t frame)
{
    const double *d = grid->direction, *o = grid->origin;
    const vec3 along = { d[2], d[5], d[8] };
    const double way = (double)dicom_slice_of_frame(grid, frame) * grid->spacing[2];
    if (!planes || vec3_length(vec3_cross(along, planes->axes[2])) > 1e-3)
        return NULL;
    return dicom_plane_through(planes, vec3_move((vec3){ o[0], o[1], o[2] }, along, way));
}

static void describe_frames(const dicom_object *object, const vf_grid *grid, dicom_item *shared)
{
    const dicom_planes *planes = object->planes;
    bool has_sources = true;
    for (int64_t frame = 0; frame < grid->size[2]; frame++)
        has_sources &= source_of(planes, grid, frame) != NULL;
    /* On slices of its own, each frame comes from the whole scan. */
    for (size_t i = 0; planes && !has_sources && i < planes->count; i++)
        dicom_add_derivation(shared, planes, &planes->at[i], PROCESSING);
    for (int64_t frame = 0; frame < grid->size[2]; frame++) {
        dicom_item *groups = dicom_add_item(object->dataset, TAG_PER_FRAME_GROUPS_SEQUENCE);
        dicom_set_number(dicom_add_item(groups, TAG_FRAME_CONTENT_SEQUENCE),
                         TAG_DIMENSION_INDEX_VALUES, (double)frame + 1);
        dicom_set_position(grid, frame, dicom_add_item(groups, TAG_PLANE_POSITION_SEQUENCE));
        if (has_sources)
            dicom_add_derivation(groups, planes, source_of(planes, grid, frame), PROCESSING);
    }
    dicom_object_list_instances(object);
}

static vf_status fill(const dicom_object *object, vf_image *image, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(image);
    dicom_range range = { 0 };
    VF_TRY(add_pixels(object, image, &range, err));
    describe_image(object, shape);
    dicom_item *shared = dicom_add_item(object->dataset, TAG_SHARED_GROUPS_SEQUENCE);
    dicom_item *measures = dicom_add_item(shared, TAG_PIXEL_MEASURES_SEQUENCE);
    dicom_set_measures(&shape->grid, measures);
    dicom_set_number(measures, TAG_SLICE_SPACING, shape->grid.spacing[2]);
    dicom_set_orientation(&shape->grid, dicom_add_item(shared, TAG_PLANE_ORIENTATION_SEQUENCE));
    dicom_set_text(dicom_add_item(shared, TAG_MAP_FRAME_TYPE_SEQUENCE), TAG_FRAME_TYPE, FRAME_TYPE);
    describe_values(object->units, range, shared);
    describe_frames(object, &shape->grid, shared);
    return VF_OK;
}

static bool is_ucum(const char *units)
{
    size_t length = 0;
    while (g_ascii_isgraph(units[length]) && units[length] != '\\')
        length++;
    return !units[length] && length > 0 && length <= LONGEST_UNITS;
}

vf_status dicom_check_map(const vf_write_request *request, vf_error **err)
{
    if (request->units && !is_ucum(request->units))
        return vf_fail(err, VF_EUSAGE,
                       "%s: units= takes a UCUM code, in ASCII and without spaces, such as um2/s",
                       request->path);
    return dicom_grey_frames_check(request, vf_type_size(sample_type(request->shape.type)), err);
}

vf_status dicom_create_map(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const dicom_object_kind kind = { DICOM_PARAMETRIC_MAP_CLASS, "OT", .fill = fill };
    VF_TRY(dicom_check_map(request, err));
    return dicom_object_create(&kind, request, sink, err);
}
