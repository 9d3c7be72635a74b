#include "io/formats/dicom/objects/slices.h"

#include "io/formats/dicom/objects/mapping.h"
#include "io/formats/dicom/objects/mosaic.h"
#include "io/formats/dicom/objects/spacing.h"

/* Direction cosines are rounded, by some writers to two decimals. */
static const double COSINE_SLACK = 0.02;

/* Two attributes may round one height differently. */
static const double HEIGHT_SLACK_MM = 0.1;

static vf_status read_plane(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    double at[3] = { 0 }, cosines[6] = { 0 };
    dicom_item *position = dicom_frame_item(scope, TAG_PLANE_POSITION_SEQUENCE, TAG_POSITION);
    dicom_item *orientation =
        dicom_frame_item(scope, TAG_PLANE_ORIENTATION_SEQUENCE, TAG_ORIENTATION);
    bool has_position = dicom_numbers(position, TAG_POSITION, at, 3);
    bool has_orientation = dicom_numbers(orientation, TAG_ORIENTATION, cosines, 6);
    if (!has_position)
        VF_TRY(dicom_refuse_if_stated(position, TAG_POSITION, "Image Position (Patient)", 3, err));
    if (!has_orientation)
        VF_TRY(dicom_refuse_if_stated(orientation, TAG_ORIENTATION, "Image Orientation (Patient)",
                                      6, err));
    vec3 row = { cosines[0], cosines[1], cosines[2] };
    vec3 column = { cosines[3], cosines[4], cosines[5] };

    if (!has_orientation || vec3_length(row) + vec3_length(column) == 0) {
        has_orientation = false;
        row = (vec3){ 1, 0, 0 };
        column = (vec3){ 0, 1, 0 };
    }
    if (fabs(vec3_length(row) - 1) > COSINE_SLACK || fabs(vec3_length(column) - 1) > COSINE_SLACK ||
        fabs(vec3_dot(row, column)) > COSINE_SLACK)
        return vf_fail(err, VF_EFORMAT,
                       "its Image Orientation (Patient) is not two unit vectors at a right angle");

    slice->axes[0] = row = vec3_unit(row);
    slice->axes[1] = vec3_unit(vec3_move(column, row, -vec3_dot(row, column)));
    slice->axes[2] = vec3_cross(slice->axes[0], slice->axes[1]);
    slice->position = has_position ? (vec3){ at[0], at[1], at[2] } : (vec3){ 0 };
    /* One position at the top of a file of many frames places only the first. */
    slice->placed = has_position && has_orientation &&
                    (position != scope->dataset || slice->instance->layout.frames == 1);
    return VF_OK;
}

static void shift_along_normal(dicom_slice *slice, double distance)
{
    slice->position = vec3_move(slice->position, slice->axes[2], distance);
    slice->placed = true;
}

/* An RT dose lists an offset for each frame, from the first one or along the patient's axis. */
static vf_status place_dose_frames(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    GArray *slices = instance->slices;
    g_autofree double *offsets = g_new(double, slices->len);
    if (!dicom_numbers(dataset, TAG_GRID_FRAME_OFFSET_VECTOR, offsets, slices->len))
        return dicom_refuse_if_stated(dataset, TAG_GRID_FRAME_OFFSET_VECTOR,
                                      "Grid Frame Offset Vector", (int)slices->len, err);
    /* Only axial planes may have the second kind (PS3.3 C.8.8.3.2). A guess could mirror it. */
    const dicom_slice *first = &g_array_index(slices, dicom_slice, 0);
    bool heights = offsets[0] != 0 && fabs(offsets[0] - first->position.z) < HEIGHT_SLACK_MM;
    if (heights && slices->len > 1 && first->axes[2].z < 1 - COSINE_SLACK)
        return vf_fail(err, VF_EFORMAT,
                       "its Grid Frame Offset Vector starts at the patient's z instead of 0, but "
                       "its normal does not point along z, so its frames cannot be placed");
    instance->offsets_are_guessed =
        !heights && fabs(offsets[0]) > HEIGHT_SLACK_MM &&
        fabs(offsets[0] - vec3_dot(first->position, first->axes[2])) > HEIGHT_SLACK_MM;
    for (guint i = 0; i < slices->len; i++)
        shift_along_normal(&g_array_index(slices, dicom_slice, i), offsets[i] - offsets[0]);
    return VF_OK;
}

