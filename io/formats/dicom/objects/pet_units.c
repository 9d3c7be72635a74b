#include "io/formats/dicom/objects/pet_units.h"

#include "io/formats/dicom/mr/vendor.h"

#include <math.h>

enum { TAG_SUV_TYPE = 0x00541006 };

/* Philips writes 0 for a factor that it could not work out. */
static double philips_factor(dicom_item *dataset, unsigned element)
{
    const dicom_private attribute = { 0x7053, "Philips PET Private Group", element, DICOM_AS_TEXT };
    const double factor = dicom_vendor_number(dataset, attribute);
    return factor > 0 ? factor : NAN;
}

dicom_pet_scale dicom_pet_scale_of(dicom_item *dataset)
{
    enum { SUV_SCALE_FACTOR = 0x00, ACTIVITY_SCALE_FACTOR = 0x09 };
    dicom_pet_scale scale = { NAN, NAN };
    g_autofree char *kind = dicom_text(dataset, TAG_SUV_TYPE);
    if (dicom_has_value(dataset, TAG_UNITS, "BQML")) {
        scale.to_activity = 1;
    } else if (dicom_has_value(dataset, TAG_UNITS, "GML")) {
        scale.to_suv = !kind || g_str_equal(kind, "BW") ? 1 : NAN;
    } else if (dicom_has_value(dataset, TAG_UNITS, "CNTS")) {
        scale.to_suv = philips_factor(dataset, SUV_SCALE_FACTOR);
        if (isnan(scale.to_suv))
            scale.to_activity = philips_factor(dataset, ACTIVITY_SCALE_FACTOR);
    }
    return scale;
}

double dicom_ge_scan_start(dicom_item *dataset)
{
    const dicom_tag tag =
        dicom_vendor_tag(dataset, (dicom_private){ 0x0009, "GEMS_PETD_01", 0x0D });
    size_t size = 0;
    const char *bytes = (const char *)dicom_bytes(dataset, tag, &size);
    g_autofree char *text = bytes ? g_strndup(bytes, size) : dicom_text(dataset, tag);
    return dicom_parse_date_time_of_day(text);
}
