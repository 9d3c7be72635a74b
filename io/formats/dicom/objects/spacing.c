#include "io/formats/dicom/objects/spacing.h"

enum { UNIT_CM = 3, MM_PER_CM = 10 };

/* Scales that differ by less than this part are one. */
static const double SCALE_SLACK = 1e-3;

/* False if the regions of an ultrasound that show space disagree. 0 mm if there are none. */
static bool region_spacing(dicom_item *dataset, double mm[2])
{
    mm[0] = mm[1] = 0;
    dicom_item *region = NULL;
    while ((region = dicom_next_item(dataset, TAG_ULTRASOUND_REGIONS_SEQUENCE, region))) {
        double x = MM_PER_CM * fabs(dicom_number(region, TAG_PHYSICAL_DELTA_X, 0));
        double y = MM_PER_CM * fabs(dicom_number(region, TAG_PHYSICAL_DELTA_Y, 0));
        if (dicom_number(region, TAG_PHYSICAL_UNITS_X, 0) != UNIT_CM ||
            dicom_number(region, TAG_PHYSICAL_UNITS_Y, 0) != UNIT_CM || !isnormal(x * y))
            continue;
        if (mm[0] > 0 && MAX(fabs(x / mm[0] - 1), fabs(y / mm[1] - 1)) > SCALE_SLACK)
            return false;
        mm[0] = x;
        mm[1] = y;
    }
    return true;
}

/* The value for a lone row or column may be 0 (PS3.3 10.7.1.3). */
static bool read_pair(dicom_item *item, dicom_tag tag, dicom_slice *slice)
{
    double between[2]; /* rows, then columns */
    if (!dicom_numbers(item, tag, between, 2))
        return false;
    double x = between[1] == 0 && slice->columns == 1 ? 1 : between[1];
    double y = between[0] == 0 && slice->rows == 1 ? 1 : between[0];
    if (x <= 0 || y <= 0)
        return false;
    slice->spacing[0] = x;
    slice->spacing[1] = y;
    return true;
}

static vf_status read_in_plane(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    /* Only the first is meant to be measured in the patient (PS3.3 10.7.1.1). */
    static const struct {
        dicom_tag tag, group;
    } places[] = {
        { TAG_PIXEL_SPACING, TAG_PIXEL_MEASURES_SEQUENCE },
        { TAG_IMAGER_PIXEL_SPACING, TAG_PIXEL_DATA_PROPERTIES_SEQUENCE },
        { TAG_IMAGE_PLANE_PIXEL_SPACING },
        { TAG_NOMINAL_SCANNED_PIXEL_SPACING },
    };
    slice->states_scale = true;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        dicom_item *item = dicom_frame_item(scope, places[i].group, places[i].tag);
        if (read_pair(item, places[i].tag, slice))
            return VF_OK;
        VF_TRY(dicom_refuse_if_stated(item, places[i].tag, "pixel spacing", 2, err));
    }
    slice->scales_differ = !region_spacing(scope->dataset, slice->spacing);
    if (!slice->scales_differ && slice->spacing[0] > 0)
        return VF_OK;
    slice->states_scale = false;
    bool has_ratio = read_pair(scope->dataset, TAG_PIXEL_ASPECT_RATIO, slice);
    slice->spacing[1] = has_ratio ? slice->spacing[1] / slice->spacing[0] : 1;
    slice->spacing[0] = 1;
    return VF_OK;
}

vf_status dicom_spacing_read(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err)
{
    double step = dicom_frame_number(scope, TAG_PIXEL_MEASURES_SEQUENCE, TAG_SLICE_SPACING, 0);
    if (step == 0)
        step = dicom_frame_number(scope, TAG_PIXEL_MEASURES_SEQUENCE, TAG_SLICE_THICKNESS, 0);
    slice->states_step = step != 0;
    slice->spacing[2] = slice->states_step ? fabs(step) : 1;
    return read_in_plane(scope, slice, err);
}
