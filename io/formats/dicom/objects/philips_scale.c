#include "io/formats/dicom/objects/philips_scale.h"

#include "io/formats/dicom/mr/vendor.h"

static const dicom_private OF_FRAME = { 0x2005, "Philips MR Imaging DD 005", 0x0F };
static const dicom_private SCALE_SLOPE = { 0x2005, "Philips MR Imaging DD 001", 0x0E,
                                           DICOM_AS_FLOAT };

double dicom_philips_scale_slope(const dicom_frame_scope *scope)
{
    dicom_item *groups = scope->own_groups;
    dicom_item *item = dicom_next_item(groups, dicom_vendor_tag(groups, OF_FRAME), NULL);
    const double slope = dicom_vendor_number(item ? item : scope->dataset, SCALE_SLOPE);
    return isnan(slope) ? 0 : slope;
}

vf_status dicom_make_quantitative(GPtrArray *slices, vf_error **err)
{
    for (guint i = 0; i < slices->len; i++) {
        dicom_slice *slice = slices->pdata[i];
        const dicom_instance *instance = slice->instance;
        const double divisor = slice->slope * slice->scale_slope;
        if (!isnormal(divisor) || divisor < 0 || instance->table || instance->real_table)
            return vf_fail(err, VF_EFORMAT,
                           "%s has no usable Scale Slope (2005,100E), which quantitative=true "
                           "needs; only Philips' MR files have one, unless an anonymizer took it",
                           instance->path);
        slice->slope /= divisor;
        slice->intercept /= divisor;
        slice->padding.low /= divisor;
        slice->padding.high /= divisor;
    }
    return VF_OK;
}