/*
 * A SPECT volume has its plane in the detector's item, and a signed step (PS3.3 C.8.4.15). Some
 * writers put the plane at the top, or leave out the slices' numbers.
 */
static vf_status place_tomo_frames(dicom_item *dataset, GArray *slices, vf_error **err)
{
    if (slices->len == 1 && g_array_index(slices, dicom_slice, 0).placed)
        return VF_OK;
    g_autofree double *numbers = g_new(double, slices->len);
    bool numbered = dicom_numbers(dataset, TAG_SLICE_VECTOR, numbers, slices->len);
    if (!numbered && !dicom_has_value(dataset, TAG_IMAGE_TYPE, "RECON TOMO"))
        return VF_OK;
    double step = dicom_number(dataset, TAG_SLICE_SPACING, 0), cosines[6];
    dicom_item *detector = dicom_next_item(dataset, TAG_DETECTOR_INFORMATION_SEQUENCE, NULL);
    dicom_frame_scope plane = {
        .dataset = dicom_numbers(detector, TAG_ORIENTATION, cosines, 6) ? detector : dataset,
    };
    if (step == 0 || !dicom_numbers(plane.dataset, TAG_ORIENTATION, cosines, 6))
        return VF_OK;
    for (guint i = 0; i < slices->len; i++) {
        dicom_slice *slice = &g_array_index(slices, dicom_slice, i);
        VF_TRY(read_plane(&plane, slice, err));
        shift_along_normal(slice, step * (numbered ? numbers[i] - 1 : i));
    }
    return VF_OK;
}

static vf_status read_slice(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    slice->time_point =
        dicom_frame_number(scope, TAG_FRAME_CONTENT_SEQUENCE, TAG_TEMPORAL_POSITION_INDEX,
                           dicom_number(scope->dataset, TAG_TEMPORAL_POSITION, 0));
    slice->segment = dicom_frame_number(scope, TAG_SEGMENT_IDENTIFICATION_SEQUENCE,
                                        TAG_REFERENCED_SEGMENT_NUMBER, 0);
    slice->acquisition = dicom_acquisition_read(scope);
    slice->coordinates = dicom_coordinates_read(scope);
    VF_TRY(dicom_spacing_read(scope, slice, err));
    VF_TRY(read_plane(scope, slice, err));
    return dicom_mapping_read(scope, slice, err);
}

vf_status dicom_slices_read(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    const dicom_layout *layout = &instance->layout;
    if (layout->frames > 1 && dicom_has(dataset, TAG_TOTAL_PIXEL_MATRIX_COLUMNS))
        return vf_fail(err, VF_EFORMAT,
                       "its frames are tiles of a slide, which are not put together; convert it to "
                       "a tiled TIFF");
    dicom_frame_scope scope = dicom_first_frame(dataset);
    const bool enhanced = scope.own_groups != NULL;
    dicom_slice slice = { .instance = instance, .columns = layout->columns, .rows = layout->rows };
    for (; slice.frame < layout->frames; slice.frame++) {
        if (enhanced && !scope.own_groups)
            return vf_fail(err, VF_EFORMAT, "it describes only %d of its %d frames", slice.frame,
                           layout->frames);
        if (enhanced || slice.frame == 0)
            VF_TRY(read_slice(&scope, &slice, err));
        g_array_append_val(instance->slices, slice);
        if (enhanced)
            scope.own_groups =
                dicom_next_item(dataset, TAG_PER_FRAME_GROUPS_SEQUENCE, scope.own_groups);
    }

    if (layout->frames == 1 && dicom_has_value(dataset, TAG_IMAGE_TYPE, "MOSAIC"))
        return dicom_mosaic_split(dataset, instance, err);
    if (layout->frames == 1 && dicom_has_value(dataset, TAG_IMAGE_TYPE, "VFRAME"))
        return dicom_grid_split(dataset, instance, err);
    if (enhanced)
        return VF_OK;
    VF_TRY(place_dose_frames(dataset, instance, err));
    return place_tomo_frames(dataset, instance->slices, err);
}
