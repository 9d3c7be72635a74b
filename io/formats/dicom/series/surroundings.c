#include "io/formats/dicom/series/surroundings.h"

static const double AIR_HU = -1000;

/* No noise reaches so far below air. Scanners pad with -2000, -2048 or -3024 without saying so. */
static const double MOST_PADDING_HU = -1500;

static double as_voxel(vf_type type, double value)
{
    return type == VF_F32 ? (float)value : value;
}

dicom_surroundings dicom_surroundings_of(const dicom_slice *first, const vf_shape *shape,
                                         dicom_range range)
{
    const dicom_range none = { NAN, NAN };
    if (shape->labels)
        return (dicom_surroundings){ none, 0 };
    const bool ct = g_str_equal(first->instance->label.modality, "CT");
    const dicom_range stated = { as_voxel(shape->type, first->padding.low),
                                 as_voxel(shape->type, first->padding.high) };
    /* A padding value amid the scanned ones is a mistake, and would cut holes into tissue. */
    const bool at_bottom = stated.low <= range.low && stated.high >= range.low;
    if (at_bottom || (ct && stated.high < AIR_HU && stated.high >= range.low))
        return (dicom_surroundings){ stated, MAX(stated.low, range.low) };
    if (stated.low <= range.high && stated.high >= range.high)
        return (dicom_surroundings){ stated, range.high };
    if (ct && range.low <= MOST_PADDING_HU)
        return (dicom_surroundings){ { range.low, range.low }, range.low };
    const double empty = MAX(ct ? AIR_HU : 0, vf_type_min(shape->type));
    return (dicom_surroundings){ none, MIN(range.low, empty) };
}
