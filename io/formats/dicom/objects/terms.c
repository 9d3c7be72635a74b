#include "io/formats/dicom/objects/terms.h"

#include "io/labels/label_list.h"

#include <math.h>

dicom_tag dicom_code_sequence(vf_code_role role, bool of_roi)
{
    static const dicom_tag sequences[VF_CODE_ROLES] = {
        [VF_CODE_CATEGORY] = TAG_SEGMENT_CATEGORY_SEQUENCE,
        [VF_CODE_TYPE] = TAG_SEGMENT_TYPE_SEQUENCE,
        [VF_CODE_TYPE_MODIFIER] = TAG_SEGMENT_TYPE_MODIFIER_SEQUENCE,
        [VF_CODE_REGION] = TAG_ANATOMIC_REGION_SEQUENCE,
        [VF_CODE_REGION_MODIFIER] = TAG_ANATOMIC_REGION_MODIFIER_SEQUENCE,
    };
    return of_roi && role == VF_CODE_TYPE ? TAG_ROI_CODE_SEQUENCE : sequences[role];
}

bool dicom_is_modifier(vf_code_role role)
{
    return role == VF_CODE_TYPE_MODIFIER || role == VF_CODE_REGION_MODIFIER;
}

/* The white is sRGB's own, D65, as in 3D Slicer, highdicom and OHIF. */
static const double WHITE[3] = { 0.95047, 1, 1.08883 };
static const double TO_XYZ[3][3] = { { 0.4124564, 0.3575761, 0.1804375 },
                                     { 0.2126729, 0.7151522, 0.0721750 },
                                     { 0.0193339, 0.1191920, 0.9503041 } };
static const double KNEE = 6.0 / 29;

static vf_affine linear_to_white_parts(void)
{
    vf_affine matrix = { 0 };
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.m[row][column] = TO_XYZ[row][column] / WHITE[row];
    return matrix;
}

void dicom_colour_to_lab(const uint8_t rgb[3], double lab[3])
{
    double linear[3], f[3];
    for (int i = 0; i < 3; i++) {
        const double part = rgb[i] / 255.0;
        linear[i] = part <= 0.04045 ? part / 12.92 : pow((part + 0.055) / 1.055, 2.4);
    }
    const vf_affine matrix = linear_to_white_parts();
    vf_affine_apply(&matrix, linear, f);
    for (int i = 0; i < 3; i++)
        f[i] = f[i] > KNEE * KNEE * KNEE ? cbrt(f[i]) : f[i] / (3 * KNEE * KNEE) + 4.0 / 29;
    const double parts[3] = { (116 * f[1] - 16) / 100, (500 * (f[0] - f[1]) + 128) / 255,
                              (200 * (f[1] - f[2]) + 128) / 255 };
    for (int i = 0; i < 3; i++)
        lab[i] = rint(CLAMP(parts[i], 0, 1) * UINT16_MAX);
}

void dicom_colour_from_lab(const double lab[3], uint8_t rgb[3])
{
    const double y = (100 * lab[0] / UINT16_MAX + 16) / 116;
    double f[3] = { y + (255 * lab[1] / UINT16_MAX - 128) / 500, y,
                    y - (255 * lab[2] / UINT16_MAX - 128) / 200 };
    for (int i = 0; i < 3; i++)
        f[i] = f[i] > KNEE ? f[i] * f[i] * f[i] : 3 * KNEE * KNEE * (f[i] - 4.0 / 29);
    const vf_affine matrix = linear_to_white_parts(), back = vf_affine_invert(&matrix);
    double linear[3];
    vf_affine_apply(&back, f, linear);
    for (int i = 0; i < 3; i++)
        rgb[i] = vf_colour_channel(linear[i] <= 0.0031308 ? 12.92 * linear[i]
                                                          : 1.055 * pow(linear[i], 1 / 2.4) - 0.055,
                                   1);
}
